package dev.proef.runner.history;

import dev.proef.core.analysis.Phase;
import dev.proef.core.emit.Slugs;
import dev.proef.core.event.Fault;
import dev.proef.core.event.PropertyResult;
import dev.proef.core.event.ScenarioInfo;
import dev.proef.core.event.ScenarioResult;
import dev.proef.core.event.Status;
import dev.proef.core.feature.ScenarioId;
import dev.proef.core.text.CodePoints;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What became of one scenario, in a run that is going on or in a record.
 *
 * @param tags without {@code @}
 * @param reason why it was skipped
 * @param slot when and where it ran; null if it never started
 */
public record RecordedScenario(
    ScenarioId id,
    Phase phase,
    Status status,
    List<String> tags,
    @Nullable String reason,
    List<RecordedStep> steps,
    @Nullable Slot slot,
    Details details) {
  /** By file, then name, both bytewise: the order of every sorted listing. */
  public static final Comparator<ScenarioId> ORDER =
      Comparator.comparing((ScenarioId id) -> id.file().path(), CodePoints::compare)
          .thenComparing(ScenarioId::name, CodePoints::compare);

  /** A worker's time, in milliseconds since the run began. */
  public record Slot(int worker, long startMs, long endMs) {}

  /**
   * What {@code events.jsonl} has no field for.
   *
   * @param line the scenario's line, or 0
   * @param artifact the slug of its artifact
   * @param fault whose problem a failure is
   * @param message what went wrong, for a user or system fault
   * @param notes the values and notes of a failure
   */
  public record Details(
      int line,
      @Nullable String artifact,
      @Nullable Fault fault,
      @Nullable String message,
      List<String> notes,
      @Nullable PropertyResult property) {
    public static final Details NONE = new Details(0, null, null, null, List.of(), null);
  }

  public RecordedScenario {
    tags = List.copyOf(tags);
    steps = List.copyOf(steps);
  }

  /** A result of the current run, which has no place on a timeline yet. */
  public static RecordedScenario of(ScenarioResult result) {
    ScenarioInfo scenario = result.scenario();
    return new RecordedScenario(
        scenario.id(),
        scenario.phase(),
        result.status(),
        scenario.tags(),
        result.reason(),
        result.steps().stream().map(RecordedStep::of).toList(),
        null,
        new Details(
            scenario.place().line(),
            scenario.slug(),
            result.fault(),
            result.faultMessage(),
            result.notes(),
            result.property()));
  }

  public String file() {
    return id.file().path();
  }

  public String name() {
    return id.name();
  }

  /** {@code file:line}, or just the file where the line is not known. */
  public String place() {
    return details.line() > 0 ? file() + ":" + details.line() : file();
  }

  /** The name of its artifact files. */
  public String slug() {
    return details.artifact() != null ? details.artifact() : Slugs.of(id);
  }

  /** False for setup and teardown, which no total counts. */
  public boolean inSuite() {
    return phase == Phase.MAIN;
  }

  public boolean failed() {
    return status == Status.FAILED;
  }

  public boolean skipped() {
    return status == Status.SKIPPED;
  }

  public boolean quarantined() {
    return inSuite() && tags.contains("quarantine");
  }

  /**
   * Whether it failed for a reason other than the API's answer. Quarantine excuses no such fault.
   */
  public boolean faulted() {
    return failed() && details.fault() != null && details.fault() != Fault.TEST;
  }

  /** Whether it failed without gating the run. */
  public boolean excused() {
    return failed() && quarantined() && !faulted();
  }

  /** The most attempts that any step took. */
  public int attempts() {
    return steps.stream().mapToInt(RecordedStep::attempts).max().orElse(0);
  }

  public boolean passedOnRetry() {
    return !failed() && !skipped() && attempts() > 1;
  }

  /** The sum of its steps' durations. */
  public Duration cost() {
    return steps.stream().map(RecordedStep::duration).reduce(Duration.ZERO, Duration::plus);
  }

  public List<RecordedStep> steps(Status wanted) {
    return steps.stream().filter(step -> step.status() == wanted).toList();
  }

  /** Its line of the details file. */
  public Json detailsJson() {
    List<Json> evidence = new ArrayList<>();
    for (int i = 0; i < steps.size(); i++) {
      if (!steps.get(i).evidence().equals(Evidence.NONE)) {
        evidence.add(steps.get(i).evidence().into(Json.object().put("index", i)));
      }
    }
    return Json.object()
        .put("file", file())
        .put("scenario", name())
        .put("status", Words.of(status))
        .put("line", details.line())
        .putPresent("artifact", details.artifact())
        .putPresent("fault", details.fault() == null ? null : Words.of(details.fault()))
        .putPresent("message", details.message())
        .putPresent("notes", details.notes())
        .putPresent("property", propertyJson())
        .putPresent("steps", evidence);
  }

  /** The counts of a property; null for any other scenario. */
  public @Nullable Json propertyJson() {
    PropertyResult property = details.property();
    return property == null
        ? null
        : Json.object()
            .put("outcome", Words.of(property.outcome()))
            .put("cases", property.cases())
            .put("rejected", property.rejected())
            .put("requests", property.requests())
            .put("shrink_requests", property.shrinkRequests())
            .putPresent("token", property.token());
  }

  private static @Nullable PropertyResult property(Json json) {
    return Words.parse(PropertyResult.Outcome.class, json.text("outcome"))
        .map(
            outcome ->
                new PropertyResult(
                    outcome,
                    (int) json.number("cases", 0),
                    (int) json.number("rejected", 0),
                    (int) json.number("requests", 0),
                    (int) json.number("shrink_requests", 0),
                    json.text("token")))
        .orElse(null);
  }

  RecordedScenario withDetails(Json json) {
    List<RecordedStep> explained = new ArrayList<>(steps);
    for (Json step : json.items("steps", Json.class)) {
      long index = step.number("index", -1);
      if (index >= 0 && index < steps.size()) {
        explained.set((int) index, steps.get((int) index).with(Evidence.of(step)));
      }
    }
    Details read =
        new Details(
            (int) json.number("line", 0),
            json.text("artifact"),
            Words.parse(Fault.class, json.text("fault")).orElse(null),
            json.text("message"),
            json.items("notes", String.class),
            property(json.child("property")));
    return new RecordedScenario(id, phase, status, tags, reason, explained, slot, read);
  }
}
