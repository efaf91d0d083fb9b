package dev.proef.runner.report;

import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.regex.Pattern;

/** Makes text from a suite or a response harmless on a terminal, and legal in XML. */
public final class SafeText {
  private static final Pattern ESCAPE_SEQUENCE = Pattern.compile("\\e\\[[0-?]*[ -/]*[@-~]");

  private SafeText() {}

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
        .filter(SafeText::isHarmless)
        .forEach(kept::appendCodePoint);
    return kept.toString();
  }

  /** As {@link #text}, with a space for each line break. */
  public static String line(String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c < ' ' || c > '~') {
        return text(text).replace('\n', ' ').replace('\u2028', ' ').replace('\u2029', ' ');
      }
    }
    return text;
  }

  /** As {@link #text}, escaped for the content or a double-quoted attribute of XML or HTML. */
  public static String markup(String text) {
    return text(text)
        .replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;");
  }

  /**
   * A shell command that still does the same when it is shown and pasted. What cannot be shown,
   * such as a carriage return in a body, stands in single quotes, and is spelled out for the shell.
   */
  public static String command(String line) {
    StringBuilder shown = new StringBuilder();
    line.codePoints()
        .forEach(
            c -> {
              if (isHarmless(c)) {
                shown.appendCodePoint(c);
                return;
              }
              shown.append("'\"$(printf '");
              for (byte b : Character.toString(c).getBytes(StandardCharsets.UTF_8)) {
                shown.append(String.format(Locale.ROOT, "\\%03o", b & 0xff));
              }
              shown.append("')\"'");
            });
    return shown.toString();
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
