package dev.proef.lsp.ide.results;

import dev.proef.core.analysis.Snapshot;
import dev.proef.core.event.ScenarioResult;
import dev.proef.core.event.Status;
import dev.proef.core.event.StepInfo;
import dev.proef.core.event.StepResult;
import dev.proef.core.event.Verdict;
import dev.proef.core.feature.Scenario;
import dev.proef.core.text.MappedText;
import dev.proef.lsp.ide.results.AttemptCache.Attempts;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A scenario's part in the latest run that selected it, from the moment that run began.
 *
 * @param number of the run; a later one has a higher number
 * @param ran the scenario as it was then
 * @param snapshot the project as it was then
 * @param result absent while it waits or runs, and when the run never came to it
 * @param over whether the run has ended
 * @param reasons why the run did not pass, apart from what the results of its selection tell
 */
public record LastRun(
    int number,
    Scenario ran,
    Snapshot snapshot,
    Attempts attempts,
    @Nullable ScenarioResult result,
    boolean over,
    List<Verdict.Reason> reasons) {

  public static LastRun begun(int number, Scenario scenario, Snapshot snapshot) {
    return new LastRun(number, scenario, snapshot, new Attempts(), null, false, List.of());
  }

  public LastRun with(ScenarioResult outcome) {
    return new LastRun(number, ran, snapshot, attempts, outcome, over, reasons);
  }

  public LastRun ended(List<Verdict.Reason> against) {
    return new LastRun(number, ran, snapshot, attempts, result, true, against);
  }

  public boolean isRunning() {
    return result == null && !over;
  }

  /** Whether it failed, or its run did for a reason of its own. */
  public boolean isRed() {
    return (result != null && result.status() == Status.FAILED)
        || reasons.stream().anyMatch(LastRun::isFailure);
  }

  /** A run that was cancelled has not passed, but nothing is known to be wrong. */
  public static boolean isFailure(Verdict.Reason reason) {
    return reason.kind() != Verdict.Kind.CANCELLED;
  }

  public @Nullable String environment() {
    return snapshot.inputs().profile();
  }

  public List<StepResult> steps() {
    return result == null ? List.of() : result.steps();
  }

  public boolean isCleanup(StepInfo step) {
    return step.stack().stream()
        .anyMatch(it -> CleanupSteps.contain(snapshot, it.place().location()));
  }

  /** What the run's verdict holds against one of its steps, which may itself have passed. */
  public Optional<String> blame(StepResult step) {
    for (Verdict.Reason reason : reasons) {
      for (Verdict.Culprit culprit : reason.culprits()) {
        if (culprit.scenario().equals(ran.id())
            && culprit.place().equals(step.step().sentence())
            && step.step().title().equals(culprit.step())) {
          return Optional.of(ResultText.blame(reason, culprit));
        }
      }
    }
    return Optional.empty();
  }

  /** Whether the scenario still says what it did, wherever it has moved. */
  public boolean holdsFor(Scenario now) {
    return wording(ran).equals(wording(now));
  }

  private static List<String> wording(Scenario scenario) {
    return scenario.steps().stream()
        .flatMap(
            step -> Stream.concat(Stream.of("\0"), step.texts().stream().map(MappedText::text)))
        .toList();
  }
}
