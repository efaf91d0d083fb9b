package dev.proef.lsp.server.workspace;

import dev.proef.core.analysis.Snapshot;
import dev.proef.core.feature.FeatureFile;
import dev.proef.core.text.FileId;
import dev.proef.core.text.Source;
import dev.proef.core.text.Span;
import dev.proef.lsp.ide.symbol.Symbols;
import dev.proef.lsp.server.protocol.Positions;
import java.util.Optional;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;

/** A file of a project, as it stands now. */
public record Document(OpenProject project, Snapshot snapshot, Source source) {
  public FileId id() {
    return source.id();
  }

  public String uri() {
    return project.uri(id());
  }

  public Symbols symbols() {
    return project.symbols();
  }

  /** Its tree, if it is a feature. */
  public Optional<FeatureFile> feature() {
    return snapshot.feature(id());
  }

  public int offset(Position position) {
    return Positions.offset(source, position);
  }

  public Span span(Range range) {
    return Positions.span(source, range);
  }

  public Range range(Span span) {
    return Positions.range(source, span);
  }
}
