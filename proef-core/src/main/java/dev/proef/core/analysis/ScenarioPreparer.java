package dev.proef.core.analysis;

import dev.proef.core.diag.Code;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.emit.Artifact;
import dev.proef.core.emit.ArtifactPlan;
import dev.proef.core.emit.Emitter;
import dev.proef.core.feature.Scenario;
import dev.proef.core.gen.Choices;
import dev.proef.core.lower.LoweredScenario;
import dev.proef.core.lower.Lowering;
import dev.proef.core.lower.LoweringDiagnostics;
import dev.proef.core.lower.LoweringInputs;
import dev.proef.core.template.Credentials;
import dev.proef.core.template.SavedGlobal;
import dev.proef.core.template.Values;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Takes a snapshot's scenarios through lowering to their artifacts. Any thread may use it. */
public final class ScenarioPreparer {
  private final Snapshot snapshot;

  ScenarioPreparer(Snapshot snapshot) {
    this.snapshot = snapshot;
  }

  /** Lowers as much of a scenario as can be, whatever its mistakes. */
  public LoweredScenario lower(Scenario scenario) {
    return lower(scenario, snapshot.values().unshared());
  }

  /** The same, with other values. */
  public LoweredScenario lower(Scenario scenario, Values shown) {
    return Lowering.lower(
        scenario, inputs(scenario, shown, LoweringInputs.Purpose.EMIT), findings(scenario));
  }

  /** Whether a scenario can run, taking the globals that some step saves to be there by then. */
  public PreparedScenario validate(Scenario scenario) {
    return prepare(scenario, snapshot.values(), LoweringInputs.Purpose.CHECK);
  }

  /** The artifact to show or hand over; a global without a value warns, and is empty. */
  public PreparedScenario emit(Scenario scenario) {
    return emit(scenario, snapshot.values());
  }

  /** The same, with other values. */
  public PreparedScenario emit(Scenario scenario, Values shown) {
    return prepare(scenario, shown, LoweringInputs.Purpose.EMIT);
  }

  /** The artifact to run; a global without a value is an error. */
  public PreparedScenario prepare(
      Scenario scenario, Map<String, SavedGlobal> globals, String runId) {
    return prepare(scenario, snapshot.values().forRun(runId, globals), LoweringInputs.Purpose.RUN);
  }

  /** The same from what the snapshot's check lowered, whose assumptions must hold in the run. */
  public PreparedScenario prepare(LoweredScenario checked, Values run) {
    return prepare(checked, run, findings(checked.scenario()));
  }

  /**
   * One case of a property to run. A rejected one has the error {@code REJECTED_VALUES}.
   *
   * @param round each gives other fakes
   */
  public PreparedScenario prepare(
      Scenario scenario,
      Map<String, SavedGlobal> globals,
      String runId,
      Choices choices,
      int round) {
    LoweringDiagnostics findings = findings(scenario);
    Values current = snapshot.values().forRun(runId, globals);
    LoweringInputs inputs = inputs(scenario, current, LoweringInputs.Purpose.RUN);
    return prepare(Lowering.lower(scenario, inputs, findings, choices, round), current, findings);
  }

  private PreparedScenario prepare(
      Scenario scenario, Values current, LoweringInputs.Purpose purpose) {
    LoweringDiagnostics findings = findings(scenario);
    return prepare(
        Lowering.lower(scenario, inputs(scenario, current, purpose), findings), current, findings);
  }

  private PreparedScenario prepare(
      LoweredScenario lowered, Values current, LoweringDiagnostics findings) {
    Scenario scenario = lowered.scenario();
    Optional<Artifact> artifact =
        ArtifactPlan.of(lowered, snapshot.inputs().assets()::exists, findings)
            .flatMap(plan -> Emitter.emit(plan, snapshot.slug(scenario.id()), current, findings));
    Set<Diagnostic> met = new LinkedHashSet<>(masked(findings));
    met.addAll(lowered.obstacles());
    if (scenario.broken()) {
      snapshot.feature(scenario.id().file()).orElseThrow().diagnostics().stream()
          .filter(Diagnostic::isError)
          .forEach(met::add);
    }
    if (artifact.isEmpty() && met.stream().noneMatch(Diagnostic::isError)) {
      met.addAll(snapshot.inputs().problems());
      met.addAll(snapshot.declarations().hidingProblems());
    }
    return new PreparedScenario(artifact, List.copyOf(met));
  }

  /** What was found in resolved text, which may hold values from the environment. */
  public List<Diagnostic> masked(LoweringDiagnostics findings) {
    return findings.diagnostics().stream().map(this::masked).toList();
  }

  private Diagnostic masked(Diagnostic problem) {

    String profile = snapshot.inputs().profile();
    boolean unset = problem.code() == Code.MISSING_GLOBAL || problem.code() == Code.DRY_RUN_UNKNOWN;
    return unset && profile != null
        ? problem.withMessage(problem.message() + StateFile.advice(profile))
        : Credentials.masked(
            problem, snapshot.text(problem.location()), snapshot.inputs().environment());
  }

  private LoweringDiagnostics findings(Scenario scenario) {
    return new LoweringDiagnostics(snapshot.feature(scenario.id().file()).orElseThrow().source());
  }

  public LoweringInputs inputs(Scenario scenario, Values current, LoweringInputs.Purpose purpose) {
    return new LoweringInputs(
        snapshot.vocabulary(snapshot.phaseOf(scenario.id().file())),
        // A check shows no value, and runs on each keystroke.
        purpose == LoweringInputs.Purpose.CHECK ? current.unshared() : current,
        purpose,
        name -> snapshot.savedNames().contains(name),
        name -> snapshot.capturedNames().contains(name));
  }
}
