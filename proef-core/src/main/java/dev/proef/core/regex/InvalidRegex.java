package dev.proef.core.regex;

/** A pattern that is malformed, or that we cannot run. */
public final class InvalidRegex extends Exception {
  private static final long serialVersionUID = 1;
  private final boolean overLimit;

  InvalidRegex(String message) {
    this(message, false);
  }

  private InvalidRegex(String message, boolean overLimit) {
    super(message, null, false, false);
    this.overLimit = overLimit;
  }

  static InvalidRegex overLimit(String message) {
    return new InvalidRegex(message, true);
  }

  /** Whether the limit is ours, so that the pattern may be valid in the dialect. */
  public boolean isOverLimit() {
    return overLimit;
  }
}
