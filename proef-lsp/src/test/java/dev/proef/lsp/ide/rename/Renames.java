package dev.proef.lsp.ide.rename;

import dev.proef.core.analysis.Snapshot;
import dev.proef.core.diag.Fix;
import dev.proef.core.text.FileId;
import dev.proef.lsp.ide.Marked;
import dev.proef.lsp.ide.symbol.Symbols;
import java.util.List;
import java.util.Map;

/** Carries out renames for tests. */
public final class Renames {
  private Renames() {}

  /** Every file's text after a rename, which must be granted. */
  public static Map<FileId, String> after(Symbols symbols, FileId file, int offset, String text) {
    List<Fix.Edit> edits = Rename.to(symbols, List::of, file, offset, text);
    Snapshot snapshot = symbols.snapshot();
    return snapshot.withTexts(Marked.applied(snapshot, edits)).inputs().texts();
  }
}
