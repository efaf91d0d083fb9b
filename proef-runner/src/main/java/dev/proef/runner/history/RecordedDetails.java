package dev.proef.runner.history;

import static dev.proef.core.json.JsonFields.integer;
import static dev.proef.core.json.JsonFields.number;
import static dev.proef.core.json.JsonFields.objects;
import static dev.proef.core.json.JsonFields.text;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proef.core.event.Check;
import dev.proef.core.event.Fault;
import dev.proef.core.event.Finding;
import dev.proef.core.event.Labels;
import dev.proef.core.event.Place;
import dev.proef.core.event.PropertyResult;
import dev.proef.core.event.ScenarioResult;
import dev.proef.core.event.StepResult;
import dev.proef.core.json.JsonBuilder;
import dev.proef.core.text.FileId;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A scenario's line of {@code details.jsonl}: what {@code events.jsonl} has no field for. */
public final class RecordedDetails {
  private static final Pattern FILE_AND_LINE = Pattern.compile("(?s)(.*):(\\d{1,9})");

  private RecordedDetails() {}

  static JsonBuilder of(ScenarioResult result) {
    List<JsonBuilder> steps = new ArrayList<>();
    for (int i = 0; i < result.steps().size(); i++) {
      StepResult step = result.steps().get(i);
      if (!step.failures().isEmpty() || step.response() != null || !step.findings().isEmpty()) {
        steps.add(
            JsonBuilder.object()
                .put("index", i)
                .putPresent("findings", step.failures().stream().map(RecordedDetails::of).toList())
                .putPresent("response", step.response())
                .putPresent(
                    "contract", step.findings().stream().map(RecordedDetails::of).toList()));
      }
    }
    return ScenarioIdJson.of(result.id())
        .put("status", result.status().id())
        .put("line", result.scenario().place().line())
        .putPresent("artifact", result.scenario().slug())
        .putPresent("fault", result.fault() == null ? null : Labels.of(result.fault()))
        .putPresent("message", result.faultMessage())
        .putPresent("replay", result.replay())
        .putPresent("notes", result.notes())
        .putPresent("property", of(result.property()))
        .putPresent("steps", steps);
  }

  /** The counts of a property; null for any other scenario. */
  public static @Nullable JsonBuilder of(@Nullable PropertyResult property) {
    return property == null
        ? null
        : JsonBuilder.object()
            .put("outcome", Labels.of(property.outcome()))
            .put("cases", property.cases())
            .put("rejected", property.rejected())
            .put("requests", property.requests())
            .put("shrink_requests", property.shrinkRequests())
            .putPresent("token", property.token())
            .putPresent("command", property.commandLine());
  }

  private static JsonBuilder of(Check check) {
    Check.Failure failure = Objects.requireNonNull(check.failure());
    return JsonBuilder.object()
        .put("message", failure.message())
        .putPresent("place", check.place())
        .putPresent("source", check.source())
        .putPresent("expected", failure.expected())
        .putPresent("actual", failure.actual());
  }

  private static JsonBuilder of(Finding finding) {
    return JsonBuilder.object()
        .put("kind", Labels.of(finding.kind()))
        .put("operation", finding.operation())
        .put("message", finding.message())
        .putPresent("place", finding.place())
        .putPresent("places", FindingKeyJson.of(finding.keys()));
  }

  /** Whose failure it is. A record that does not say blames the API. */
  static Fault fault(JsonNode details) {
    return Labels.parse(Fault.class, details.path("fault").textValue()).orElse(Fault.TEST);
  }

  static @Nullable PropertyResult property(JsonNode details) {
    JsonNode json = details.path("property");
    return Labels.parse(PropertyResult.Outcome.class, json.path("outcome").textValue())
        .map(
            outcome ->
                new PropertyResult(
                    outcome,
                    number(json, "cases"),
                    number(json, "rejected"),
                    number(json, "requests"),
                    number(json, "shrink_requests"),
                    json.path("token").textValue(),
                    json.path("command").textValue()))
        .orElse(null);
  }

  /** The steps as {@code events.jsonl} has them, with what a line of details adds to each. */
  static List<StepResult> explain(List<StepResult> steps, JsonNode details) {
    List<StepResult> explained = new ArrayList<>(steps);
    for (JsonNode json : objects(details, "steps")) {
      long index = integer(json, "index", -1);
      if (index >= 0 && index < steps.size()) {
        StepResult step = steps.get((int) index);
        explained.set(
            (int) index,
            step.withEvidence(
                objects(json, "findings", check -> check(check, (int) index, fault(details))),
                json.path("response").textValue(),
                objects(json, "contract").stream()
                    .flatMap(finding -> finding(finding).stream())
                    .toList()));
      }
    }
    return explained;
  }

  private static Check check(JsonNode json, int step, Fault fault) {
    return new Check(
        step,
        text(json, "source"),
        0,
        place(json),
        new Check.Failure(
            fault,
            text(json, "message"),
            json.path("expected").textValue(),
            json.path("actual").textValue()));
  }

  private static Optional<Finding> finding(JsonNode json) {
    return Labels.parse(Finding.Kind.class, json.path("kind").textValue())
        .map(
            kind ->
                new Finding(
                    kind,
                    text(json, "operation"),
                    text(json, "message"),
                    place(json),
                    FindingKeyJson.places(json)));
  }

  private static @Nullable Place place(JsonNode json) {
    Matcher parts = FILE_AND_LINE.matcher(text(json, "place"));
    return parts.matches()
        ? Place.onLine(new FileId(parts.group(1)), Integer.parseInt(parts.group(2)))
        : null;
  }
}
