package dev.proef.core.event;

import dev.proef.core.analysis.Phase;
import java.time.Duration;
import java.util.List;

/**
 * How a run ended.
 *
 * @param results every scenario in the order of completion, setup and teardown included
 * @param suiteRan false when setup failed, or the selection or the shard was empty
 * @param failedPhases setup or teardown, where they failed
 * @param sla the breaches of {@code [sla]}; none when it holds
 */
public record RunSummary(
    String runId,
    List<ScenarioResult> results,
    boolean suiteRan,
    boolean cancelled,
    List<Phase> failedPhases,
    List<SlaBreach> sla,
    ExitCode exitCode,
    Duration duration) {
  /**
   * A step duration above its ceiling.
   *
   * @param key {@code p95-ms} or {@code max-ms}
   * @param slowest the three slowest steps of the sample
   */
  public record SlaBreach(String key, long ceilingMs, long actualMs, List<StepResult> slowest) {}

  public RunSummary {
    results = List.copyOf(results);
    failedPhases = List.copyOf(failedPhases);
    sla = List.copyOf(sla);
  }

  public RunSummary withExitCode(ExitCode code) {
    return new RunSummary(runId, results, suiteRan, cancelled, failedPhases, sla, code, duration);
  }

  /** The results that count in totals: all but setup and teardown. */
  public List<ScenarioResult> suite() {
    return results.stream().filter(result -> result.scenario().phase() == Phase.MAIN).toList();
  }

  /** Suite scenarios that passed, with or without a warning. */
  public int passed() {
    return count(Status.PASSED) + warned();
  }

  public int warned() {
    return count(Status.WARNED);
  }

  /** Suite scenarios that failed, quarantined or not. */
  public int failed() {
    return count(Status.FAILED);
  }

  public int skipped() {
    return count(Status.SKIPPED);
  }

  private int count(Status status) {
    return (int) suite().stream().filter(result -> result.status() == status).count();
  }
}
