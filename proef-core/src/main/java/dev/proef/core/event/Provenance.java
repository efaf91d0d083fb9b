package dev.proef.core.event;

import org.jspecify.annotations.Nullable;

/**
 * Where one value of a request came from.
 *
 * @param name as the request writes it, such as {@code ${title}} or {@code {{taskId}}}
 * @param value absent for a variable, whose value only the request shows
 * @param place where the value, or the line that captures or binds it, was written
 */
public record Provenance(String name, Kind kind, @Nullable String value, @Nullable Place place) {
  public enum Kind {
    /** Written in a feature, a pack or the configuration. */
    WRITTEN,
    /** Made by the reference itself: from the environment, a global, a fake or the run. */
    COMPUTED,
    SECRET,
    /** Captured from an earlier reply. */
    CAPTURE,
    /** Set by {@code bind:} or by a {@code variable:} option. */
    VARIABLE
  }
}
