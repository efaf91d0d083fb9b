package dev.proef.core.lower;

import dev.proef.core.gen.Datum;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Text as it must be written in each of Hurl's syntaxes, so that Hurl reads back just that text.
 */
final class Escapes {
  private Escapes() {}

  /** The inside of a string in quotes or backticks. */
  static String quoted(String text) {
    return hurl(text, c -> c == '{' || c == '`');
  }

  /** An unquoted value, which loses its outer spaces and ends at a comment. */
  static String unquoted(String text) {
    return hurl(text, c -> c == '{' || c == '#' || c == ',')
        .replaceFirst("^ ", "\\\\u{20}")
        .replaceFirst(" \\z", "\\\\u{20}");
  }

  /** The name of a header or parameter. */
  static String key(String text) {
    return each(
        text, c -> isAlphanumeric(c) || c == '-' || c == '_' ? null : codePoint("\\u{", c, "}"));
  }

  /** A regex that matches the text. */
  static String regex(String text) {
    return "(?:" + each(text, c -> isAlphanumeric(c) ? null : codePoint("\\x{", c, "}")) + ")";
  }

  /** The inside of a JSON string. */
  static String json(String text) {
    String quoted = Datum.of(text).json();
    return quoted.substring(1, quoted.length() - 1).replace("{", "\\u007b").replace("`", "\\u0060");
  }

  /** A whole JSON value. Only inside its strings can a brace follow another. */
  static String jsonValue(Datum datum) {
    return datum.json().replace("{{", "\\u007b\\u007b").replace("`", "\\u0060");
  }

  /** XML content or an attribute's value. */
  static String xml(String text) {
    return each(
        text, c -> Datum.shows(c) && "<>&\"'{`".indexOf(c) < 0 ? null : codePoint("&#x", c, ";"));
  }

  private static String hurl(String text, IntPredicate special) {
    return each(
        text,
        c ->
            c == '"' || c == '\\'
                ? "\\" + (char) c
                : special.test(c) || !Datum.shows(c) ? codePoint("\\u{", c, "}") : null);
  }

  private static String each(String text, IntFunction<@Nullable String> escape) {
    StringBuilder out = new StringBuilder();
    text.codePoints()
        .forEach(
            c -> out.append(Objects.requireNonNullElse(escape.apply(c), Character.toString(c))));
    return out.toString();
  }

  private static String codePoint(String before, int c, String after) {
    return before + Integer.toHexString(c) + after;
  }

  private static boolean isAlphanumeric(int c) {
    return c < 0x80 && Character.isLetterOrDigit(c);
  }
}
