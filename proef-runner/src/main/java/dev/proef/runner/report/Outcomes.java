package dev.proef.runner.report;

import dev.proef.core.analysis.Phase;
import dev.proef.core.event.RunEvent;
import dev.proef.core.event.RunSummary;
import dev.proef.core.event.ScenarioResult;
import dev.proef.core.event.Status;
import dev.proef.core.event.StepResult;
import dev.proef.core.event.Verdict;
import dev.proef.core.feature.ScenarioKey;
import dev.proef.core.lower.LoweredStep;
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

  /**
   * The suite, all of a setup or teardown that failed, and a failure for each reason against the
   * run that none of those carries. So a list of tests is green only when the run has passed.
   */
  static List<ScenarioResult> reported(RunSummary run) {
    return reported(run.results(), run.verdict());
  }

  static List<ScenarioResult> reported(List<ScenarioResult> results, Verdict verdict) {
    Set<Phase> failed =
        results.stream()
            .filter(ScenarioResult::failed)
            .map(result -> result.scenario().phase())
            .collect(Collectors.toSet());
    return Stream.concat(
            results.stream()
                .filter(result -> result.inSuite() || failed.contains(result.scenario().phase())),
            RunFailures.of(verdict).stream())
        .toList();
  }

  /** As above, followed by the earlier verdicts that a rerun did not replace. */
  static List<ScenarioResult> reported(RunSummary run, List<ScenarioResult> earlier) {
    List<ScenarioResult> all = new ArrayList<>(reported(run));
    Set<ScenarioKey> rerun = all.stream().map(ScenarioResult::key).collect(Collectors.toSet());
    earlier.stream().filter(scenario -> !rerun.contains(scenario.key())).forEach(all::add);
    return all;
  }

  /** What a report says until its run ends, in place of an earlier run's results. */
  static RunSummary unfinished(RunEvent.RunStarted run) {
    return RunSummary.withoutResults(run.runId(), Verdict.Reason.INCOMPLETE);
  }

  /** Why a step failed, and which step of its macro it is. */
  static String detail(StepResult step) {
    return LoweredStep.labelled(
            Objects.requireNonNullElse(step.detail(), "failed"), step.step().label())
        + via(step);
  }

  /** The same for a report that names the step itself. */
  static String why(StepResult step) {
    return Objects.requireNonNullElse(step.detail(), "failed") + via(step);
  }

  private static String via(StepResult step) {
    return step.step().fragment() == null ? "" : " (via " + step.step().fragment() + ")";
  }

  /** The values behind a failure, each line after a line break. */
  static String appendix(ScenarioResult scenario) {
    return scenario.propertyReport().stream()
        .map(line -> "\n" + line)
        .collect(Collectors.joining());
  }

  /** Why a scenario failed, is excused or was skipped; null if it passed. */
  static @Nullable String message(ScenarioResult scenario) {
    if (scenario.excused()) {
      return "quarantined failure (non-gating): " + failure(scenario);
    }
    return scenario.failed() ? failure(scenario) : scenario.reason();
  }

  static String failure(ScenarioResult scenario) {
    List<StepResult> failed = scenario.steps(Status.FAILED);
    return failed.isEmpty()
        ? Objects.requireNonNullElse(scenario.faultMessage(), "failed before its first step")
        : joined(failed);
  }

  static String joined(List<StepResult> steps) {
    return steps.stream().map(Outcomes::detail).collect(Collectors.joining("; "));
  }

  /** The values of a failure, and a {@code reproduce:} line for each request that failed. */
  static List<String> reproductions(ScenarioResult scenario) {
    Stream<String> requests =
        scenario.steps(Status.FAILED).stream()
            .flatMap(step -> Stream.ofNullable(step.curl()))
            .distinct()
            .map(curl -> "reproduce: " + SafeText.command(curl));
    return Stream.concat(scenario.propertyReport().stream(), requests).toList();
  }

  /** The failures that came before a scenario's pass. */
  static List<String> earlierFailures(ScenarioResult scenario) {
    return scenario.steps().stream().flatMap(step -> step.attemptDetails().stream()).toList();
  }
}
