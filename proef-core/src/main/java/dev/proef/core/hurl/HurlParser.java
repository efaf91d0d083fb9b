package dev.proef.core.hurl;

import dev.proef.core.text.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Reads Hurl 8 as stock hurl does, but carries on after an error. It never throws. */
public final class HurlParser {
  /** How deep a JSON body may nest. */
  public static final int MAX_JSON_DEPTH = 500;

  /** How many digits an integer may have, outside a body. */
  public static final int MAX_DIGITS = 10_000;

  /** What <code>${…}</code> means in the text. */
  public enum Mode {
    /** Nothing: the text is Hurl as it stands. */
    PLAIN,
    /**
     * Nothing, and the asserts under a {@link JsonCheck} are left out, since they only repeat it.
     */
    EMITTED,
    /** It is a {@link Hole}, which silences the errors that depend on its value. */
    HOLES
  }

  /**
   * The keywords that fit at a cursor.
   *
   * @param typed the word there, which a choice replaces; for a section, with its brackets
   */
  public record Expected(Span typed, List<HurlKeyword> keywords) {}

  private HurlParser() {}

  public static HurlFile parse(String text) {
    return parse(text, Mode.PLAIN);
  }

  public static HurlFile parse(String text, Mode mode) {
    return new FileSyntax(new HurlCursor(text, mode, -1)).read();
  }

  /**
   * The same as {@link #parse(String)}, sharing the entries above the edit with an earlier tree.
   */
  public static HurlFile edited(HurlFile earlier, String text) {
    return new FileSyntax(new HurlCursor(text, Mode.PLAIN, -1)).readAfter(earlier);
  }

  /** Reads the lines of an {@code [Asserts]} section, without its header. */
  public static Parsed<List<Assertion>> asserts(String text, Mode mode) {
    HurlCursor in = new HurlCursor(text, mode, -1);
    return in.result(assertLines(in));
  }

  /** Reads one query with its filters. */
  public static Parsed<Optional<Query.Filtered>> query(String text) {
    HurlCursor in = new HurlCursor(text, Mode.PLAIN, -1);
    StringSyntax strings = new StringSyntax(in);
    try {
      in.skipSpaces();
      Query.Filtered query =
          new CheckSyntax(in, strings, new OperandSyntax(in, strings)).filteredQuery();
      in.endLine();
      in.pos = in.after(in.pos, Character::isWhitespace);
      if (!in.atEnd()) {
        throw in.expected("a single line");
      }
      return in.result(in.errors.isEmpty() ? Optional.of(query) : Optional.empty());
    } catch (HurlCursor.Abandoned abandoned) {
      return in.result(Optional.empty());
    }
  }

  /** Reads text in which only placeholders are special: it has no quotes, escapes or comments. */
  public static Parsed<HurlString> template(String text, Mode mode) {
    HurlCursor in = new HurlCursor(text, mode, -1);
    in.pos = 0;
    return in.result(
        new HurlString(new StringSyntax(in).parts(text.length(), Slot.BARE), in.from(0)));
  }

  /** What may be typed at a cursor in a file or block. */
  public static Expected expectedInFile(String text, Mode mode, int cursor) {
    HurlCursor in = new HurlCursor(text, mode, cursor);
    new FileSyntax(in).read();
    return in.expectedAtCaret();
  }

  /** What may be typed at a cursor in bare assert lines. */
  public static Expected expectedInAsserts(String text, Mode mode, int cursor) {
    HurlCursor in = new HurlCursor(text, mode, cursor);
    assertLines(in);
    return in.expectedAtCaret();
  }

  private static List<Assertion> assertLines(HurlCursor in) {
    StringSyntax strings = new StringSyntax(in);
    OperandSyntax operands = new OperandSyntax(in, strings);
    CheckSyntax checks = new CheckSyntax(in, strings, operands);
    List<Assertion> asserts = new ArrayList<>();
    while (true) {
      int lineStart = in.pos;
      in.skipSpaces();
      if (in.peek() != '#') {
        in.offer(in.slot(lineStart, in.word()), CheckSyntax.QUERIES.all());
      }
      try {
        if (!in.atLineEnd()) {
          asserts.add(checks.assertion());
        }
        in.endLine();
      } catch (HurlCursor.Abandoned abandoned) {
        operands.skipBrokenLine();
      }
      if (in.atEnd()) {
        return List.copyOf(asserts);
      }
      in.skipBreak();
    }
  }
}
