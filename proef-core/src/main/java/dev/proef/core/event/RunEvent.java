package dev.proef.core.event;

import dev.proef.core.diag.Severity;
import java.util.List;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/**
 * Something that happened in a run. Events of one scenario come in order; those of scenarios that
 * run side by side are interleaved. Timestamps count from the start of the run.
 */
public sealed interface RunEvent {
  /** Calls the listener's method for this kind of event. */
  void deliverTo(RunListener listener);

  /**
   * Always first.
   *
   * @param env the profile
   * @param rerunOf the run whose failures this one repeats
   */
  record RunStarted(
      String runId,
      @Nullable String env,
      SortedMap<String, String> metadata,
      boolean shuffled,
      @Nullable String rerunOf,
      long startEpochMs)
      implements RunEvent {
    @Override
    public void deliverTo(RunListener listener) {
      listener.runStarted(this);
    }
  }

  /** Setup is over, and these scenarios are queued. It does not come when there are none. */
  record SuiteStarted(List<ScenarioInfo> scenarios, int jobs) implements RunEvent {
    @Override
    public void deliverTo(RunListener listener) {
      listener.suiteStarted(this);
    }
  }

  /** A worker took a scenario; {@code worker} is the lowest free slot, from 0. */
  record ScenarioStarted(ScenarioInfo scenario, long timestampMs, int worker, boolean exclusive)
      implements RunEvent {
    @Override
    public void deliverTo(RunListener listener) {
      listener.scenarioStarted(this);
    }
  }

  /** A batch begins. Its steps that {@code when:} skips finish before any of its entries runs. */
  record BatchStarted(ScenarioInfo scenario, int steps) implements RunEvent {
    @Override
    public void deliverTo(RunListener listener) {
      listener.batchStarted(this);
    }
  }

  /** An attempt begins; both numbers are those of {@link AttemptResult}. */
  record EntryRunning(ScenarioInfo scenario, StepInfo step, int entry, int retry)
      implements RunEvent {
    @Override
    public void deliverTo(RunListener listener) {
      listener.entryRunning(this);
    }
  }

  /** Comes only when some listener {@linkplain RunListener#wantsAttempts wants it}. */
  record AttemptFinished(ScenarioInfo scenario, StepInfo step, AttemptResult attempt)
      implements RunEvent {
    @Override
    public void deliverTo(RunListener listener) {
      listener.attemptFinished(this);
    }
  }

  /** Comes as soon as the step's verdict is known, before the batch's later entries run. */
  record StepFinished(ScenarioInfo scenario, StepResult result) implements RunEvent {
    @Override
    public void deliverTo(RunListener listener) {
      listener.stepFinished(this);
    }
  }

  /** Comes for every queued scenario, whether or not it started. */
  record ScenarioFinished(ScenarioResult result, long timestampMs) implements RunEvent {
    @Override
    public void deliverTo(RunListener listener) {
      listener.scenarioFinished(this);
    }
  }

  /** Something to tell the user that belongs to no step, such as a state file left unsaved. */
  record Notice(Severity severity, String message) implements RunEvent {
    @Override
    public void deliverTo(RunListener listener) {
      listener.notice(this);
    }
  }

  /** Always last, after teardown. */
  record RunFinished(RunSummary summary) implements RunEvent {
    @Override
    public void deliverTo(RunListener listener) {
      listener.runFinished(this);
    }
  }
}
