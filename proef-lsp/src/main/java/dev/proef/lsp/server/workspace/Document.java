package dev.proef.lsp.server.workspace;

import dev.proef.core.analysis.Snapshot;
import dev.proef.core.text.FileId;
import dev.proef.core.text.Source;
import dev.proef.core.text.Span;
import dev.proef.lsp.server.protocol.Positions;

/** A file of a project, as it stands now. */
public record Document(OpenProject project, Snapshot snapshot, Source source) {
  public FileId id() {
    return source.id();
  }

  public int offset(org.eclipse.lsp4j.Position position) {
    return Positions.offset(source, position);
  }

  public org.eclipse.lsp4j.Range range(Span span) {
    return Positions.range(source, span);
  }
}
