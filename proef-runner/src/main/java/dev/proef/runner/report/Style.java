package dev.proef.runner.report;

import dev.proef.core.event.Status;

/**
 * Terminal colours. Text is always painted, and {@link Screen} takes the paint off again for a
 * stream without colour.
 */
public enum Style {
  BOLD("1"),
  DIM("2"),
  RED("31"),
  GREEN("32"),
  YELLOW("33"),
  CYAN("36");

  private static final char ESCAPE = 0x1b;

  private static final String END = ESCAPE + "[0m";

  private final String start;

  Style(String code) {
    this.start = ESCAPE + "[" + code + "m";
  }

  /** Paints one line of anybody's text. */
  public String paint(String text) {
    return paint(text, new StringBuilder(text.length() + 10)).toString();
  }

  /** The same at the end of a longer text. */
  StringBuilder paint(String text, StringBuilder out) {
    return out.append(start).append(SafeText.line(text)).append(END);
  }

  static Style of(Status status) {
    return switch (status) {
      case PASSED -> GREEN;
      case FAILED -> RED;
      case SKIPPED -> DIM;
      case WARNED -> YELLOW;
    };
  }

  /** The painted glyph of a status. */
  public static String glyph(Status status) {
    return of(status).paint(status.glyph());
  }

  /** The text without what {@link #paint} added. */
  public static String strip(String painted) {
    char[] plain = new char[painted.length()];
    int length = 0;
    for (int at = 0; at < plain.length; at++) {
      char c = painted.charAt(at);
      if (c == ESCAPE) {
        at = Math.max(painted.indexOf('m', at), at);
      } else {
        plain[length++] = c;
      }
    }
    return new String(plain, 0, length);
  }
}
