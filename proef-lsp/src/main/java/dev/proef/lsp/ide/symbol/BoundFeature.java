package dev.proef.lsp.ide.symbol;

import dev.proef.core.analysis.Phase;
import dev.proef.core.analysis.Snapshot;
import dev.proef.core.bind.Vocabulary;
import dev.proef.core.bind.WordFilter;
import dev.proef.core.feature.Background;
import dev.proef.core.feature.FeatureFile;
import dev.proef.core.feature.Scenario;
import dev.proef.core.feature.ScenarioBlock;
import dev.proef.core.feature.Step;
import dev.proef.core.text.Span;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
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
  private final Span part;
  private @Nullable Map<Owner, Integer> uses;
  private @Nullable List<Occurrence> occurrences;
  private @Nullable WordFilter words;

  /**
   * @param part what is bound: the blocks that meet it with their backgrounds, and the steps of
   *     backgrounds that do
   * @param known the macros of sentences that were bound before, to which it adds
   */
  BoundFeature(Snapshot snapshot, FeatureFile file, Span part, Map<String, List<Owner>> known) {
    this.file = file;
    this.part = part;
    this.phase = snapshot.phaseOf(file.id());
    Vocabulary vocabulary = snapshot.vocabulary(phase);
    Function<Step, Call> bind =
        step ->
            new Call(
                step,
                known.computeIfAbsent(
                    step.text(),
                    text ->
                        vocabulary.bind(step.sentence()).macros().stream()
                            .map(Owner::of)
                            .toList()));
    Set<List<Step>> run = Collections.newSetFromMap(new IdentityHashMap<>());
    for (Scenario scenario : file.scenarios()) {
      if (scenario.meets(part)) {
        boolean whole = scenario.span().meets(part);
        List<Call> calls = new ArrayList<>();
        for (Step step : whole ? scenario.steps() : scenario.backgroundSteps()) {
          calls.add(bind.apply(step));
        }
        run.add(scenario.block().steps());
        scenario.backgrounds().forEach(background -> run.add(background.steps()));
        scripts.add(new Script(scenario, Collections.unmodifiableList(calls)));
      }
    }
    List<Step> idle =
        Stream.concat(
                file.backgrounds().stream()
                    .filter(it -> it.span().meets(part))
                    .map(Background::steps),
                file.blocks().stream()
                    .filter(it -> it.span().meets(part))
                    .map(ScenarioBlock::steps))
            .filter(steps -> !run.contains(steps))
            .flatMap(List::stream)
            .sorted(Comparator.comparingInt(step -> step.span().start()))
            .toList();
    if (!idle.isEmpty()) {
      scripts.add(new Script(null, idle.stream().map(bind).toList()));
    }
  }

  Span part() {
    return part;
  }

  /** The sentences that call a macro of this name. */
  List<Occurrence> sentences(String macro) {
    Set<Occurrence> found = new LinkedHashSet<>();
    for (Script script : scripts) {
      for (Call call : script.calls) {
        for (int i = 0; i < call.macros.size(); i++) {
          Owner owner = call.macros.get(i);
          if (owner.part().equals(macro)) {
            found.add(FeatureNames.sentence(file.source(), call.step, owner));
          }
        }
      }
    }
    return List.copyOf(found);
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
    if (uses == null) {
      Map<Owner, Set<Step>> steps = new HashMap<>();
      calls()
          .forEach(
              call ->
                  call.macros.forEach(
                      macro ->
                          steps
                              .computeIfAbsent(macro, it -> new HashSet<>())
                              .add(call.step.written())));
      uses =
          steps.entrySet().stream()
              .collect(Collectors.toMap(Map.Entry::getKey, it -> it.getValue().size()));
    }
    return Collections.unmodifiableMap(uses);
  }

  boolean callsAny(Set<Owner> macros) {
    Set<Owner> own = uses().keySet();
    // It walks its second argument.
    return own.size() < macros.size()
        ? !Collections.disjoint(macros, own)
        : !Collections.disjoint(own, macros);
  }

  WordFilter words() {
    if (words == null) {
      words = new WordFilter(calls().map(it -> it.step.text()).toList());
    }
    return words;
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
