package dev.proef.lsp.server.workspace;

import dev.proef.core.text.FileId;
import dev.proef.core.text.Source;
import dev.proef.core.text.Span;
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
public record Buffer(String uri, Path path, Path real, int version, String text) {
  Buffer changed(int newVersion, List<TextDocumentContentChangeEvent> changes) {
    String edited = text;
    for (TextDocumentContentChangeEvent change : changes) {
      Span span =
          change.getRange() == null
              ? new Span(0, edited.length())
              : Positions.span(new Source(new FileId(uri), edited), change.getRange());
      edited = edited.substring(0, span.start()) + change.getText() + edited.substring(span.end());
    }
    return new Buffer(uri, path, real, newVersion, edited);
  }
}
