package dev.proef.runner.run;

import dev.proef.core.event.Finding;
import dev.proef.core.event.RunEvent;
import dev.proef.core.oracle.ContractJudge;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Puts a run's attempts to the oracles on their way to the listeners. */
public final class JudgingListener {
  /** A step may be retried thousands of times, and the run's report has the exact counts. */
  static final int MOST_PER_STEP = 5;

  private final ContractJudge judge;
  private @Nullable String firstUrl;

  public JudgingListener(ContractJudge judge) {
    this.judge = judge;
  }

  /**
   * Publishes an attempt, and adds what it shows to its step's findings. Oracles see it as a store
   * does, redacted and in the same order, so that a stored run can be judged alike. Only the
   * schemas also get the values that masking hides.
   *
   * @param whole see {@link ScenarioState#publishAttempt}
   */
  void publish(
      RunEvent.AttemptFinished attempt,
      Supplier<RunEvent.AttemptFinished> whole,
      EventQueue events,
      EventQueue.Audience audience,
      Set<Finding> ofStep) {
    RunEvent.AttemptFinished redacted = (RunEvent.AttemptFinished) events.redact(attempt);
    ContractJudge.Examined examined = judge.examine(redacted, attempt.attempt().exchanges());
    List<Finding> found;
    synchronized (this) {
      found =
          judge.conclude(
              examined, () -> ((RunEvent.AttemptFinished) events.redact(whole.get())).attempt());
      if (firstUrl == null && !redacted.attempt().exchanges().isEmpty()) {
        firstUrl = redacted.attempt().exchanges().get(0).request().url();
      }
      events.enqueue(redacted, audience);
    }
    found.stream().takeWhile(it -> ofStep.size() < MOST_PER_STEP).forEach(ofStep::add);
  }

  /** Where the run's first request went, redacted. */
  public synchronized Optional<String> firstUrl() {
    return Optional.ofNullable(firstUrl);
  }
}
