package dev.proef.core.event;

import dev.proef.core.analysis.Phase;
import dev.proef.core.feature.ScenarioId;
import dev.proef.core.feature.ScenarioKey;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a scenario ended, in a run that is going on or in a record.
 *
 * @param steps in written order; none when it never started or could not be prepared
 * @param reason why it was skipped: the tag as written, or {@link #CANCELLED}. Of a failure, the
 *     run that it was {@link #carried} from
 * @param fault present exactly when it failed
 * @param faultMessage what went wrong, for a user or system fault
 * @param replay a stock {@code hurl} command that replays the artifact of a failed scenario
 * @param notes of a failed scenario: the values that it drew and the lines that it noted, in order
 */
public record ScenarioResult(
    ScenarioInfo scenario,
    Status status,
    List<StepResult> steps,
    @Nullable String reason,
    @Nullable Fault fault,
    @Nullable String faultMessage,
    @Nullable String replay,
    List<String> notes,
    @Nullable PropertyResult property) {
  /** The reason of a scenario that a cancelled run left out or cut short. */
  public static final String CANCELLED = "run cancelled";

  /** By file, then by name. */
  public static final Comparator<ScenarioResult> ORDER =
      Comparator.comparing(ScenarioResult::id, ScenarioId.ORDER);

  private static final String CARRIED = "carried over from run ";

  public ScenarioResult {
    steps = List.copyOf(steps);
    notes = List.copyOf(notes);
  }

  /** For reports in plain text: a property's summary, the notes, and the command for its case. */
  public List<String> propertyReport() {
    if (property == null) {
      return notes;
    }
    List<String> lines = new ArrayList<>(List.of(property.summary()));
    lines.addAll(notes);
    property.command().ifPresent(lines::add);
    return lines;
  }

  public static ScenarioResult skipped(ScenarioInfo scenario, String reason) {
    return new ScenarioResult(
        scenario, Status.SKIPPED, List.of(), reason, null, null, null, List.of(), null);
  }

  /** The sum of its steps' durations. */
  public Duration cost() {
    Duration sum = Duration.ZERO;
    for (StepResult step : steps) {
      sum = sum.plus(step.duration());
    }
    return sum;
  }

  /** Whether it failed in a way that its {@code @quarantine} tag excuses. */
  public boolean excused() {
    return fault == Fault.TEST && scenario.quarantined();
  }

  public ScenarioId id() {
    return scenario.id();
  }

  public ScenarioKey key() {
    return scenario.key();
  }

  /** Whether the run stopped before it could give a result. */
  public boolean cutOff() {
    return skipped() && CANCELLED.equals(reason);
  }

  /** Whether it is an earlier run's failure, which a rerun did not get to replace. */
  public boolean carried() {
    return failed() && reason != null && reason.startsWith(CARRIED);
  }

  public boolean carriedFrom(String runId) {
    return failed() && (CARRIED + runId).equals(reason);
  }

  /** This failure of the given run, as a later one holds it. */
  public ScenarioResult carriedOver(String runId) {
    return carried()
        ? this
        : new ScenarioResult(
            scenario, status, steps, CARRIED + runId, fault, faultMessage, replay, notes, property);
  }

  /** The same result, of the scenario as it is known now. */
  public ScenarioResult as(ScenarioInfo now) {
    return new ScenarioResult(
        now, status, steps, reason, fault, faultMessage, replay, notes, property);
  }

  public String name() {
    return scenario.name();
  }

  /** False for setup and teardown, which no total counts. */
  public boolean inSuite() {
    return scenario.phase() == Phase.MAIN;
  }

  public boolean failed() {
    return status == Status.FAILED;
  }

  public boolean skipped() {
    return status == Status.SKIPPED;
  }

  /** Whether it failed for a reason other than the API's answer, which no quarantine excuses. */
  public boolean faulted() {
    return fault != null && fault != Fault.TEST;
  }

  /** In words, why it {@link #faulted}. */
  public String faultKind() {
    return fault == Fault.USER ? "user error" : "system error";
  }

  /** The most attempts that any step took. */
  public int attempts() {
    int most = 0;
    for (StepResult step : steps) {
      most = Math.max(most, step.attempts());
    }
    return most;
  }

  public boolean passedOnRetry() {
    return !failed() && !skipped() && attempts() > 1;
  }

  public List<StepResult> steps(Status wanted) {
    return steps.stream().filter(step -> step.status() == wanted).toList();
  }
}
