package dev.proef.lsp.server.protocol;

import dev.proef.core.text.Source;
import dev.proef.core.text.Span;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;

/** Offsets to LSP's lines and UTF-16 columns, and back. What lies past the end is moved to it. */
public final class Positions {
  private Positions() {}

  public static int offset(Source source, Position position) {
    return source.offset(position.getLine(), position.getCharacter());
  }

  public static Span span(Source source, Range range) {
    return Span.at(offset(source, range.getStart())).union(Span.at(offset(source, range.getEnd())));
  }

  public static Position position(Source source, int offset) {
    int line = source.line(Math.min(offset, source.text().length()));
    Span content = source.lineSpan(line);
    return new Position(line, Math.min(offset, content.end()) - content.start());
  }

  public static Range range(Source source, Span span) {
    return new Range(position(source, span.start()), position(source, span.end()));
  }
}
