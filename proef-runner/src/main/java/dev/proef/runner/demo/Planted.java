package dev.proef.runner.demo;

import java.util.Locale;

/** A fault that the sample API can be told to have. None of them fails a scenario's own asserts. */
public enum Planted {
  /** A search for nothing answers 500. */
  SERVER_ERROR,
  /** {@code GET /debug} answers. */
  UNDOCUMENTED_OPERATION,
  /** Changing a task that is not there answers 410. */
  UNDOCUMENTED_STATUS,
  /** Asking for an export that is not there answers in plain text. */
  UNDOCUMENTED_CONTENT_TYPE,
  /** A new export has no {@code Location}. */
  MISSING_HEADER,
  /** The health check gives a negative uptime. */
  BODY_OFF_SCHEMA,
  /** The version has a {@code build}, as a number and as text in turn. */
  TYPE_CHANGED,
  /** Deleting a task leaves it there. */
  READABLE_AFTER_DELETE;

  /** The spelling on the command line. */
  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }
}
