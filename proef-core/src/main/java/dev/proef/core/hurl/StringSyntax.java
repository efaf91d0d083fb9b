package dev.proef.core.hurl;

import dev.proef.core.text.Name;
import dev.proef.core.text.Span;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the kinds of string, with their escapes and placeholders. */
final class StringSyntax {
  private static final Vocabulary<HurlFunction> FUNCTIONS = new Vocabulary<>(HurlFunction.values());

  // What may follow a backslash, besides the letters that all kinds share.
  private static final String TEXT_ESCAPES = "\\/\"#`";
  private static final String KEY_ESCAPES = "\\/#:";
  private static final String FILE_ESCAPES = "\\#; {}";
  private static final String CONTROL_ESCAPES = "bfnrt";

  private final Cursor in;

  StringSyntax(Cursor in) {
    this.in = in;
  }

  /** Unquoted text up to a comment or the end of the line, without its trailing spaces. */
  HurlString line(Slot place) {
    return line(place, in.text.length());
  }

  HurlString line(Slot place, int limit) {
    int start = in.pos;
    int end = textEnd('#', limit);
    if (in.charAt(end) == '\t' && end < limit) {
      int next = in.afterSpaces(end);
      if (next < limit
          && !in.isBreak(next)
          && in.charAt(next) != '#'
          && limit == in.text.length()) {
        throw tab(end);
      }
    }
    while (end > start && in.charAt(end - 1) == ' ') {
      end--;
    }
    return new HurlString(parts(end, place), in.from(start));
  }

  HurlString quoted() {
    if (in.peek() != '"') {
      throw in.expected("a string in double quotes");
    }
    return delimited('"', Slot.QUOTED);
  }

  HurlString delimited(char quote, Slot place) {
    int start = in.pos++;
    int end = textEnd(quote, in.text.length());
    if (in.charAt(end) != quote) {
      throw unclosed(start, end);
    }
    List<HurlString.Part> parts = parts(end, place);
    in.pos++;
    return new HurlString(parts, in.from(start));
  }

  /** Reports a string that stops at {@code end} without its closing quote. */
  Cursor.Abandoned unclosed(int start, int end) {
    if (in.charAt(end) == '\t') {
      return tab(end);
    }
    if (!in.isBreak(end)) {
      Span control = new Span(end, end + 1);
      return in.fail(control, "a string cannot hold " + in.describe(control));
    }
    return in.fail(
        new Span(start, end),
        "this string has no closing " + (in.charAt(start) == '`' ? "backtick" : "quote"));
  }

  private Cursor.Abandoned tab(int offset) {
    in.error(new Span(offset, offset + 1), "a tab in this text must be written `\\t`", "\\t");
    return new Cursor.Abandoned();
  }

  private int textEnd(char stop, int limit) {
    int end = in.pos;
    while (end < limit) {
      char c = in.text.charAt(end);
      if (c == stop || (c < ' ' && Chars.needsEscape(c))) {
        break;
      }
      if (c == '$' && in.isHole(end)) {
        end = in.holeEnd(end);
      } else {
        end += c == '\\' && !in.isBreak(end + 1) && !in.isHole(end + 1) ? 2 : 1;
      }
    }
    return Math.min(end, limit);
  }

  /**
   * Splits the text up to {@code end} at its placeholders and holes. A mistake is recorded, once,
   * and reading goes on.
   */
  List<HurlString.Part> parts(int end, Slot place) {
    Pieces pieces = new Pieces();
    boolean escapes = hasEscapes(place);
    int errors = in.errors.size();
    while (in.pos < end) {
      char c = in.text.charAt(in.pos);
      if (c == '{' && in.pos + 1 < end && in.charAt(in.pos + 1) == '{') {
        pieces.flush();
        pieces.add(loosePlaceholder(end, place));
      } else if (c == '\\' && escapes) {
        pieces.escape(TEXT_ESCAPES, end);
      } else {
        pieces.character(place, end);
      }
    }
    if (in.errors.size() > errors + 1) {
      in.errors.subList(errors + 1, in.errors.size()).clear();
    }
    return pieces.done();
  }

  private static boolean hasEscapes(Slot place) {
    return place != Slot.FENCED && place != Slot.BARE && place != Slot.JSON_STRING;
  }

  /** Text in which only holes are special. */
  HurlString raw(int end, Slot place) {
    int start = in.pos;
    Pieces pieces = new Pieces();
    while (in.pos < end) {
      pieces.character(place, end);
    }
    return new HurlString(pieces.done(), in.from(start));
  }

  /**
   * Inside text, Hurl ends a placeholder at its second closing brace and ignores whatever follows
   * the name. Gives nothing if the placeholder is broken.
   */
  HurlString.@Nullable Part loosePlaceholder(int end, Slot place) {
    int start = in.pos;
    int close = start + 2;
    int braces = 0;
    while (braces < 2 && close < end) {
      if (in.isHole(close)) {
        close = in.holeEnd(close);
      } else if (in.charAt(close) == '\\' && hasEscapes(place)) {
        int next = escapeEnd(close, TEXT_ESCAPES);
        close = next < 0 ? end : next;
      } else if (in.charAt(close++) == '}') {
        braces++;
      }
    }
    Span name = name(start, end);
    if (braces < 2 || (name.isEmpty() && !in.isHole(name.end()))) {
      brokenPlaceholder(start, name);
      in.pos = braces < 2 ? end : close;
      return null;
    }
    return placeholder(start, name, close, place);
  }

  /** A placeholder outside text, which holds a name and nothing else. */
  HurlString.Part placeholder(Slot place) {
    int start = in.pos;
    Span name = name(start, in.text.length());
    int end = placeholderEnd(start);
    if (end < 0) {
      brokenPlaceholder(start, name);
      in.pos = name.end();
      throw new Cursor.Abandoned();
    }
    return placeholder(start, name, end, place);
  }

  /** A placeholder as a value of its own. */
  Operand barePlaceholder() {
    HurlString.Part part = placeholder(Slot.BARE);
    return part instanceof Placeholder placeholder ? placeholder : new Operand.Unknown(part.span());
  }

  /** The end of a well-formed placeholder that starts at an offset, or -1. */
  int placeholderEnd(int start) {
    if (!in.text.startsWith("{{", start)) {
      return -1;
    }
    int first = in.afterSpaces(start + 2);
    int end = in.after(first, Chars::isInVariable);
    while (in.isHole(end)) {
      end = in.after(in.holeEnd(end), Chars::isInVariable);
    }
    int close = in.afterSpaces(end);
    return end > first && in.text.startsWith("}}", close) ? close + 2 : -1;
  }

  private Span name(int open, int limit) {
    int start = Math.min(in.afterSpaces(open + 2), limit);
    Span name = new Span(start, Math.min(in.after(start, Chars::isInVariable), limit));
    in.offer(name, FUNCTIONS.all());
    return name;
  }

  private HurlString.Part placeholder(int start, Span name, int end, Slot place) {
    HurlString.Part part;
    if (in.isHole(name.end())) {
      in.pos = name.end();
      in.takeHole(place);
      part = new Hole(place, new Span(start, end));
    } else {
      String text = name.of(in.text);
      HurlFunction function = FUNCTIONS.get(text);
      if (function != null) {
        in.use(function, name);
      }
      Placeholder placeholder =
          new Placeholder(new Name(text, name), function, place, new Span(start, end));
      in.placeholders.add(placeholder);
      part = placeholder;
    }
    in.pos = end;
    return part;
  }

  private void brokenPlaceholder(int start, Span name) {
    in.error(
        new Span(start, name.end()),
        name.isEmpty()
            ? "expected the name of a variable after `{{`"
            : "expected `}}` after " + in.describe(name),
        null);
  }

  /** The end of the key that starts here, which is here if there is none. */
  int keyEnd() {
    int end = in.pos;
    if (in.peek() == '[') {
      return end;
    }
    while (end < in.text.length()) {
      int c = in.text.codePointAt(end);
      int next;
      if (c == '$' && in.isHole(end)) {
        next = in.holeEnd(end);
      } else if (c == '\\') {
        next = escapeEnd(end, KEY_ESCAPES);
      } else if (c == '{') {
        next = placeholderEnd(end);
      } else {
        next = Chars.isInKey(c) ? end + Character.charCount(c) : -1;
      }
      if (next < 0) {
        break;
      }
      end = next;
    }
    return end;
  }

  HurlString key(int end) {
    int start = in.pos;
    Pieces pieces = new Pieces();
    while (in.pos < end) {
      pieces.strict(Slot.KEY, KEY_ESCAPES, end);
    }
    return new HurlString(pieces.done(), in.from(start));
  }

  /** A file's name. With a password, {@code \:} stays as written, to tell it from the separator. */
  HurlString fileName(boolean withPassword) {
    int start = in.pos;
    Pieces pieces = new Pieces();
    while (!in.atEnd() && (in.at("{{") || "#;{} \n\r".indexOf(in.peek()) < 0)) {
      if (withPassword && in.at("\\:")) {
        in.pos += 2;
      } else {
        pieces.strict(Slot.FILE_NAME, FILE_ESCAPES, in.text.length());
      }
    }
    if (in.pos == start) {
      throw in.expected("the name of a file");
    }
    if (in.charAt(start) == '[') {
      in.error(in.from(start), "a file's name cannot start with `[`; put `./` before it", null);
    }
    return new HurlString(pieces.done(), in.from(start));
  }

  /** The end of a valid escape that starts at an offset, or -1. */
  private int escapeEnd(int start, String literals) {
    char c = in.charAt(start + 1);
    if (c != 'u') {
      return literals.indexOf(c) >= 0 || CONTROL_ESCAPES.indexOf(c) >= 0 ? start + 2 : -1;
    }
    int close = in.after(start + 3, HexFormat::isHexDigit);
    boolean braced = in.charAt(start + 2) == '{' && in.charAt(close) == '}' && close > start + 3;
    return braced && codePoint(start + 3, close) >= 0 ? close + 1 : -1;
  }

  private int codePoint(int start, int end) {
    int value = 0;
    for (int i = start; i < end && value <= Character.MAX_CODE_POINT; i++) {
      value = value * 16 + HexFormat.fromHexDigit(in.charAt(i));
    }
    boolean surrogate = value >= Character.MIN_SURROGATE && value <= Character.MAX_SURROGATE;
    return surrogate || value > Character.MAX_CODE_POINT ? -1 : value;
  }

  /** Passes the rest of a broken line, noting the placeholders and holes in it. */
  void skipLine() {
    int end = in.lineEnd(in.pos);
    while (in.pos < end) {
      if (in.isHole(in.pos)) {
        in.takeHole(Slot.BARE);
        end = in.pos > end ? in.lineEnd(in.pos) : end;
      } else if (placeholderEnd(in.pos) >= 0) {
        placeholder(Slot.BARE);
        end = in.pos > end ? in.lineEnd(in.pos) : end;
      } else {
        if (in.at("{{")) {
          name(in.pos, end);
        }
        in.pos++;
      }
    }
  }

  /** Collects a string's parts. Text without escapes is copied in one piece. */
  private final class Pieces {
    private final List<HurlString.Part> parts = new ArrayList<>(3);
    private @Nullable StringBuilder decoded;
    private int textStart = in.pos;
    private int copied = in.pos;

    void character(Slot place, int end) {
      if (in.peek() != '$') {
        in.pos++;
      } else if (in.isHole(in.pos) && in.holeEnd(in.pos) <= end) {
        flush();
        add(in.takeHole(place));
      } else if (in.escapesHole(in.pos)) {
        replace(in.pos + 1, "");
      } else {
        in.pos++;
      }
    }

    void strict(Slot place, String escapes, int end) {
      if (in.peek() == '{') {
        flush();
        add(placeholder(place));
      } else if (in.peek() == '\\') {
        escape(escapes, end);
      } else {
        character(place, end);
      }
    }

    void escape(String literals, int limit) {
      int start = in.pos;
      int end = escapeEnd(start, literals);
      char c = in.charAt(start + 1);
      if (end < 0 || end > limit) {
        in.pos++;
        if (in.isHole(start + 1) || (c == 'u' && in.isHole(start + 3))) {
          return;
        }
        Span span =
            new Span(start, in.isBreak(in.pos) ? in.pos : in.text.offsetByCodePoints(in.pos, 1));
        if (c == 'u') {
          in.error(span, "expected a Unicode code point in braces, such as `\\u{e9}`", null);
        } else {
          in.error(
              span,
              in.describe(span) + " is not an escape; a backslash is written `\\\\`",
              "\\" + span.of(in.text));
        }
      } else if (c == 'u') {
        replace(end, Character.toString(codePoint(start + 3, end - 1)));
      } else {
        int control = CONTROL_ESCAPES.indexOf(c);
        replace(end, String.valueOf(control < 0 ? c : "\b\f\n\r\t".charAt(control)));
      }
    }

    private void replace(int end, String value) {
      if (decoded == null) {
        decoded = new StringBuilder();
      }
      decoded.append(in.text, copied, in.pos).append(value);
      in.pos = end;
      copied = end;
    }

    void flush() {
      if (in.pos > textStart) {
        String rest = in.text.substring(copied, in.pos);
        parts.add(new HurlString.Text(decoded == null ? rest : decoded + rest, in.from(textStart)));
      }
      decoded = null;
      textStart = in.pos;
      copied = in.pos;
    }

    void add(HurlString.@Nullable Part part) {
      if (part != null) {
        parts.add(part);
      }
      textStart = in.pos;
      copied = in.pos;
    }

    List<HurlString.Part> done() {
      flush();
      return List.copyOf(parts);
    }
  }
}
