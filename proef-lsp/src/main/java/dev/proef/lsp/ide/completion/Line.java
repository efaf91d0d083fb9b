package dev.proef.lsp.ide.completion;

import dev.proef.core.text.CodePoints;
import dev.proef.core.text.Source;
import dev.proef.core.text.Span;
import dev.proef.lsp.ide.cursor.LineEnd;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The cursor's line, for what can be told without a tree.
 *
 * @param before from the first character that is not white space up to the cursor
 * @param after from the cursor to the end of the line
 */
record Line(Source source, int offset, String before, String after) {
  static Line at(Source source, int offset) {
    Span line = source.lineAt(offset);
    int start = Math.min(Math.max(line.start(), source.contentStart()), offset);
    while (start < offset && CodePoints.isSpace(source.text().charAt(start))) {
      start++;
    }
    String text = source.text();
    return new Line(
        source,
        offset,
        text.substring(start, offset),
        text.substring(offset, Math.max(offset, line.end())));
  }

  int number() {
    return source.line(offset);
  }

  boolean atEnd() {
    return after.isBlank();
  }

  int start() {
    return offset - before.length();
  }

  /** The text of another line, without the white space at its ends. */
  String trimmed(int line) {
    return source.trimmedLine(line).of(source.text());
  }

  /** The match of a pattern that ends in {@code \z}, just before the cursor. */
  Optional<Matcher> endsIn(Pattern pattern) {
    return LineEnd.matching(pattern, before, before.length());
  }

  /** The characters typed before the cursor, and the rest of that word after it. */
  Span word(int typed) {
    int rest = 0;
    while (rest < after.length()
        && (Character.isLetterOrDigit(after.charAt(rest))
            || "_-".indexOf(after.charAt(rest)) >= 0)) {
      rest++;
    }
    return new Span(offset - typed, offset + rest);
  }

  /** {@code closer}, unless that already follows a span. */
  String lacking(String closer, Span span) {
    return after
            .substring(Math.min(span.end() - offset, after.length()))
            .stripLeading()
            .startsWith(closer)
        ? ""
        : closer;
  }

  /** A span cut down to this line, and stretched to the cursor. */
  Span clamp(int start, int end) {
    return new Span(
        Math.min(Math.max(start, start()), offset),
        Math.max(Math.min(end, offset + after.length()), offset));
  }

  /** Offers a text in place of the last {@code typed} characters and the rest of their word. */
  Proposal proposal(String label, Proposal.Kind kind, int typed, String text) {
    Span word = word(typed);
    return Proposal.of(label, kind, clamp(word.start(), word.end()))
        .inserting(text)
        .filteredBy(text);
  }
}
