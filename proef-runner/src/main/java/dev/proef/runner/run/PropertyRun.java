package dev.proef.runner.run;

import dev.proef.core.analysis.PreparedScenario;
import dev.proef.core.diag.Code;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.emit.Artifact;
import dev.proef.core.event.Finding;
import dev.proef.core.event.Frame;
import dev.proef.core.event.Place;
import dev.proef.core.event.RunEvent;
import dev.proef.core.event.ScenarioResult;
import dev.proef.core.event.Status;
import dev.proef.core.event.StepResult;
import dev.proef.core.event.Verdict;
import dev.proef.core.feature.Scenario;
import dev.proef.core.gen.Choices;
import dev.proef.core.gen.Recording;
import dev.proef.core.lower.Lowering;
import dev.proef.core.text.Hashes;
import dev.proef.runner.project.DiagnosticsException;
import dev.proef.runner.project.Globals;
import dev.proef.runner.property.PropertySearch;
import dev.proef.runner.property.SearchedProperty;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes each case of a property a scenario run of its own, whose events are held back. */
final class PropertyRun implements SearchedProperty<PropertyRun.Ran> {
  /** A case that ran, with the events that nobody has heard yet. */
  record Ran(
      Artifact artifact, ScenarioResult result, List<RunEvent> events, @Nullable ReplayGaps gaps) {}

  private final RunContext context;
  private final StopSignals stop;
  private final Job job;
  private final Scenario scenario;
  private final Globals.View globals;
  private final Map<List<Place>, Set<Finding>> findings = new HashMap<>();
  private final Map<List<Place>, List<Duration>> times = new HashMap<>();
  private volatile @Nullable ScenarioRun running;
  private boolean warned;
  private boolean sent;
  private int tries;

  PropertyRun(
      RunContext context, StopSignals stop, Job job, Scenario scenario, Globals.View globals) {
    this.context = context;
    this.stop = stop;
    this.job = job;
    this.scenario = scenario;
    this.globals = globals;
  }

  /**
   * @throws DiagnosticsException when too many cases are rejected, or one has a mistake
   */
  PropertySearch.Finished<Ran> search() {
    PropertySearch.Result<Ran> result =
        new PropertySearch<>(this, scenario.id(), context.properties())
            .run(Lowering.seed(scenario, context.runId()));
    if (result instanceof PropertySearch.Refused<Ran> refused) {
      throw new DiagnosticsException(refused.errors(), context.snapshot()::source);
    }
    return (PropertySearch.Finished<Ran>) result;
  }

  boolean sentAnything() {
    return sent;
  }

  /** See {@link ScenarioRun#watch}. */
  Optional<ScenarioResult> watch() {
    return Optional.ofNullable(running).flatMap(ScenarioRun::watch);
  }

  @Override
  public SearchedProperty.Prepared<Ran> prepare(Choices choices) {
    var prepared = lower(choices, 0);
    Artifact artifact = prepared.artifact().orElse(null);
    if (artifact == null) {
      List<Diagnostic> errors = prepared.errors();
      return new Unfit<>(errors, errors.stream().allMatch(it -> it.code() == Code.REJECTED_VALUES));
    }
    Recording recording = choices.recording();
    return new Case<>(
        recording,
        Hashes.fnv1a(artifact.hurl().text()),
        again -> run(withNewFakes(artifact, recording), again));
  }

  /** The API remembers earlier tries, and would refuse an address that one of them took. */
  private Artifact withNewFakes(Artifact artifact, Recording recording) {
    int round = tries++;
    return round == 0 || !artifact.trace().hasFakes()
        ? artifact
        : lower(Choices.replaying(recording), round).artifact().orElse(artifact);
  }

  private PreparedScenario lower(Choices choices, int round) {
    return context
        .snapshot()
        .preparer()
        .prepare(scenario, globals.texts(), context.runId(), choices, round);
  }

  private Verdict<Ran> run(Artifact artifact, boolean again) {
    List<RunEvent> events = new ArrayList<>();
    // A debugger would otherwise stop in each of the tries that shrinking makes.
    ScenarioRun run = new ScenarioRun(again ? context.withoutGate() : context, stop, job, events);
    running = run;
    ScenarioResult result = run.executeCase(artifact, globals);
    sent |= result.status() != Status.SKIPPED;
    warnOfFirstWarning(result);
    result.steps().forEach(this::keepFindings);
    result.steps().forEach(this::keepTime);
    List<StepResult> failed = result.steps(Status.FAILED);
    return new Verdict<>(
        new Ran(artifact, result, events, run.gaps()),
        Stream.concat(failed.stream().flatMap(PropertyRun::asserts), failingFindings(result))
            .toList(),
        result.cutOff() || (result.failed() && failed.isEmpty()),
        !failed.isEmpty() && failed.stream().allMatch(step -> step.response() == null),
        (int) events.stream().filter(RunEvent.EntryRunning.class::isInstance).count());
  }

  private void keepFindings(StepResult step) {
    for (Finding finding : step.findings()) {
      Set<Finding> known = findings.computeIfAbsent(origin(step), key -> new LinkedHashSet<>());
      if (known.size() < JudgingListener.MOST_PER_STEP) {
        known.add(finding);
      }
    }
  }

  /** The case to report, with each step warning of what the contract found there in any case. */
  Ran withEveryFinding(Ran shown) {
    return new Ran(
        shown.artifact(),
        shown.result(),
        shown.events().stream()
            .map(this::withFindingsOfOthers)
            .map(this::withSlownessOfOthers)
            .toList(),
        shown.gaps());
  }

  private void keepTime(StepResult step) {
    if (step.status() != Status.SKIPPED && Sla.hasCeiling(context.snapshot().settings().sla())) {
      times.computeIfAbsent(origin(step), key -> new ArrayList<>()).add(step.duration());
    }
  }

  /** One step stands for all its cases before {@code [sla]}. */
  private RunEvent withSlownessOfOthers(RunEvent event) {
    if (event instanceof RunEvent.StepFinished step) {
      List<Duration> all = times.remove(origin(step.result()));
      if (all != null) {
        Duration time = Sla.standingFor(context.snapshot().settings().sla(), all);
        return new RunEvent.StepFinished(step.scenario(), step.result().taking(time));
      }
    }
    return event;
  }

  private RunEvent withFindingsOfOthers(RunEvent event) {
    if (event instanceof RunEvent.StepFinished step && step.result().findings().isEmpty()) {
      Set<Finding> found = findings.remove(origin(step.result()));
      if (found != null) {
        return new RunEvent.StepFinished(
            step.scenario(), step.result().withFindings(List.copyOf(found)));
      }
    }
    return event;
  }

  /** Where a step was written, which no value or repetition changes. */
  private static List<Place> origin(StepResult step) {
    return step.step().stack().stream().map(Frame::place).toList();
  }

  /** Only one case is reported, and a cleanup that fails in another still leaves data behind. */
  private void warnOfFirstWarning(ScenarioResult result) {
    for (StepResult step : result.steps()) {
      if (step.status() == Status.WARNED && !step.warnsOnlyOfFindings() && !warned) {
        warned = true;
        context.events().warnOnce("a case of `" + scenario.name() + "` warned: " + step.detail());
      }
    }
  }

  /** Where the failed asserts were written, which no value or repetition changes. */
  private static Stream<String> asserts(StepResult step) {
    String sentence = step.step().sentence().location() + " ";
    return step.failures().isEmpty()
        ? Stream.of(sentence)
        : step.failures().stream().map(check -> sentence + Objects.toString(check.place(), ""));
  }

  /** Under a strict contract, each finding by what no value changes. */
  private Stream<String> failingFindings(ScenarioResult result) {
    return result.steps().stream()
        .filter(step -> context.snapshot().settings().contract().strict())
        .flatMap(
            step ->
                step.findings().stream()
                    .flatMap(finding -> finding.keys().stream())
                    .map(key -> step.step().sentence().location() + " " + key));
  }
}
