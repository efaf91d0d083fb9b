package dev.proef.lsp.server.protocol;

import dev.proef.core.text.Source;
import dev.proef.core.text.Span;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;

/** Offsets to LSP's lines and UTF-16 columns, and back. What lies past the end is moved to it. */
public final class Positions {
  private Positions() {}

  /** A cursor. One inside a surrogate pair is moved to the pair's start. */
  public static int offset(Source source, Position position) {
    int offset = exact(source, position);
    String text = source.text();
    boolean inPair =
        offset > 0
            && offset < text.length()
            && Character.isSurrogatePair(text.charAt(offset - 1), text.charAt(offset));
    return inPair ? offset - 1 : offset;
  }

  /** Exact to the UTF-16 unit, since an editor may send a change to half of a pair. */
  public static Span span(Source source, Range range) {
    return Span.at(exact(source, range.getStart())).union(Span.at(exact(source, range.getEnd())));
  }

  public static Position position(Source source, int offset) {
    int line = source.line(Math.min(offset, source.text().length()));
    Span content = source.lineSpan(line);
    return new Position(line, Math.min(offset, content.end()) - content.start());
  }

  public static Range range(Source source, Span span) {
    return new Range(position(source, span.start()), position(source, span.end()));
  }

  private static int exact(Source source, Position position) {
    return source.offset(position.getLine(), position.getCharacter());
  }
}
