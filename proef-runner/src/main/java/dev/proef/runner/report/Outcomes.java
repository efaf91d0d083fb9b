package dev.proef.runner.report;

import dev.proef.core.event.RunSummary;
import dev.proef.core.event.Status;
import dev.proef.core.feature.ScenarioId;
import dev.proef.runner.history.RecordedScenario;
import dev.proef.runner.history.RecordedStep;
import dev.proef.runner.history.Totals;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the reports for CI systems agree on: which scenarios they list, and their messages. */
final class Outcomes {
  private Outcomes() {}

  static Totals totals(RunSummary run) {
    return new Totals(run.passed(), run.warned(), run.failed(), run.skipped());
  }

  static List<RecordedScenario> suite(RunSummary run) {
    return run.suite().stream().map(RecordedScenario::of).toList();
  }

  /** The suite, and all of a setup or teardown that failed. */
  static List<RecordedScenario> reported(RunSummary run) {
    return run.results().stream()
        .map(RecordedScenario::of)
        .filter(scenario -> scenario.inSuite() || run.failedPhases().contains(scenario.phase()))
        .toList();
  }

  /** As above, followed by the earlier verdicts that a rerun did not replace. */
  static List<RecordedScenario> reported(RunSummary run, List<RecordedScenario> earlier) {
    List<RecordedScenario> all = new ArrayList<>(reported(run));
    Set<ScenarioId> rerun = all.stream().map(RecordedScenario::id).collect(Collectors.toSet());
    earlier.stream().filter(scenario -> !rerun.contains(scenario.id())).forEach(all::add);
    return all;
  }

  /** An empty selection or shard has nothing to report. */
  static boolean isEmpty(RunSummary run) {
    return !run.suiteRan() && run.failedPhases().isEmpty();
  }

  /** Why a step failed, and which step of its macro it is. */
  static String detail(RecordedStep step) {
    return Objects.requireNonNullElse(step.detail(), "failed")
        + (step.label() == null ? "" : " › " + step.label())
        + via(step);
  }

  static String via(RecordedStep step) {
    return step.fragment() == null ? "" : " (via " + step.fragment() + ")";
  }

  /** Why a scenario failed, is excused or was skipped; null if it passed. */
  static @Nullable String message(RecordedScenario scenario) {
    if (scenario.excused()) {
      return "quarantined failure (non-gating): " + failure(scenario);
    }
    return scenario.failed() ? failure(scenario) : scenario.reason();
  }

  static String failure(RecordedScenario scenario) {
    List<RecordedStep> failed = scenario.steps(Status.FAILED);
    return failed.isEmpty()
        ? Objects.requireNonNullElse(scenario.details().message(), "failed before its first step")
        : joined(failed);
  }

  static String joined(List<RecordedStep> steps) {
    return steps.stream().map(Outcomes::detail).collect(Collectors.joining("; "));
  }

  /** The values of a failure, and a {@code reproduce:} line for each request that failed. */
  static List<String> reproductions(RecordedScenario scenario) {
    Stream<String> requests =
        scenario.steps(Status.FAILED).stream()
            .flatMap(step -> Stream.ofNullable(step.reproduce()))
            .distinct()
            .map(curl -> "reproduce: " + curl);
    return Stream.concat(Counterexample.lines(scenario).stream(), requests).toList();
  }

  /** The failures that came before a scenario's pass. */
  static List<String> earlierFailures(RecordedScenario scenario) {
    return scenario.steps().stream().flatMap(step -> step.attemptDetails().stream()).toList();
  }
}
