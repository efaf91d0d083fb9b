package dev.proef.core.hurl;

import dev.proef.core.text.Span;

/** A word of the Hurl language. Each family is an enum, so that an editor can list it. */
public interface HurlKeyword {
  /**
   * @param help one line of Markdown that says what the word does
   */
  record Description(String spelling, String help) {}

  Description description();

  default String spelling() {
    return description().spelling();
  }

  default String help() {
    return description().help();
  }

  /** Whether a newer keyword replaces this one, in which case completion leaves it out. */
  default boolean superseded() {
    return false;
  }

  /** A keyword where it was written. */
  record Use(HurlKeyword keyword, Span span) {}
}
