package dev.proef.lsp.ide.contract;

import dev.proef.core.analysis.Analysis;
import dev.proef.core.analysis.FileCheck;
import dev.proef.core.analysis.Snapshot;
import dev.proef.core.feature.Scenario;
import dev.proef.core.lower.Payload;
import dev.proef.core.openapi.Deployment;
import dev.proef.core.openapi.Operation;
import dev.proef.core.openapi.WrittenUrl;
import dev.proef.core.text.FileId;
import dev.proef.core.text.Location;
import dev.proef.core.text.Source;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The scenarios that call each operation of a project's contract. */
public final class OperationCalls {
  /** What a feature calls, which holds for as long as its check does. */
  private record Known(FileCheck check, Map<String, List<Location>> callers) {}

  private Map<FileId, Known> features = Map.of();

  /** The heading or example row of each scenario, by the name of the operation. */
  public Map<String, List<Location>> of(Analysis analysis) {
    Snapshot snapshot = analysis.snapshot();
    Map<String, List<Location>> callers = new HashMap<>();
    Map<FileId, Known> next = new HashMap<>();
    for (FileId file : snapshot.featureIds()) {
      FileCheck check = analysis.checked(file).orElse(null);
      if (check != null) {
        Known old = features.get(file);
        @SuppressWarnings("ReferenceEquality")
        Known known =
            old != null && old.check == check ? old : new Known(check, find(snapshot, file));
        next.put(file, known);
        known.callers.forEach(
            (name, places) ->
                callers.computeIfAbsent(name, key -> new ArrayList<>()).addAll(places));
      }
    }
    features = next;
    return callers;
  }

  private static Map<String, List<Location>> find(Snapshot snapshot, FileId file) {
    Deployment api = snapshot.api().orElseThrow();
    Source source = snapshot.source(file).orElseThrow();
    Map<String, List<Location>> callers = new HashMap<>();
    for (Scenario scenario : snapshot.scenarios(file)) {
      Location place = source.at(source.trimmedLine(scenario.line() - 1));
      snapshot.preparer().lower(scenario).allSteps().stream()
          .filter(step -> !step.isExpect() && !step.skipped())
          .flatMap(step -> called(api, snapshot, step.payload()))
          .distinct()
          .forEach(it -> callers.computeIfAbsent(it.name(), key -> new ArrayList<>()).add(place));
    }
    return callers;
  }

  private static Stream<Operation> called(Deployment api, Snapshot snapshot, Payload payload) {
    return payload.tree().entries().stream()
        .filter(entry -> !entry.isSkipped())
        .flatMap(
            entry ->
                WrittenUrl.of(api, entry.request().url(), payload.text().text(), snapshot::resolve)
                    .flatMap(url -> url.operation(entry.request().method().text()))
                    .stream());
  }
}
