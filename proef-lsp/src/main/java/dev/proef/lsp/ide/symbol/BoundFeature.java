package dev.proef.lsp.ide.symbol;

import dev.proef.core.analysis.Phase;
import dev.proef.core.analysis.Snapshot;
import dev.proef.core.bind.Vocabulary;
import dev.proef.core.feature.FeatureFile;
import dev.proef.core.feature.Scenario;
import dev.proef.core.feature.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A feature with the macros that each of its steps matches. It names them by {@link Owner}, so it
 * holds for as long as the feature and the patterns that matter to it stay the same.
 */
public final class BoundFeature {
  /**
   * @param step in an outline, filled in from a row
   * @param macros several when the sentence is ambiguous
   */
  public record Call(Step step, List<Owner> macros) {}

  /**
   * Steps that run one after the other.
   *
   * @param scenario absent for the steps that none runs yet, as in an outline without rows
   */
  public record Script(@Nullable Scenario scenario, List<Call> calls) {}

  private final FeatureFile file;
  private final Phase phase;
  private final List<Script> scripts = new ArrayList<>();
  private final Map<Owner, Integer> uses = new HashMap<>();
  private @Nullable List<Occurrence> occurrences;

  BoundFeature(Snapshot snapshot, FeatureFile file) {
    this.file = file;
    this.phase = snapshot.phaseOf(file.id());
    Vocabulary vocabulary = snapshot.vocabulary(phase);
    Map<String, List<Owner>> known = new HashMap<>();
    Map<Step, Set<Owner>> byWritten = new HashMap<>();
    Function<Step, Call> bind =
        step -> {
          List<Owner> macros =
              known.computeIfAbsent(
                  step.text(),
                  text ->
                      vocabulary.bind(step.sentence()).macros().stream().map(Owner::of).toList());
          byWritten.computeIfAbsent(step.written(), it -> new HashSet<>(2)).addAll(macros);
          return new Call(step, macros);
        };
    for (Scenario scenario : file.scenarios()) {
      scripts.add(new Script(scenario, scenario.steps().stream().map(bind).toList()));
    }
    List<Step> idle = file.steps().stream().filter(step -> !byWritten.containsKey(step)).toList();
    if (!idle.isEmpty()) {
      scripts.add(new Script(null, idle.stream().map(bind).toList()));
    }
    byWritten.values().forEach(macros -> macros.forEach(it -> uses.merge(it, 1, Integer::sum)));
  }

  public FeatureFile file() {
    return file;
  }

  public List<Script> scripts() {
    return Collections.unmodifiableList(scripts);
  }

  /** The calls of every script, so those of a Background or an outline come more than once. */
  public Stream<Call> calls() {
    return scripts.stream().flatMap(script -> script.calls.stream());
  }

  /** For each macro that it calls, how many of its written steps do. */
  public Map<Owner, Integer> uses() {
    return Collections.unmodifiableMap(uses);
  }

  boolean isOf(Snapshot snapshot) {
    return snapshot.featureIds().contains(file.id())
        && file.source().text().equals(snapshot.inputs().texts().get(file.id()))
        && snapshot.phaseOf(file.id()) == phase;
  }

  List<Occurrence> occurrences(Symbols symbols) {
    if (occurrences == null) {
      occurrences = FeatureNames.of(this, symbols);
    }
    return occurrences;
  }
}
