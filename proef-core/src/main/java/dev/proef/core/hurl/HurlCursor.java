package dev.proef.core.hurl;

import dev.proef.core.diag.Spelling;
import dev.proef.core.text.CodePoints;
import dev.proef.core.text.Name;
import dev.proef.core.text.ReferenceEnd;
import dev.proef.core.text.Span;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** A position in Hurl text, with the errors and marks found so far. */
final class HurlCursor {
  /** Abandons a line whose error is already recorded, or depends on a hole. */
  static final class Abandoned extends RuntimeException {
    private static final long serialVersionUID = 1;

    Abandoned() {
      super(null, null, false, false);
    }
  }

  /** What {@link #peek} gives at the end of the text. Only {@link #atEnd} tells it from a NUL. */
  static final char END = '\0';

  final String text;
  final List<HurlError> errors = new ArrayList<>();
  final List<Placeholder> placeholders = new ArrayList<>();
  final List<HurlString> files = new ArrayList<>();
  final List<Name> captureNames = new ArrayList<>();
  final boolean emitted;
  int pos;

  private final List<Hole> holes = new ArrayList<>();
  private final List<HurlKeyword.Use> keywords = new ArrayList<>();
  private final List<Span> comments = new ArrayList<>();
  private final boolean readsHoles;
  private final BitSet holeStarts = new BitSet(0);
  private final int caret;
  private HurlParser.Expected expected;

  /** Takes a caret of -1 when nobody asks what fits there. */
  HurlCursor(String text, HurlParser.Mode mode, int caret) {
    this.text = text;
    this.caret = caret;
    this.emitted = mode == HurlParser.Mode.EMITTED;
    this.pos = text.startsWith("\uFEFF") ? 1 : 0;
    this.expected = new HurlParser.Expected(Span.at(Math.max(caret, 0)), List.of());
    this.readsHoles = mode == HurlParser.Mode.HOLES;
    int at = readsHoles ? text.indexOf("${") : -1;
    while (at >= 0) {
      boolean escaped = charAt(at - 1) == '$';
      int close = escaped ? at : ReferenceEnd.of(text, at);
      if (close < 0) {
        break;
      }
      holeStarts.set(at, !escaped);
      at = text.indexOf("${", close + 1);
    }
  }

  boolean atEnd() {
    return pos >= text.length();
  }

  char peek() {
    return charAt(pos);
  }

  char charAt(int offset) {
    return offset >= 0 && offset < text.length() ? text.charAt(offset) : END;
  }

  boolean at(String literal) {
    return text.startsWith(literal, pos);
  }

  boolean take(char c) {
    if (peek() != c) {
      return false;
    }
    pos++;
    return true;
  }

  boolean take(String literal) {
    if (!at(literal)) {
      return false;
    }
    pos += literal.length();
    return true;
  }

  Span from(int start) {
    return new Span(start, pos);
  }

  int afterSpaces(int offset) {
    int end = offset;
    while (Chars.isSpace(charAt(end))) {
      end++;
    }
    return end;
  }

  boolean skipSpaces() {
    int start = pos;
    pos = afterSpaces(pos);
    return pos > start;
  }

  boolean skipSpacesAndBreaks() {
    int start = pos;
    while (Chars.isSpaceOrBreak(peek())) {
      pos++;
    }
    return pos > start;
  }

  /** The end of the run of code points that pass a test. */
  int after(int offset, IntPredicate test) {
    int end = offset;
    while (end < text.length()) {
      int c = text.codePointAt(end);
      if (!test.test(c)) {
        break;
      }
      end += Character.charCount(c);
    }
    return end;
  }

  /** The run of ASCII letters and digits that starts here. */
  Span word() {
    int end = pos;
    while (Chars.isLetter(charAt(end)) || Chars.isDigit(charAt(end))) {
      end++;
    }
    return new Span(pos, end);
  }

  /** The run up to the next white space, for an error to underline. */
  Span token() {
    int end = pos;
    while (end < text.length() && !Chars.isSpace(charAt(end)) && !isBreak(end)) {
      end = isHole(end) ? holeEnd(end) : end + 1;
    }
    return new Span(pos, end);
  }

  /** Whether a line break, or the end of the text, is at an offset. */
  boolean isBreak(int offset) {
    char c = charAt(offset);
    return c == '\n' || offset >= text.length() || (c == '\r' && charAt(offset + 1) == '\n');
  }

  boolean atLineEnd() {
    return isBreak(pos) || peek() == '#';
  }

  /** The offset of the line break that follows an offset. */
  int lineEnd(int offset) {
    int end = text.indexOf('\n', offset);
    if (end < 0) {
      return text.length();
    }
    return end > offset && text.charAt(end - 1) == '\r' ? end - 1 : end;
  }

  void skipBreak() {
    take('\r');
    take('\n');
  }

  Span comment() {
    int start = pos;
    pos = lineEnd(pos);
    Span comment = from(start);
    comments.add(comment);
    return comment;
  }

  /** Passes spaces and a comment, and stops at the line break, which must come next. */
  void endLine() {
    skipSpaces();
    if (peek() == '#') {
      comment();
    } else if (!isBreak(pos)) {
      if (isHole(pos)) {
        throw new Abandoned();
      }
      Span rest =
          new Span(pos, Math.max(pos + 1, CodePoints.trimmed(text, pos, lineEnd(pos)).end()));
      throw fail(rest, "expected the end of the line, found " + describe(token()));
    }
  }

  /** Requires white space before what comes next. */
  void gap(String next) {
    if (!skipSpaces() && !isHole(pos)) {
      throw atLineEnd()
          ? expected(next)
          : fail(token(), "expected a space before " + describe(token()));
    }
  }

  boolean readsHoles() {
    return readsHoles;
  }

  boolean hasHoles() {
    return !holeStarts.isEmpty();
  }

  boolean isHole(int offset) {
    return holeStarts.get(offset);
  }

  /** Whether the character at an offset only escapes a reference, and will be dropped. */
  boolean escapesHole(int offset) {
    return readsHoles && text.startsWith("$${", offset);
  }

  int holeEnd(int start) {
    return ReferenceEnd.of(text, start) + 1;
  }

  boolean holeIn(Span span) {
    for (int i = span.start(); hasHoles() && i < span.end(); i++) {
      if (isHole(i)) {
        return true;
      }
    }
    return false;
  }

  Hole takeHole(Slot place) {
    Hole hole = new Hole(place, new Span(pos, holeEnd(pos)));
    holes.add(hole);
    pos = hole.span().end();
    return hole;
  }

  /** Takes a number, word or unit that a hole is part of, if one starts here. */
  boolean takeWordWithHole(Slot place) {
    if (!hasHoles() || !isHole(after(pos, Chars::isInLiteral))) {
      return false;
    }
    takeRun(Chars::isInLiteral, place);
    return true;
  }

  /** Reads the characters that pass the test, and the holes among them. */
  Span takeRun(IntPredicate test, Slot place) {
    int start = pos;
    for (pos = after(pos, test); isHole(pos); pos = after(pos, test)) {
      takeHole(place);
    }
    return from(start);
  }

  boolean atInteger() {
    return Chars.isDigit(charAt(peek() == '-' ? pos + 1 : pos));
  }

  /** Reads a decimal point and its digits, if there is one. */
  boolean takeFraction() {
    if (!take('.')) {
      return false;
    }
    if (!Chars.isDigit(peek())) {
      throw expected("a digit after the decimal point");
    }
    pos = after(pos, Chars::isDigit);
    return true;
  }

  /** Whether more than spaces and a comment is left on the line. */
  boolean lineGoesOn() {
    int next = afterSpaces(pos);
    return !isBreak(next) && charAt(next) != '#';
  }

  /** Moves past a keyword. */
  <K extends HurlKeyword> K use(K keyword, Span span) {
    keywords.add(new HurlKeyword.Use(keyword, span));
    pos = span.end();
    return keyword;
  }

  boolean caretIn(int start, int end) {
    return start <= caret && caret <= end;
  }

  /** Notes that these keywords fit in place of a span, in case the caret is there. */
  void offer(Span typed, List<? extends HurlKeyword> choices) {
    if (typed.touches(caret)) {
      List<HurlKeyword> all =
          new ArrayList<>(typed.equals(expected.typed()) ? expected.keywords() : List.of());
      choices.stream()
          .filter(choice -> !choice.superseded() && !all.contains(choice))
          .forEach(all::add);
      expected = new HurlParser.Expected(typed, List.copyOf(all));
    }
  }

  /** The place of the word that starts here, or of a caret in the spaces since {@code from}. */
  Span slot(int from, Span word) {
    return caretIn(from, word.start() - 1) ? Span.at(caret) : word;
  }

  HurlParser.Expected expectedAtCaret() {
    return expected;
  }

  void error(Span span, String message, @Nullable String replacement) {
    errors.add(new HurlError(span, message, replacement, false));
  }

  Abandoned fail(Span span, String message) {
    error(span, message, null);
    return new Abandoned();
  }

  Abandoned overLimit(Span span, String message) {
    errors.add(new HurlError(span, message, null, true));
    return new Abandoned();
  }

  /** Says what should have come here, unless a hole may supply it. */
  Abandoned expected(String what) {
    if (isHole(after(pos, Chars::isInLiteral))) {
      return new Abandoned();
    }
    Span found = peek() == '#' ? Span.at(pos) : token();
    return fail(found, "expected " + what + (found.isEmpty() ? "" : ", found " + describe(found)));
  }

  /** Reports a word that is none of these keywords, with the nearest as its repair. */
  Abandoned unknown(Span word, String what, Optional<String> meant, String otherwise) {
    if (!isHole(word.end()) && !holeIn(word)) {
      error(
          word,
          describe(word) + " is not " + what + meant.map(Spelling::didYouMean).orElse(otherwise),
          meant.orElse(null));
    }
    return new Abandoned();
  }

  /** A span's text for a message: shortened, and named if it would not show. */
  String describe(Span span) {
    int first = span.start() < text.length() ? text.codePointAt(span.start()) : ' ';
    if (first == '\r') {
      return "a carriage return without a line feed";
    }
    if (Character.isISOControl(first)
        || Character.isSpaceChar(first)
        || Character.getType(first) == Character.FORMAT) {
      return String.format(Locale.ROOT, "the invisible character U+%04X", first);
    }
    int end = Math.min(span.end(), span.start() + 40);
    if (end < span.end() && Character.isLowSurrogate(text.charAt(end))) {
      end++;
    }
    return "`" + text.substring(span.start(), end) + (end < span.end() ? "…`" : "`");
  }

  /** Moves back, forgetting the marks from there on. */
  void rewind(int offset) {
    pos = offset;
    dropFrom(placeholders, Placeholder::span);
    dropFrom(holes, Hole::span);
    dropFrom(keywords, HurlKeyword.Use::span);
    dropFrom(files, HurlString::span);
    dropFrom(captureNames, Name::span);
    dropFrom(comments, span -> span);
  }

  /** Starts further on in a text without holes, with the marks that are known up to there. */
  void skipTo(int offset, HurlMarks known) {
    placeholders.addAll(known.placeholders());
    keywords.addAll(known.keywords());
    comments.addAll(known.comments());
    rewind(offset);
  }

  private <T> void dropFrom(List<T> marks, Function<T, Span> span) {
    while (!marks.isEmpty() && span.apply(marks.get(marks.size() - 1)).start() >= pos) {
      marks.remove(marks.size() - 1);
    }
  }

  List<HurlError> sortedErrors() {
    errors.sort((a, b) -> Integer.compare(a.span().start(), b.span().start()));
    return List.copyOf(errors);
  }

  HurlMarks marks() {
    return new HurlMarks(
        List.copyOf(placeholders),
        List.copyOf(holes),
        List.copyOf(keywords),
        List.copyOf(comments));
  }

  <T> Parsed<T> result(T tree) {
    return new Parsed<>(tree, sortedErrors(), marks());
  }
}
