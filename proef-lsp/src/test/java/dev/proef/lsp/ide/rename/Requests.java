package dev.proef.lsp.ide.rename;

import dev.proef.core.analysis.Phase;
import dev.proef.core.analysis.Snapshot;
import dev.proef.core.emit.Artifact;
import dev.proef.core.emit.ArtifactStep;
import dev.proef.core.feature.Scenario;
import dev.proef.core.feature.ScenarioId;
import dev.proef.core.hurl.Entry;
import dev.proef.core.hurl.KeyValue;
import dev.proef.core.hurl.Operand;
import dev.proef.core.hurl.Placeholder;
import dev.proef.core.template.HiddenValue;
import dev.proef.core.template.SavedGlobal;
import dev.proef.core.text.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Plays a project's artifacts without a server, and writes down what they send. A capture's value
 * is where it was made, so the result holds no variable's name.
 */
final class Requests {
  private final Map<String, String> globals = new HashMap<>();
  private final List<String> sent = new ArrayList<>();

  private Requests() {}

  /** The scenarios that can run, in running order. */
  static List<ScenarioId> runnable(Snapshot snapshot) {
    return Arrays.stream(Phase.values())
        .flatMap(phase -> snapshot.features(phase).stream())
        .flatMap(file -> file.scenarios().stream())
        .filter(scenario -> snapshot.preparer().validate(scenario).artifact().isPresent())
        .map(Scenario::id)
        .distinct()
        .toList();
  }

  static List<String> of(Snapshot snapshot, List<ScenarioId> scenarios) {
    Requests requests = new Requests();
    for (ScenarioId id : scenarios) {
      Scenario scenario =
          snapshot.feature(id.file()).flatMap(it -> it.scenario(id.name())).orElseThrow();
      snapshot
          .preparer()
          .prepare(
              scenario,
              requests.globals.entrySet().stream()
                  .collect(
                      Collectors.toMap(Map.Entry::getKey, it -> SavedGlobal.of(it.getValue()))),
              "ci")
          .artifact()
          .ifPresentOrElse(requests::play, () -> requests.sent.add("cannot run"));
    }
    return requests.sent;
  }

  private void play(Artifact artifact) {
    Map<String, String> variables = new HashMap<>(globals);
    for (ArtifactStep step : artifact.steps()) {
      for (Entry entry : artifact.tree().entries()) {
        if (!step.span().touches(entry.span().start())) {
          continue;
        }
        for (Operand.Definition definition : entry.definitions()) {
          variables.put(
              definition.name().text(),
              filled(artifact, entry, definition.value().span(), variables).replace("\"", ""));
        }
        Stream.concat(
                Stream.of(entry.request().url().span()),
                Stream.concat(
                    Stream.concat(
                            entry.request().headers().stream(), entry.request().query().stream())
                        .map(KeyValue::span),
                    Stream.ofNullable(entry.request().body()).map(Operand::span)))
            .forEach(span -> sent.add(filled(artifact, entry, span, variables)));
        entry
            .captureNames()
            .forEach(name -> variables.put(name.text(), "captured-at-" + sent.size()));
      }
      step.lowered().saveAs().forEach(name -> globals.put(name, variables.get(name)));
    }
  }

  private static String filled(
      Artifact artifact, Entry entry, Span span, Map<String, String> variables) {
    StringBuilder text = new StringBuilder();
    int done = span.start();
    for (Placeholder read : entry.placeholders()) {
      if (span.contains(read.span())) {
        HiddenValue secret = artifact.secrets().get(read.name().text());
        text.append(artifact.hurl().text(), done, read.span().start());
        text.append(
            secret != null
                ? "secret-" + secret.name()
                : variables.getOrDefault(read.name().text(), "undefined"));
        done = read.span().end();
      }
    }
    return text.append(artifact.hurl().text(), done, span.end()).toString();
  }
}
