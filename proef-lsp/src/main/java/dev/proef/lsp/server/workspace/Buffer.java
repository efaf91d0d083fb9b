package dev.proef.lsp.server.workspace;

import dev.proef.core.text.Source;
import dev.proef.core.text.Span;
import dev.proef.core.text.TextChange;
import dev.proef.lsp.server.protocol.Positions;
import java.nio.file.Path;
import java.util.List;
import org.eclipse.lsp4j.TextDocumentContentChangeEvent;

/**
 * An open document, whose text overrides the file's.
 *
 * @param uri as the editor spells it
 * @param path as the URI spells it
 * @param real with links resolved, which is what identifies the file
 */
public record Buffer(String uri, Path path, Path real, int version, Source source) {
  public String text() {
    return source.text();
  }

  Buffer changed(int newVersion, List<TextDocumentContentChangeEvent> changes) {
    Source edited = source;
    for (TextDocumentContentChangeEvent change : changes) {
      String old = edited.text();
      Span span =
          change.getRange() == null
              ? new Span(0, old.length())
              : Positions.span(edited, change.getRange());
      edited =
          edited.edited(
              new StringBuilder(old.length() + change.getText().length())
                  .append(old)
                  .replace(span.start(), span.end(), change.getText())
                  .toString(),
              new TextChange(span.start(), span.end(), span.start() + change.getText().length()));
    }
    return new Buffer(uri, path, real, newVersion, edited);
  }
}
