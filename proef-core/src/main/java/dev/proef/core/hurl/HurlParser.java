package dev.proef.core.hurl;

import dev.proef.core.text.Span;
import java.util.List;
import java.util.Optional;

/** Reads Hurl 8 as stock hurl does, but carries on after an error. It never throws. */
@SuppressWarnings("DoNotCallSuggester")
public final class HurlParser {
  /** How deep a JSON body may nest. */
  public static final int MAX_JSON_DEPTH = 500;

  /** What <code>${…}</code> means in the text. */
  public enum Mode {
    /** Nothing: the text is Hurl as it stands. */
    PLAIN,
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
    throw new UnsupportedOperationException();
  }

  /** Reads the lines of an {@code [Asserts]} section, without its header. */
  public static Parsed<List<Assertion>> asserts(String text, Mode mode) {
    throw new UnsupportedOperationException();
  }

  /** Reads one query with its filters. */
  public static Parsed<Optional<Query.Filtered>> query(String text) {
    throw new UnsupportedOperationException();
  }

  /** Reads text in which only placeholders are special: it has no quotes, escapes or comments. */
  public static Parsed<HurlString> template(String text, Mode mode) {
    throw new UnsupportedOperationException();
  }

  /** What may be typed at a cursor in a file or block. */
  public static Expected expectedInFile(String text, Mode mode, int cursor) {
    throw new UnsupportedOperationException();
  }

  /** What may be typed at a cursor in bare assert lines. */
  public static Expected expectedInAsserts(String text, Mode mode, int cursor) {
    throw new UnsupportedOperationException();
  }
}
