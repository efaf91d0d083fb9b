package dev.proef.runner.report;

import java.util.regex.Pattern;

/** Makes text from a suite or a response harmless on a terminal, and legal in XML. */
public final class Plain {
  private static final Pattern ESCAPE_SEQUENCE = Pattern.compile("\\e\\[[0-?]*[ -/]*[@-~]");

  private Plain() {}

  /** Without escape sequences, non-characters, or control characters other than tab and LF. */
  public static String text(String text) {
    int clean = 0;
    while (clean < text.length() && isHarmless(text.charAt(clean))) {
      clean++;
    }
    if (clean == text.length()) {
      return text;
    }
    StringBuilder kept = new StringBuilder();
    ESCAPE_SEQUENCE
        .matcher(text.replace("\r\n", "\n").replace('\r', '\n'))
        .replaceAll("")
        .codePoints()
        .filter(Plain::isHarmless)
        .forEach(kept::appendCodePoint);
    return kept.toString();
  }

  /** As {@link #text}, with a space for each line break. */
  public static String line(String text) {
    return text(text).replace('\n', ' ').replace('\u2028', ' ').replace('\u2029', ' ');
  }

  /** As {@link #text}, escaped for the content or a double-quoted attribute of XML or HTML. */
  static String markup(String text) {
    return text(text)
        .replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;");
  }

  /** At most {@code limit} characters, and then an ellipsis. */
  static String clip(String text, int limit) {
    return text.codePointCount(0, text.length()) <= limit
        ? text
        : text.substring(0, text.offsetByCodePoints(0, limit)) + "…";
  }

  private static boolean isHarmless(int c) {
    boolean loneSurrogate = c >= Character.MIN_SURROGATE && c <= Character.MAX_SURROGATE;
    return c == '\n'
        || c == '\t'
        || !(Character.isISOControl(c) || loneSurrogate || c == 0xfffe || c == 0xffff);
  }
}
