package dev.proef.runner.store;

import static dev.proef.core.json.JsonFields.number;
import static dev.proef.core.json.JsonFields.objects;
import static dev.proef.core.json.JsonFields.strings;
import static dev.proef.core.json.JsonFields.text;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proef.core.analysis.Phase;
import dev.proef.core.event.AttemptResult;
import dev.proef.core.event.Check;
import dev.proef.core.event.Exchange;
import dev.proef.core.event.Fault;
import dev.proef.core.event.Frame;
import dev.proef.core.event.Place;
import dev.proef.core.event.Provenance;
import dev.proef.core.event.RunEvent;
import dev.proef.core.event.ScenarioInfo;
import dev.proef.core.event.StepInfo;
import dev.proef.core.feature.ScenarioId;
import dev.proef.core.text.FileId;
import dev.proef.runner.history.ScenarioKeyJson;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reads what {@link AttemptJson#interaction} wrote, so that writing it again gives the same text.
 */
final class AttemptReader {
  private AttemptReader() {}

  static RunEvent.AttemptFinished interaction(JsonNode json) {
    JsonNode scenario = json.path("scenario");
    JsonNode step = json.path("step");
    Place heading = place(scenario.path("place"));
    ScenarioId id = new ScenarioId(heading.file(), text(scenario, "name"));
    return new RunEvent.AttemptFinished(
        new ScenarioInfo(
            id,
            ScenarioKeyJson.of(id, scenario.path("key").textValue()),
            constant(Phase.class, text(scenario, "phase")),
            heading,
            strings(scenario, "tags"),
            text(scenario, "slug"),
            scenario.path("quarantined").booleanValue()),
        new StepInfo(
            number(step, "index"),
            place(step.path("place")),
            text(step, "text"),
            step.path("label").textValue(),
            step.path("fragment").textValue(),
            objects(
                step,
                "stack",
                it ->
                    new Frame(
                        constant(Frame.Kind.class, text(it, "kind")),
                        text(it, "name"),
                        place(it.path("place"))))),
        attempt(json.path("attempt")));
  }

  private static AttemptResult attempt(JsonNode json) {
    Map<String, String> captures = new LinkedHashMap<>();
    objects(json, "captures").forEach(it -> captures.put(text(it, "name"), text(it, "value")));
    return new AttemptResult(
        number(json, "entry"),
        number(json, "retry"),
        placeIn(json, "place"),
        objects(json, "exchanges", AttemptReader::exchange),
        objects(json, "checks", AttemptReader::check),
        captures,
        objects(
            json,
            "values",
            it ->
                new Provenance(
                    text(it, "name"),
                    constant(Provenance.Kind.class, text(it, "kind")),
                    it.path("value").textValue(),
                    placeIn(it, "place"))),
        duration(json, "durationMs"),
        json.path("curl").textValue(),
        json.hasNonNull("caller") ? number(json, "caller") : 0);
  }

  /** The document has neither the artifact's line nor whose fault a failure was. */
  private static Check check(JsonNode json) {
    JsonNode failure = json.path("failure");
    return new Check(
        number(json, "step"),
        text(json, "source"),
        0,
        placeIn(json, "place"),
        json.hasNonNull("failure")
            ? new Check.Failure(
                Fault.TEST,
                text(failure, "message"),
                failure.path("expected").textValue(),
                failure.path("actual").textValue())
            : null);
  }

  private static Exchange exchange(JsonNode json) {
    JsonNode request = json.path("request");
    JsonNode timings = json.path("timings");
    Exchange.Headers headers = headers(request);
    return new Exchange(
        new Exchange.Request(
            text(request, "method"),
            text(request, "url"),
            text(request, "version"),
            headers,
            body(request, headers)),
        json.hasNonNull("response")
            ? Optional.of(response(json.path("response")))
            : Optional.empty(),
        new Exchange.Timings(
            Instant.parse(text(json, "start")),
            duration(timings, "dnsMs"),
            duration(timings, "connectMs"),
            duration(timings, "tlsMs"),
            duration(timings, "sendMs"),
            duration(timings, "waitMs"),
            duration(timings, "receiveMs")));
  }

  private static Exchange.Response response(JsonNode json) {
    Exchange.Headers headers = headers(json);
    return new Exchange.Response(
        text(json, "version"),
        number(json, "status"),
        text(json, "reason"),
        headers,
        body(json, headers),
        Optional.empty(),
        Optional.ofNullable(json.path("decodingError").textValue()),
        Optional.ofNullable(json.path("ip").textValue()),
        Optional.empty());
  }

  private static Exchange.Headers headers(JsonNode message) {
    return new Exchange.Headers(
        objects(
            message, "headers", it -> new Exchange.Header(text(it, "name"), text(it, "value"))));
  }

  private static Exchange.Body body(JsonNode message, Exchange.Headers headers) {
    JsonNode body = message.path("body");
    byte[] bytes =
        body.hasNonNull("base64")
            ? Base64.getDecoder().decode(text(body, "base64"))
            : text(body, "text").getBytes(AttemptJson.charset(headers));

    return body.path("truncated").booleanValue()
        ? Exchange.Body.startOf(bytes, number(body, "size"))
        : Exchange.Body.wrap(bytes);
  }

  static Place place(JsonNode json) {
    return Place.onLine(new FileId(text(json, "file")), number(json, "line"));
  }

  static @Nullable Place placeIn(JsonNode owner, String key) {
    return owner.hasNonNull(key) ? place(owner.path(key)) : null;
  }

  private static Duration duration(JsonNode json, String key) {
    return Duration.ofNanos(Math.round(json.path(key).doubleValue() * 1e6));
  }

  private static <E extends Enum<E>> E constant(Class<E> type, String name) {
    return Enum.valueOf(type, name.toUpperCase(Locale.ROOT));
  }
}
