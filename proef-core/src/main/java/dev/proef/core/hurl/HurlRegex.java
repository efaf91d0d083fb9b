package dev.proef.core.hurl;

import java.util.Optional;

/** A regex with the syntax and meaning that Hurl gives it. Matching takes linear time. */
@SuppressWarnings("DoNotCallSuggester")
public final class HurlRegex {
  /** A pattern that Hurl refuses, or that passes one of our limits. */
  public static final class Invalid extends Exception {
    private static final long serialVersionUID = 1;

    private final boolean overLimit;

    Invalid(String message, boolean overLimit) {
      super(message, null, false, false);
      this.overLimit = overLimit;
    }

    /** Whether the pattern passed one of our limits, and may be valid in Hurl. */
    public boolean overLimit() {
      return overLimit;
    }
  }

  private HurlRegex() {}

  public static HurlRegex compile(String pattern) throws Invalid {
    throw new UnsupportedOperationException();
  }

  static void check(String pattern) throws Invalid {
    try {
      com.google.re2j.Pattern.compile(pattern);
    } catch (com.google.re2j.PatternSyntaxException e) {
      throw new Invalid(e.getDescription(), false);
    }
  }

  /** Why a pattern is invalid, if it is. */
  public static Optional<String> problem(String pattern) {
    throw new UnsupportedOperationException();
  }

  /** Whether any part of the text matches. */
  public boolean find(String text) {
    throw new UnsupportedOperationException();
  }

  /** A group of the first match; absent without a match, or if the group took no part in it. */
  public Optional<String> group(String text, int group) {
    throw new UnsupportedOperationException();
  }

  /** Replaces every match. In the replacement, {@code $1}, {@code $name} and {@code $$} expand. */
  public String replaceAll(String text, String replacement) {
    throw new UnsupportedOperationException();
  }
}
