package dev.proef.core.jsonpath;

import dev.proef.core.text.TextCursor;
import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A position in a path, and the literals that can be read there. */
final class PathCursor extends TextCursor {
  private static final Pattern NUMBER =
      Pattern.compile("-?(?:0|[1-9][0-9]*+)(?:\\.[0-9]++)?(?:[eE][-+]?[0-9]++)?");
  private static final int MAX_NUMBER_LENGTH = 10_000;
  private static final long MAX_INDEX = (1L << 53) - 1;

  PathCursor(String path) {
    super(path);
  }

  /** Takes a literal and the white space around it, or nothing at all. */
  boolean takeSpaced(String literal) {
    int start = pos;
    skipSpace();
    if (!take(literal)) {
      pos = start;
      return false;
    }
    skipSpace();
    return true;
  }

  JsonPath.Invalid expected(String what) {
    String found = peek() < 0 ? "the end of the path" : "`" + Character.toString(peek()) + "`";
    return new JsonPath.Invalid("expected " + what + ", found " + found, pos);
  }

  boolean atNumber() {
    return peek() == '-' || atDigit();
  }

  private boolean atDigit() {
    return peek() >= '0' && peek() <= '9';
  }

  /** A name without quotes, which is empty if none starts here. */
  String name() {
    int start = pos;
    while (peek() >= 0x80
        || peek() == '_'
        || Character.isLetter(peek())
        || (pos > start && atDigit())) {
      pos++;
    }
    return text.substring(start, pos);
  }

  long index() throws JsonPath.Invalid {
    int start = pos;
    take("-");
    while (atDigit()) {
      pos++;
    }
    String written = text.substring(start, pos);
    if (!written.matches("0|-?[1-9][0-9]{0,15}") || Math.abs(Long.parseLong(written)) > MAX_INDEX) {
      throw new JsonPath.Invalid(
          "an index is a whole number below 2^53, without leading zeros", start);
    }
    return Long.parseLong(written);
  }

  BigDecimal number() throws JsonPath.Invalid {
    Matcher number = ahead(NUMBER);
    if (number == null) {
      throw expected("a number");
    }
    if (number.end() - pos > MAX_NUMBER_LENGTH) {
      throw new JsonPath.Invalid("this number has more than " + MAX_NUMBER_LENGTH + " digits", pos);
    }
    pos = number.end();
    try {
      return new BigDecimal(number.group());
    } catch (NumberFormatException hugeExponent) {
      throw new JsonPath.Invalid("this number is too large", number.start());
    }
  }

  boolean atString() {
    return peek() == '"' || peek() == '\'';
  }

  String string() throws JsonPath.Invalid {
    int start = pos;
    char quote = text.charAt(pos++);
    StringBuilder value = new StringBuilder();
    while (peek() != quote) {
      if (peek() < 0) {
        throw new JsonPath.Invalid("this string has no closing quote", start);
      }
      if (peek() < ' ') {
        throw new JsonPath.Invalid("a control character in a string must be escaped", pos);
      }
      value.append(take("\\") ? escape(quote) : text.charAt(pos++));
    }
    pos++;
    if (value.codePoints().anyMatch(c -> Character.getType(c) == Character.SURROGATE)) {
      throw new JsonPath.Invalid("this string holds half of a surrogate pair", start);
    }
    return value.toString();
  }

  private char escape(char quote) throws JsonPath.Invalid {
    int simple = ("bfnrt/\\" + quote).indexOf(peek());
    if (simple >= 0) {
      pos++;
      return ("\b\f\n\r\t/\\" + quote).charAt(simple);
    }
    if (!take("u")) {
      throw expected("an escape such as `\\n` or `\\u00e9`");
    }
    int unit = 0;
    for (int i = 0; i < 4; i++) {
      if (!HexFormat.isHexDigit(peek())) {
        throw expected("four hexadecimal digits");
      }
      unit = unit * 16 + HexFormat.fromHexDigit(text.charAt(pos++));
    }
    return (char) unit;
  }
}
