package dev.proef.core.lower;

import dev.proef.core.hurl.Site;
import dev.proef.core.template.Filler;
import dev.proef.core.template.Resolved;
import dev.proef.core.template.Transform;
import dev.proef.core.text.MappedText;
import dev.proef.core.text.Span;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes the values in a step's JSONPaths and XPaths. One in a string literal of the path is text,
 * and is escaped for that literal before it is for Hurl. Any other is part of the path's syntax, so
 * where the literals are is read from what has been written so far.
 */
final class PathWriter {
  private enum Language {
    JSONPATH,
    XPATH
  }

  private final LoweringContext context;
  private final MappedText.Builder out;

  /** The XPath literals, with their quotes, that a value may have cut into several. */
  private final List<Span> cut = new ArrayList<>();

  /** How much of the output has been read. The fields below say what is open there. */
  private int position;

  private @Nullable Language language;
  private char quote;
  private int literalStart;
  private boolean literalIsCut;
  private boolean afterBackslash;

  /** Whether the value at hand needed more than Hurl's own escapes. */
  private boolean escaped;

  /**
   * @param out the step's text, which its owner appends to
   */
  PathWriter(LoweringContext context, MappedText.Builder out) {
    this.context = context;
    this.out = out;
  }

  /** Whether an offset inside a quoted string is in a path. */
  static boolean isInPath(String hurl, int offset) {
    return languageAt(hurl, openingQuote(hurl, offset)) != null;
  }

  /** Whether the output, which ends inside a quoted string, ends in a path. */
  boolean isInPath() {
    String text = out.tail(out.length() - position);
    int start = position;
    pass(text);
    if (language == null) {
      int opening = openingQuote(text, text.length());
      language = languageAt(text, opening);
      position = start + opening + 1;
      pass(text.substring(opening + 1));
    }
    return language != null;
  }

  /**
   * The text to append next, once {@link #isInPath()} holds.
   *
   * @return null where a fragment's placeholder can stay
   * @throws UnwritableValue when its place cannot hold it
   */
  @Nullable MappedText write(Filler value, Site at, char after) {
    char before = quote;
    escaped = false;
    MappedText.Builder text = new MappedText.Builder();
    write(value, at, after, text);
    MappedText written = text.build();
    if (value instanceof Filler.Bound bound
        && !escaped
        && quote == before
        && BoundReads.goesOutRight(bound, at, written.text(), context)) {
      position = out.length() + bound.placeholder().length();
      return null;
    }
    return written;
  }

  private void write(Filler value, Site at, char after, MappedText.Builder text) {
    Filler unbound = value instanceof Filler.Bound bound ? bound.value() : value;
    if (quote != 0 || !(unbound instanceof Filler.Authored path)) {
      writePieces(value, quote != 0, at, after, text);
      return;
    }
    // An author's path has literals of its own, with values in them.
    List<Resolved.Part> parts = path.text().parts();
    for (int i = 0; i < parts.size(); i++) {
      char next = i + 1 == parts.size() ? after : Escapes.UNKNOWN;
      if (parts.get(i) instanceof Resolved.Spliced spliced) {
        write(spliced.value(), at, next, text);
      } else {
        writePieces(Resolved.of(parts.subList(i, i + 1)).asValue(), false, at, next, text);
      }
    }
  }

  private void writePieces(
      Filler value, boolean inLiteral, Site at, char after, MappedText.Builder text) {
    List<Piece> pieces = Pieces.at(at, value, context.hidden());
    for (int i = 0; i < pieces.size(); i++) {
      Piece piece = pieces.get(i);
      boolean isText = inLiteral && !piece.raw() && !piece.isPlainCapture();
      MappedText written =
          TextWriter.write(
              at,
              List.of(isText ? forLiteral(piece) : piece),
              context.reads(),
              (text.length() == 0 ? out : text).tail(TextWriter.REMEMBERED),
              i + 1 == pieces.size() ? after : Escapes.UNKNOWN);
      text.append(written);
      if (isText) {
        position += written.length();
      } else {
        pass(written.text());
      }
    }
  }

  private Piece forLiteral(Piece piece) {
    UnwritableValue.unless(!afterBackslash, piece, "cannot be part of an escape");
    Transform transform =
        language == Language.XPATH
            ? (quote == '"' ? Transform.XPATH_QUOTED : Transform.XPATH)
            : (quote == '"' ? Transform.JSON : Transform.JSONPATH);
    String text = piece.text().text();
    if (!piece.isVariable() && transform.apply(text).equals(text)) {
      return piece;
    }
    escaped = true;
    literalIsCut |= language == Language.XPATH;
    return piece.then(transform);
  }

  /**
   * The whole output, with {@code concat} around each XPath literal that was cut.
   *
   * @param marked spans of the output, which are moved along
   */
  MappedText finish(List<Span> marked) {
    if (literalIsCut) {
      pass(out.tail(out.length() - position));
    }
    MappedText text = out.build();
    if (cut.isEmpty()) {
      return text;
    }
    MappedText.Builder joined = new MappedText.Builder();
    int copied = 0;
    for (Span literal : cut) {
      int start = joined.append(text, copied, literal.start()).length();
      // It takes two arguments or more, and a variable may add none.
      joined.append("concat(").append(text, literal.start(), literal.end()).append(", '')");
      int added = joined.length() - start - (literal.end() - literal.start());
      marked.replaceAll(
          it -> it.start() < start ? it : new Span(it.start() + added, it.end() + added));
      copied = literal.end();
    }
    return joined.append(text, copied, text.length()).build();
  }

  /** Reads on in the path that is open, up to its end. */
  private void pass(String hurl) {
    for (int i = 0; i < hurl.length() && language != null; ) {
      int start = i;
      char c = hurl.charAt(i++);
      if (c == '"' || c == '\n') {
        language = null;
        quote = 0;
        literalIsCut = false;
        afterBackslash = false;
        break;
      } else if (c == '\\' && hurl.startsWith("u{", i) && hurl.indexOf('}', i) > 0) {
        i = hurl.indexOf('}', i) + 1;
        String digits = hurl.substring(start + "\\u{".length(), i - 1);
        c = digits.matches("0*\\p{XDigit}{2}") ? (char) Integer.parseInt(digits, 16) : ' ';
      } else if (c == '\\' && i < hurl.length()) {
        c = hurl.charAt(i++);
      }
      pass(c, position + start, position + i);
    }
    position += hurl.length();
  }

  private void pass(char c, int start, int end) {
    if (afterBackslash) {
      afterBackslash = false;
    } else if (quote == 0 && (c == '\'' || c == '"')) {
      quote = c;
      literalStart = start;
    } else if (c == quote) {
      if (literalIsCut) {
        cut.add(new Span(literalStart, end));
      }
      quote = 0;
      literalIsCut = false;
    } else {
      afterBackslash = c == '\\' && quote != 0 && language == Language.JSONPATH;
    }
  }

  /** Where the string that holds an offset starts; negative if that is before this text. */
  private static int openingQuote(String hurl, int offset) {
    int at = hurl.lastIndexOf('"', offset - 1);
    // No backslash comes before the quote that opens a string.
    while (at > 0 && hurl.charAt(at - 1) == '\\') {
      at = hurl.lastIndexOf('"', at - 1);
    }
    return at;
  }

  private static @Nullable Language languageAt(String hurl, int openingQuote) {
    int end = openingQuote;
    while (end > 0 && (hurl.charAt(end - 1) == ' ' || hurl.charAt(end - 1) == '\t')) {
      end--;
    }
    if (hurl.startsWith("jsonpath", end - "jsonpath".length())) {
      return Language.JSONPATH;
    }
    return hurl.startsWith("xpath", end - "xpath".length()) ? Language.XPATH : null;
  }
}
