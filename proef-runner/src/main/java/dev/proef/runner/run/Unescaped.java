package dev.proef.runner.run;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Bytes with some layers of escaping undone, which remember where each one came from. Like {@link
 * Redactor}, it holds bytes as a Latin-1 string.
 */
final class Unescaped {
  /** One kind of escaping: a character that every escape holds, and what an escape stands for. */
  private record Layer(char sign, Pattern escape, UnaryOperator<String> meaning) {
    Layer(char sign, String escape, UnaryOperator<String> meaning) {
      this(sign, Pattern.compile(escape), meaning);
    }
  }

  private static final String HEX = "\\p{XDigit}";
  private static final List<Layer> LAYERS =
      List.of(
          new Layer('%', "%" + HEX + "{2}", Unescaped::percent),
          new Layer('+', "%" + HEX + "{2}|\\+", Unescaped::percent),
          new Layer(
              '\\',
              "(?:\\\\u[dD][89abAB]"
                  + HEX
                  + "{2})?\\\\u"
                  + HEX
                  + "{4}|\\\\x"
                  + HEX
                  + "{2}|\\\\[^ux]",
              Unescaped::backslash),
          new Layer(
              '&',
              "&(?:amp|lt|gt|quot|apos|#[0-9]{1,6}|#[xX]" + HEX + "{1,5});",
              Unescaped::entity),
          // A quote inside a shell word, as curl commands have it.
          new Layer('\\', "'\\\\''", unused -> "'"),
          // Base64 that was wrapped into lines.
          new Layer('\n', "(?<=[A-Za-z0-9+/]{60})\\r?\\n", unused -> ""));

  private final String text;
  private final IntUnaryOperator origin;

  private Unescaped(String text, IntUnaryOperator origin) {
    this.text = text;
    this.origin = origin;
  }

  static Unescaped of(String bytes, int start, int end) {
    return new Unescaped(bytes.substring(start, end), offset -> start + offset);
  }

  String text() {
    return text;
  }

  /** Where the byte at an offset, or the end, stood before any escape was undone. */
  int origin(int offset) {
    return origin.applyAsInt(offset);
  }

  /** For each kind of escape in the text, the text without it. */
  List<Unescaped> oneLayerLess() {
    List<Unescaped> views = new ArrayList<>();
    for (Layer layer : LAYERS) {
      if (text.indexOf(layer.sign()) >= 0) {
        Matcher escape = layer.escape().matcher(text);
        if (escape.find()) {
          views.add(without(escape, layer.meaning()));
        }
      }
    }
    return views;
  }

  private Unescaped without(Matcher escape, UnaryOperator<String> meaning) {
    StringBuilder plain = new StringBuilder(text.length());
    // No escape is shorter than what it stands for.
    int[] origins = new int[text.length() + 1];
    int copied = 0;
    for (boolean found = true; ; found = escape.find()) {
      for (int end = found ? escape.start() : text.length(); copied < end; copied++) {
        origins[plain.length()] = origin(copied);
        plain.append(text.charAt(copied));
      }
      if (!found) {
        origins[plain.length()] = origin(copied);
        return new Unescaped(plain.toString(), offset -> origins[offset]);
      }
      String bytes = meaning.apply(escape.group());
      Arrays.fill(origins, plain.length(), plain.length() + bytes.length(), origin(copied));
      plain.append(bytes);
      copied = escape.end();
    }
  }

  private static String percent(String escape) {
    return escape.equals("+") ? " " : hex(escape, 1, 3);
  }

  private static String backslash(String escape) {
    char kind = escape.charAt(1);
    if (kind == 'u') {
      return Redactor.bytesOf(hex(escape, 2, 6) + (escape.length() > 6 ? hex(escape, 8, 12) : ""));
    } else if (kind == 'x') {
      return hex(escape, 2, 4);
    }
    int control = "bfnrt".indexOf(kind);
    return String.valueOf(control >= 0 ? "\b\f\n\r\t".charAt(control) : kind);
  }

  private static String entity(String escape) {
    String name = escape.substring(1, escape.length() - 1);
    if (!name.startsWith("#")) {
      int known = List.of("amp", "lt", "gt", "quot", "apos").indexOf(name);
      return String.valueOf("&<>\"'".charAt(known));
    }
    boolean decimal = Character.isDigit(name.charAt(1));
    int codePoint = Integer.parseInt(name.substring(decimal ? 1 : 2), decimal ? 10 : 16);
    return Redactor.bytesOf(Character.toString(codePoint));
  }

  private static String hex(String text, int start, int end) {
    return String.valueOf((char) HexFormat.fromHexDigits(text, start, end));
  }
}
