package dev.proef.runner.history;

import dev.proef.core.event.Check;
import dev.proef.core.event.Place;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a reader needs to understand a failed step.
 *
 * @param response the status line and the start of the body that it got
 */
public record Evidence(List<Finding> findings, @Nullable String response) {
  public static final Evidence NONE = new Evidence(List.of(), null);

  /**
   * One error.
   *
   * @param place {@code file:line} where the author wrote what failed
   * @param source that line
   */
  public record Finding(
      String message,
      @Nullable String place,
      @Nullable String source,
      @Nullable String expected,
      @Nullable String actual) {
    /** The form that the details file and the HTML report hold. */
    public Json json() {
      return Json.object()
          .put("message", message)
          .putPresent("place", place)
          .putPresent("source", source)
          .putPresent("expected", expected)
          .putPresent("actual", actual);
    }

    static Finding of(Check check) {
      Check.Failure failure = Objects.requireNonNull(check.failure());
      Place place = check.place();
      return new Finding(
          failure.message(),
          place == null ? null : place.file() + ":" + place.line(),
          check.source(),
          failure.expected(),
          failure.actual());
    }

    static Finding of(Json json) {
      return new Finding(
          json.text("message", ""),
          json.text("place"),
          json.text("source"),
          json.text("expected"),
          json.text("actual"));
    }
  }

  public Evidence {
    findings = List.copyOf(findings);
  }

  /** Adds what is present to an object. */
  public Json into(Json json) {
    return json.putPresent("findings", findings.stream().map(Finding::json).toList())
        .putPresent("response", response);
  }

  static Evidence of(Json json) {
    return new Evidence(
        json.items("findings", Json.class).stream().map(Finding::of).toList(),
        json.text("response"));
  }
}
