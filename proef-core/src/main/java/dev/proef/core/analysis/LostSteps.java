package dev.proef.core.analysis;

import dev.proef.core.bind.Vocabulary;
import dev.proef.core.diag.Code;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.feature.FeatureFile;
import dev.proef.core.feature.LostStep;
import dev.proef.core.feature.Scenario;
import dev.proef.core.feature.ScenarioBlock;
import dev.proef.core.pack.Macro;
import dev.proef.core.text.FileId;
import dev.proef.core.text.Location;
import dev.proef.core.text.Span;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Tells the steps that a slip has turned into description from prose: a macro matches them. */
public final class LostSteps {
  private LostSteps() {}

  /** The errors that keep some scenarios from running: all in their files but those of others. */
  public static List<Diagnostic> holdingUp(Snapshot snapshot, List<Scenario> scenarios) {
    Set<Location> chosen =
        scenarios.stream()
            .map(it -> new Location(it.id().file(), it.span()))
            .collect(Collectors.toSet());
    List<Diagnostic> found = new ArrayList<>();
    for (FileId file : scenarios.stream().map(it -> it.id().file()).distinct().toList()) {
      FeatureFile feature = snapshot.feature(file).orElseThrow();
      List<Span> others =
          feature.blocks().stream()
              .map(ScenarioBlock::span)
              .filter(span -> !chosen.contains(new Location(file, span)))
              .toList();
      errors(snapshot, feature).values().stream()
          .filter(
              error -> others.stream().noneMatch(span -> span.contains(error.location().span())))
          .forEach(found::add);
    }
    return found;
  }

  /** A feature's own diagnostics, with an error for each lost step in place of any warning. */
  static List<Diagnostic> withErrors(Snapshot snapshot, FeatureFile feature) {
    Map<Location, Diagnostic> errors = errors(snapshot, feature);
    List<Diagnostic> all = new ArrayList<>();
    for (Diagnostic own : feature.diagnostics()) {
      if (own.isError()) {
        errors.remove(own.location());
      }
      if (own.code() != Code.MISTYPED_KEYWORD || !errors.containsKey(own.location())) {
        all.add(own);
      }
    }
    all.addAll(errors.values());
    return all;
  }

  private static Map<Location, Diagnostic> errors(Snapshot snapshot, FeatureFile feature) {
    Vocabulary vocabulary = snapshot.vocabulary(snapshot.phaseOf(feature.id()));
    Map<Location, Diagnostic> errors = new LinkedHashMap<>();
    Set<Integer> lines = new HashSet<>();
    for (LostStep lost : feature.lostSteps()) {
      if (!lines.contains(lost.offset())
          && vocabulary.bind(lost.sentence()).macros().stream()
              .anyMatch(macro -> !lost.doubtful() || opensWithWords(macro))) {
        lines.add(lost.offset());
        errors.putIfAbsent(lost.error().location(), lost.error());
      }
    }
    return errors;
  }

  private static boolean opensWithWords(Macro macro) {
    return macro.pattern().filter(pattern -> !pattern.literals().get(0).isBlank()).isPresent();
  }
}
