package dev.proef.runner.redact;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Bytes with some layers of escaping undone, which remember where each one came from. Like {@link
 * Redactor}, it holds bytes as a Latin-1 string.
 */
final class DecodedText {
  /**
   * One kind of escaping: its escapes, and what each stands for.
   *
   * @param sign one of {@link #signsIn}, without which a text has no such escape
   */
  private record Layer(long sign, Pattern escape, UnaryOperator<String> meaning) {
    Layer(char sign, String escape, UnaryOperator<String> meaning) {
      this(bitOf(sign), Pattern.compile(escape), meaning);
    }

    /** Finds the next escape. A loop leads the regex there, since it is far slower to search. */
    boolean find(Matcher matcher, String text, int from) {
      long wanted = sign == bitOf('+') ? sign | bitOf('%') : sign;
      for (int i = from; i < text.length(); i++) {
        if ((KINDS[text.charAt(i) & 0xff] & wanted) != 0) {
          // A quote or a carriage return may stand before the sign.
          boolean led = i > from && "'\r".indexOf(text.charAt(i - 1)) >= 0;
          if ((led && matcher.region(i - 1, text.length()).lookingAt())
              || matcher.region(i, text.length()).lookingAt()) {
            return true;
          }
        }
      }
      return false;
    }
  }

  private static final String SIGNS = "%+\\&\n";
  private static final long HEX_RUN = 1L << SIGNS.length();
  private static final long BASE64_RUN = HEX_RUN << 1;
  private static final String BASE64 = "[A-Za-z0-9+/_-]";

  private static final int SHORTEST_RUN = 24;

  private static final String HEX = "\\p{XDigit}";
  private static final List<Layer> LAYERS =
      List.of(
          new Layer('%', "%" + HEX + "{2}", DecodedText::percent),
          new Layer('+', "%" + HEX + "{2}|\\+", DecodedText::percent),
          new Layer(
              '\\',
              "(?:\\\\u[dD][89abAB]"
                  + HEX
                  + "{2})?\\\\u"
                  + HEX
                  + "{4}|\\\\x"
                  + HEX
                  + "{2}|\\\\[^ux]",
              DecodedText::backslash),
          new Layer(
              '&',
              "&(?:amp|lt|gt|quot|apos|#[0-9]{1,6}|#[xX]" + HEX + "{1,5});",
              DecodedText::entity),
          // A quote inside a shell word, as curl commands have it.
          new Layer('\\', "'\\\\''", unused -> "'"),
          // Base64 that was wrapped into lines.
          new Layer('\n', "(?<=[A-Za-z0-9+/]{60})\\r?\\n", unused -> ""));

  /** For each byte, the sign that it is and the kinds of run that it may be part of. */
  private static final long[] KINDS = kinds();

  /** An escape that was undone: where its bytes stand now, and where it stood. */
  private record Undone(int start, int end, int oldStart, int oldEnd) {
    int origin(int offset) {
      return offset >= end
          ? oldEnd + offset - end
          : oldStart + (int) ((long) (offset - start) * (oldEnd - oldStart) / (end - start));
    }
  }

  private final String text;
  private final IntUnaryOperator origin;

  /** What sets it apart from the text that it was made of, in order; all of it, for a new text. */
  private final List<Undone> changes;

  private DecodedText(String text, IntUnaryOperator origin, List<Undone> changes) {
    this.text = text;
    this.origin = origin;
    this.changes = changes;
  }

  static DecodedText of(String bytes, int start, int end) {
    Undone whole = new Undone(0, end - start, start, end);
    return new DecodedText(bytes.substring(start, end), whole::origin, List.of(whole));
  }

  /** A text with each {@code %XX} undone. */
  static String withoutPercent(String text) {
    return undone('%', Redactor.bytesOf(text));
  }

  static String withoutBackslashes(String text) {
    return undone('\\', Redactor.bytesOf(text));
  }

  static String withoutFormEncoding(String bytes) {
    return undone('+', bytes);
  }

  static String withoutEntities(String bytes) {
    return undone('&', bytes);
  }

  /** The text that some bytes stand for under the first kind of escaping that has this sign. */
  private static String undone(char sign, String bytes) {
    Layer layer = LAYERS.get(SIGNS.indexOf(sign));
    return utf8(
        layer
            .escape()
            .matcher(bytes)
            .replaceAll(it -> Matcher.quoteReplacement(layer.meaning().apply(it.group()))));
  }

  static String utf8(String bytes) {
    return new String(bytes.getBytes(StandardCharsets.ISO_8859_1), StandardCharsets.UTF_8);
  }

  String text() {
    return text;
  }

  /** Where the byte at an offset, or the end, stood before any escape was undone. */
  int origin(int offset) {
    return origin.applyAsInt(offset);
  }

  /** For each kind of escape in the text, the text without it. */
  List<DecodedText> oneLayerLess() {
    List<DecodedText> views = new ArrayList<>();
    long signs = signsIn(text);
    if (signs == 0) {
      return views;
    }
    for (Layer layer : LAYERS) {
      if ((signs & layer.sign()) != 0) {
        Matcher escape = layer.escape().matcher(text).useTransparentBounds(true);
        if (layer.find(escape, text, 0)) {
          views.add(without(escape, layer));
        }
      }
    }
    return views;
  }

  private DecodedText without(Matcher escape, Layer layer) {
    StringBuilder plain = new StringBuilder(text.length());
    List<Undone> undone = new ArrayList<>();
    int copied = 0;
    do {
      int start = plain.append(text.substring(copied, escape.start())).length();
      plain.append(layer.meaning().apply(escape.group()));
      copied = escape.end();
      undone.add(new Undone(start, plain.length(), escape.start(), copied));
    } while (layer.find(escape, text, copied));
    return new DecodedText(
        plain.append(text.substring(copied)).toString(),
        offset -> {
          Undone last = lastUpTo(offset, undone);
          return origin(last == null ? offset : last.origin(offset));
        },
        undone);
  }

  /** The last that starts at or before an offset. */
  private static @Nullable Undone lastUpTo(int offset, List<Undone> all) {
    int low = 0;
    int high = all.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (all.get(middle).start <= offset) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low == 0 ? null : all.get(low - 1);
  }

  /**
   * What each long run of hex or base64 stands for, such as a body that holds an escaped secret.
   * Each is a text of its own: in place, the noise that most runs decode to would have the whole
   * text searched under every kind of escape. A run that was already there in the text before is
   * left out.
   */
  List<DecodedText> runs() {
    List<DecodedText> runs = new ArrayList<>();
    for (int i = 0, hex = 0, base64 = 0; i <= text.length(); i++) {
      long kind = i == text.length() ? 0 : KINDS[text.charAt(i) & 0xff];
      if ((kind & HEX_RUN) == 0 && isNewRun(i - hex, i)) {
        runs.add(run(i - hex, i, it -> fromHex(it, 0)));
        runs.add(run(i - hex, i, it -> fromHex(it, 1)));
      }
      if ((kind & BASE64_RUN) == 0 && isNewRun(i - base64, i)) {
        runs.add(run(i - base64, i, DecodedText::fromBase64));
      }
      hex = (kind & HEX_RUN) == 0 ? 0 : hex + 1;
      base64 = (kind & BASE64_RUN) == 0 ? 0 : base64 + 1;
    }
    return runs;
  }

  private boolean isNewRun(int start, int end) {
    Undone near = end - start < SHORTEST_RUN ? null : lastUpTo(end, changes);
    return near != null && near.end >= start;
  }

  private DecodedText run(int start, int end, UnaryOperator<String> meaning) {
    String bytes = meaning.apply(text.substring(start, end));
    Undone whole = new Undone(0, bytes.length(), start, end);
    return new DecodedText(bytes, offset -> origin(whole.origin(offset)), List.of(whole));
  }

  /** The signs in a text. Most have none, and so are spared every regex. */
  private static long signsIn(String text) {
    long signs = 0;
    for (int i = 0; i < text.length(); i++) {
      signs |= KINDS[text.charAt(i) & 0xff];
    }
    return signs & (HEX_RUN - 1);
  }

  private static long[] kinds() {
    long[] kinds = new long[256];
    Matcher base64 = Pattern.compile(BASE64).matcher("");
    for (char c = 0; c < 128; c++) {
      kinds[c] =
          bitOf(c)
              | (HexFormat.isHexDigit(c) ? HEX_RUN : 0)
              | (base64.reset(String.valueOf(c)).matches() ? BASE64_RUN : 0);
    }
    return kinds;
  }

  private static long bitOf(char sign) {
    return SIGNS.indexOf(sign) < 0 ? 0 : 1L << SIGNS.indexOf(sign);
  }

  private static String fromHex(String run, int skipped) {
    int end = run.length() - (run.length() - skipped) % 2;
    return new String(HexFormat.of().parseHex(run, skipped, end), StandardCharsets.ISO_8859_1);
  }

  private static String fromBase64(String run) {
    // A last character on its own encodes no byte.
    String whole = run.substring(0, run.length() - (run.length() % 4 == 1 ? 1 : 0));
    byte[] bytes = Base64.getDecoder().decode(whole.replace('-', '+').replace('_', '/'));
    return new String(bytes, StandardCharsets.ISO_8859_1);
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
