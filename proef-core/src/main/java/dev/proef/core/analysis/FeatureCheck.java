package dev.proef.core.analysis;

import dev.proef.core.diag.Code;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.emit.Artifact;
import dev.proef.core.emit.ArtifactPlan;
import dev.proef.core.emit.Emitter;
import dev.proef.core.feature.FeatureFile;
import dev.proef.core.feature.Scenario;
import dev.proef.core.gen.Generators;
import dev.proef.core.lint.ContractLint;
import dev.proef.core.lint.ScenarioLint;
import dev.proef.core.lower.LoweredScenario;
import dev.proef.core.lower.Lowering;
import dev.proef.core.lower.LoweringDiagnostics;
import dev.proef.core.lower.LoweringInputs;
import dev.proef.core.lower.ScenarioReports;
import dev.proef.core.pack.Actor;
import dev.proef.core.template.HiddenValue;
import dev.proef.core.text.FileId;
import dev.proef.core.text.Location;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks one feature: binds, lowers and lints each scenario, and sees that its artifact parses. */
final class FeatureCheck {
  /** What earlier checks of a feature found in its scenarios. */
  interface Earlier {
    Earlier NOTHING = (index, check) -> check.scenario(check.feature.scenarios().get(index), null);

    /** What checking a scenario gives, with its mistakes reported to the check. Ask in order. */
    ScenarioOutcome outcome(int index, FeatureCheck check);

    /** Called when a check is done, which may be before the last scenario if it met a limit. */
    default void finished(FeatureFile feature) {}

    /** Where the outcomes are summed up. */
    default OutcomeTotals totals() {
      return new OutcomeTotals();
    }
  }

  private final Snapshot snapshot;
  private final Phase phase;
  private final LoweringDiagnostics findings;
  private final ScenarioLint lint;
  private final @Nullable ContractLint contract;
  private final FeatureFile feature;
  private final List<ScenarioOutcome> outcomes = new ArrayList<>();
  private final Earlier earlier;
  private int lowerings;
  private Consumer<LoweredScenario> sound = unwanted -> {};
  private int assetsRead;

  private FeatureCheck(Snapshot snapshot, FeatureFile feature, Earlier earlier, boolean suggests) {
    this.snapshot = snapshot;
    this.feature = feature;
    this.earlier = earlier;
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

  static FeatureCheck of(Snapshot snapshot, FeatureFile feature, Earlier earlier) {
    return new FeatureCheck(snapshot, feature, earlier, true);
  }

  static FileCheck withoutSuggestions(
      Snapshot snapshot, FeatureFile feature, Consumer<LoweredScenario> sound) {
    FeatureCheck check = new FeatureCheck(snapshot, feature, Earlier.NOTHING, false);
    check.sound = sound;
    return check.finish();
  }

  FeatureFile feature() {
    return feature;
  }

  /** Goes on until so many more scenarios are lowered, and says whether it reached the end. */
  boolean proceed(int most) {
    for (lowerings = 0; outcomes.size() < feature.scenarios().size() && !findings.hitLimit(); ) {
      if (lowerings >= most) {
        return false;
      }
      outcomes.add(earlier.outcome(outcomes.size(), this));
    }
    return true;
  }

  FileCheck finish() {
    proceed(Integer.MAX_VALUE);
    earlier.finished(feature);
    List<Diagnostic> own = LostSteps.withErrors(snapshot, feature);
    return earlier
        .totals()
        .recount(outcomes)
        .check(diagnostics(own), own.stream().anyMatch(it -> it.code() == Code.LOST_STEP));
  }

  boolean parks(Scenario scenario) {
    return phase.parks(scenario);
  }

  ScenarioReports record(Scenario scenario) {
    return findings.record(scenario);
  }

  void repeat(ScenarioReports reports) {
    findings.repeat(reports, snapshot.vocabulary(phase));
  }

  /**
   * @param last what is left of its last check
   */
  ScenarioOutcome scenario(Scenario scenario, @Nullable ScenarioOutcome last) {
    lowerings++;
    int reported = findings.count();
    int assetsBefore = assetsRead;
    LoweringInputs setting =
        snapshot.preparer().inputs(scenario, snapshot.values(), LoweringInputs.Purpose.CHECK);
    Set<String> proven = last == null ? Set.of() : last.proven();
    boolean onlyGaps =
        !proven.isEmpty() && StepGaps.hasOnlyGaps(scenario, proven, setting.vocabulary());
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
                    && StepGaps.isOnlyUnbound(
                        scenario, findings.count() - reported, setting.vocabulary())))
            && !readsGlobals
            && !macros.contains(Actor.KEY)
            && !macros.contains(Generators.KEY);
    return new ScenarioOutcome(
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

  /** Writing and parsing the artifact is a third of a check, and is done only where it can tell. */
  private boolean parses(ArtifactPlan plan) {
    if (contract == null && plan.isSureToParse()) {
      return true;
    }
    Optional<Artifact> artifact =
        Emitter.emit(plan, "scenario", snapshot.values().unshared(), findings);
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
}
