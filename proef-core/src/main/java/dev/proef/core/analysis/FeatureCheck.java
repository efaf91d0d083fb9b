package dev.proef.core.analysis;

import dev.proef.core.bind.Binding;
import dev.proef.core.bind.Vocabulary;
import dev.proef.core.diag.Code;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.emit.Artifact;
import dev.proef.core.emit.ArtifactPlan;
import dev.proef.core.emit.Emitter;
import dev.proef.core.feature.FeatureFile;
import dev.proef.core.feature.Scenario;
import dev.proef.core.feature.Step;
import dev.proef.core.gen.Generators;
import dev.proef.core.lint.ContractLint;
import dev.proef.core.lint.ScenarioLint;
import dev.proef.core.lower.LoweredScenario;
import dev.proef.core.lower.Lowering;
import dev.proef.core.lower.LoweringDiagnostics;
import dev.proef.core.lower.LoweringInputs;
import dev.proef.core.lower.ScenarioReports;
import dev.proef.core.pack.Actor;
import dev.proef.core.pack.Builtins;
import dev.proef.core.template.HiddenValue;
import dev.proef.core.text.FileId;
import dev.proef.core.text.Location;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks one feature: binds, lowers and lints each scenario, and sees that its artifact parses. */
final class FeatureCheck {
  /**
   * What one scenario adds to its feature's {@link FileCheck}.
   *
   * @param clean whether it is complete and nothing at all was found in it
   * @param proven the macros in whose calls nothing was found when it was last lowered, and that
   *     have not changed since
   */
  record Outcome(
      Set<String> macros,
      Set<String> secrets,
      int steps,
      int batches,
      boolean complete,
      boolean clean,
      boolean readsGlobals,
      boolean readsAssets,
      Set<String> proven) {
    /** What stays of it when it has to be checked again, after some macros changed. */
    Outcome without(Set<String> changed) {
      Set<String> left =
          Collections.disjoint(changed, proven)
              ? proven
              : proven.stream()
                  .filter(it -> !changed.contains(it))
                  .collect(Collectors.toUnmodifiableSet());
      return new Outcome(Set.of(), Set.of(), 0, 0, false, false, false, false, left);
    }
  }

  private final Snapshot snapshot;
  private final Phase phase;
  private final LoweringDiagnostics findings;
  private final ScenarioLint lint;
  private final @Nullable ContractLint contract;
  private final FeatureFile feature;
  private final List<Outcome> outcomes = new ArrayList<>();
  private IntFunction<Outcome> outcome;
  private int lowerings;
  private Consumer<LoweredScenario> sound = unwanted -> {};
  private int assetsRead;

  private FeatureCheck(Snapshot snapshot, FeatureFile feature, boolean suggests) {
    this.snapshot = snapshot;
    this.feature = feature;
    this.outcome = i -> scenario(feature.scenarios().get(i), null);
    this.phase = snapshot.phaseOf(feature.id());
    this.contract = Checker.contractLint(snapshot).orElse(null);
    this.findings = new LoweringDiagnostics(feature.source(), suggests);
    this.lint =
        new ScenarioLint(
            findings,
            snapshot.vocabulary(phase),
            name ->
                snapshot.values().globals().containsKey(name)
                    || snapshot.savedNames().contains(name),
            snapshot.capturedNames());
  }

  static FeatureCheck of(Snapshot snapshot, FeatureFile feature, CheckedWordings known) {
    FeatureCheck check = new FeatureCheck(snapshot, feature, true);
    check.outcome = i -> known.outcome(feature, i, check);
    return check;
  }

  static FeatureCheck of(Snapshot snapshot, FeatureFile feature, ScenarioOutcomes known) {
    FeatureCheck check = new FeatureCheck(snapshot, feature, true);
    check.outcome = i -> known.outcome(i, check);
    return check;
  }

  static FileCheck withoutSuggestions(
      Snapshot snapshot, FeatureFile feature, Consumer<LoweredScenario> sound) {
    FeatureCheck check = new FeatureCheck(snapshot, feature, false);
    check.sound = sound;
    return check.finish();
  }

  FileId file() {
    return feature.id();
  }

  /** Goes on until so many more scenarios are lowered, and says whether it reached the end. */
  boolean proceed(int most) {
    for (lowerings = 0; outcomes.size() < feature.scenarios().size() && !findings.hitLimit(); ) {
      if (lowerings >= most) {
        return false;
      }
      outcomes.add(outcome.apply(outcomes.size()));
    }
    return true;
  }

  FileCheck finish() {
    proceed(Integer.MAX_VALUE);
    List<Diagnostic> own = LostSteps.withErrors(snapshot, feature);
    return new FileCheck(
        diagnostics(own),
        union(outcomes, Outcome::macros),
        union(outcomes, Outcome::secrets),
        outcomes.stream().mapToInt(Outcome::steps).sum(),
        outcomes.stream().mapToInt(Outcome::batches).sum(),
        outcomes.stream().allMatch(Outcome::complete)
            && own.stream().noneMatch(problem -> problem.code() == Code.LOST_STEP),
        outcomes.stream().anyMatch(Outcome::readsGlobals),
        outcomes.stream().anyMatch(Outcome::readsAssets));
  }

  boolean parks(Scenario scenario) {
    return phase.parks(scenario);
  }

  ScenarioReports record(Scenario scenario) {
    return findings.record(scenario);
  }

  ScenarioReports repeat(ScenarioReports earlier) {
    findings.repeat(earlier, snapshot.vocabulary(phase));
    return earlier;
  }

  /**
   * @param earlier what is left of its last check
   */
  Outcome scenario(Scenario scenario, @Nullable Outcome earlier) {
    lowerings++;
    int reported = findings.count();
    int assetsBefore = assetsRead;
    LoweringInputs setting =
        snapshot.preparer().inputs(scenario, snapshot.values(), LoweringInputs.Purpose.CHECK);
    Set<String> proven = earlier == null ? Set.of() : earlier.proven;
    boolean onlyGaps = !proven.isEmpty() && hasOnlyGaps(scenario, proven, setting.vocabulary());
    LoweredScenario lowered =
        onlyGaps
            ? Lowering.bindOnly(scenario, setting, findings)
            : Lowering.lower(scenario, setting, findings);
    Optional<ArtifactPlan> plan =
        ArtifactPlan.of(lowered, this::exists, findings).filter(this::parses);
    lint.check(lowered, plan.isPresent());
    if (plan.isPresent()) {
      sound.accept(lowered);
    }
    Set<String> macros = Set.copyOf(lowered.macros());
    boolean clean = plan.isPresent() && findings.count() == reported;
    boolean readsGlobals = !lowered.globals().isEmpty() || lint.readsGlobals();
    // With globals, actors or generators, leaving out one step changes the values of the others.
    boolean proves =
        (clean
                || (!onlyGaps
                    && isOnlyUnbound(scenario, findings.count() - reported, setting.vocabulary())))
            && !readsGlobals
            && !macros.contains(Actor.KEY)
            && !macros.contains(Generators.KEY);
    return new Outcome(
        macros,
        plan.filter(any -> !parks(scenario))
            .map(
                whole ->
                    whole.secrets().values().stream()
                        .flatMap(HiddenValue::secretNames)
                        .collect(Collectors.toUnmodifiableSet()))
            .orElse(Set.of()),
        plan.map(ArtifactPlan::stepCount).orElse(0),
        plan.map(ArtifactPlan::batchCount).orElse(0),
        plan.isPresent(),
        clean,
        readsGlobals,
        assetsRead > assetsBefore,
        onlyGaps ? proven : proves ? macros : Set.of());
  }

  /**
   * Whether unbound sentences are all that is wrong with a scenario in which so many mistakes were
   * found.
   */
  private static boolean isOnlyUnbound(Scenario scenario, int mistakes, Vocabulary vocabulary) {
    int unbound = 0;
    for (Step step : scenario.steps()) {
      Binding binding = vocabulary.bind(step.sentence());
      if (binding instanceof Binding.Unbound) {
        unbound++;
      } else if (isGap(binding)) {
        return false;
      }
    }
    return !scenario.broken() && unbound > 0 && mistakes == (vocabulary.incomplete() ? 0 : unbound);
  }

  private static boolean isGap(Binding binding) {
    return !(binding instanceof Binding.Bound bound)
        || bound.catalog().obstacles(bound.macro()).isPresent();
  }

  /**
   * Whether some sentence cannot be expanded, and each other calls what it is proven to. Lowering
   * reports nothing that follows from a gap, so expanding those would find nothing.
   */
  private static boolean hasOnlyGaps(Scenario scenario, Set<String> proven, Vocabulary vocabulary) {
    boolean gap = false;
    for (Step step : scenario.steps()) {
      Binding binding = vocabulary.bind(step.sentence());
      if (isGap(binding) || !(binding instanceof Binding.Bound bound)) {
        gap = true;
      } else if (!proven.contains(bound.macro().name().text())
          // These two may have taken over the sentence from a macro that outranked them.
          || Builtins.givesWay(bound.macro())
          || !bound.catalog().equals(vocabulary.catalog())) {
        return false;
      }
    }
    return gap;
  }

  /** Writing and parsing the artifact is a third of a check, and is done only where it can tell. */
  private boolean parses(ArtifactPlan plan) {
    if (contract == null && plan.isSureToParse()) {
      return true;
    }
    Optional<Artifact> artifact =
        Emitter.emit(plan, "scenario", snapshot.values().globals(), findings);
    if (contract != null) {
      artifact.ifPresent(it -> contract.check(it, findings));
    }
    return artifact.isPresent();
  }

  private boolean exists(FileId asset) {
    assetsRead++;
    return snapshot.inputs().assets().exists(asset);
  }

  private List<Diagnostic> diagnostics(List<Diagnostic> own) {
    Stream<Diagnostic> lowering =
        snapshot.preparer().masked(findings).stream()
            .filter(problem -> !followsFromBrokenConfig(problem));
    return Stream.concat(own.stream(), lowering).toList();
  }

  private boolean followsFromBrokenConfig(Diagnostic problem) {
    Location key = problem.location();
    return problem.code() == Code.MISSING_CONFIG_VAR
        && snapshot
            .source(key.file())
            .filter(source -> snapshot.config().mayHide(key.span().of(source.text())))
            .isPresent();
  }

  private static Set<String> union(List<Outcome> outcomes, Function<Outcome, Set<String>> part) {
    Set<String> all = new HashSet<>();
    outcomes.forEach(outcome -> all.addAll(part.apply(outcome)));
    // Set.copyOf probes linearly, which is slow for thousands of similar names.
    return all.size() > 16 ? Collections.unmodifiableSet(all) : Set.copyOf(all);
  }
}
