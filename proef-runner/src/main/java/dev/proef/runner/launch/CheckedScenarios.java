package dev.proef.runner.launch;

import dev.proef.core.analysis.PreparedScenario;
import dev.proef.core.analysis.Snapshot;
import dev.proef.core.feature.Scenario;
import dev.proef.core.feature.ScenarioId;
import dev.proef.core.lower.Assumptions;
import dev.proef.core.lower.LoweredScenario;
import dev.proef.core.lower.LoweredStep;
import dev.proef.core.template.SavedGlobal;
import dev.proef.core.template.Values;
import dev.proef.core.text.MappedText;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;

/**
 * Keeps what the check before one run has lowered, so that the run need not lower it again. What
 * does not fit into its share of the memory is lowered twice. Any thread may use it.
 */
final class CheckedScenarios {
  private static final long MOST_BYTES = 128 << 20;

  // Roughly what a step takes. Most of its tree is for headers and asserts, which have a line each.
  private static final int BYTES_PER_STEP = 500;
  private static final int BYTES_PER_LINE = 450;
  private static final int BYTES_PER_SEGMENT = 45;
  private static final int BYTES_PER_CHARACTER = 2;

  private final Predicate<Scenario> toRun;
  private final Map<ScenarioId, LoweredScenario> kept = new ConcurrentHashMap<>();
  private final Map<Assumptions, Boolean> hold = new ConcurrentHashMap<>();
  private final AtomicLong room =
      new AtomicLong(Math.min(MOST_BYTES, Runtime.getRuntime().maxMemory() / 8));

  CheckedScenarios(Predicate<Scenario> toRun) {
    this.toRun = toRun;
  }

  static CheckedScenarios none() {
    return new CheckedScenarios(any -> false);
  }

  /** Takes a scenario in which the check found no error. */
  void offer(LoweredScenario lowered) {
    if (lowered.assumptions().provisional() || !toRun.test(lowered.scenario())) {
      return;
    }
    long bytes = 0;
    for (LoweredStep step : lowered.allSteps()) {
      bytes += bytesFor(step.payload().text());
    }
    if (room.addAndGet(-bytes) >= 0) {
      kept.put(lowered.scenario().id(), lowered);
    }
  }

  private static long bytesFor(MappedText hurl) {
    long bytes = BYTES_PER_STEP + (long) BYTES_PER_SEGMENT * hurl.segments().size();
    for (int at = hurl.text().indexOf('\n'); at >= 0; at = hurl.text().indexOf('\n', at + 1)) {
      bytes += BYTES_PER_LINE;
    }
    return bytes + (long) BYTES_PER_CHARACTER * hurl.length();
  }

  /** The artifact to run. A scenario is forgotten once it has been asked for. */
  PreparedScenario prepare(
      Snapshot snapshot, Scenario scenario, Map<String, SavedGlobal> globals, String runId) {
    LoweredScenario checked = kept.remove(scenario.id());
    Values run = snapshot.values().forRun(runId, globals);
    return checked != null && hold.computeIfAbsent(checked.assumptions(), it -> it.holdIn(run))
        ? snapshot.preparer().prepare(checked, run)
        : snapshot.preparer().prepare(scenario, globals, runId);
  }
}
