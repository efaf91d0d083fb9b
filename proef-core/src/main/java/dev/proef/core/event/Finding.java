package dev.proef.core.event;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Something in a reply that the API's contract does not allow.
 *
 * @param operation such as {@code GET /tasks/{id}}
 * @param place the line of the contract that it breaks, where there is one
 */
public record Finding(Kind kind, String operation, String message, @Nullable Place place) {
  /** Each kind has one oracle. */
  public enum Kind {
    SERVER_ERROR,
    UNDOCUMENTED_OPERATION,
    UNDOCUMENTED_STATUS,
    UNDOCUMENTED_CONTENT_TYPE,
    MISSING_HEADER,
    BODY_OFF_SCHEMA,
    TYPE_CHANGED,
    READABLE_AFTER_DELETE;

    /** The spelling in reports. */
    public String id() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** On one line, with its kind and place. */
  public String describe() {
    String where = place == null ? "" : ", " + place.file() + ":" + place.line();
    return operation + ": " + message + " (" + kind.id() + where + ")";
  }
}
