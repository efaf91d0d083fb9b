package dev.proef.lsp.ide.tokens;

import dev.proef.core.analysis.Snapshot;
import dev.proef.core.bind.Vocabulary;
import dev.proef.core.feature.FeatureFile;
import dev.proef.core.pack.MacroBlock;
import dev.proef.core.pack.Pack;
import dev.proef.core.text.FileId;
import dev.proef.core.text.Source;
import dev.proef.core.text.Span;
import dev.proef.core.text.TextChange;
import dev.proef.lsp.ide.symbol.ExportChange;
import java.util.ArrayList;
import java.util.List;

/** Whole lines of an earlier version whose tokens hold, and how far they have moved. */
record KeptLines(Span lines, int distance) {
  /** Those of a feature or pack, in order. */
  static List<KeptLines> between(Snapshot earlier, Snapshot later, FileId file) {
    Pack pack = later.pack(file).orElse(null);
    Pack was = earlier.pack(file).orElse(null);
    if (pack != null && was != null) {
      return ofMacros(was, pack, new ExportChange(earlier, later));
    }
    FeatureFile feature = later.feature(file).filter(KeptLines::blocksStandAlone).orElse(null);
    FeatureFile before = earlier.feature(file).filter(KeptLines::blocksStandAlone).orElse(null);
    if (feature == null
        || before == null
        || !vocabulary(earlier, file).equals(vocabulary(later, file))) {
      return List.of();
    }
    TextChange change = feature.changeSince(before);
    return List.of(
        new KeptLines(new Span(0, change.start()), 0),
        new KeptLines(
            new Span(change.oldEnd(), before.source().text().length()), change.distance()));
  }

  /** The lines of each run of shared macros, which stand alone and in order. */
  private static List<KeptLines> ofMacros(Pack before, Pack after, ExportChange change) {
    if (change.changesActors()) {
      return List.of();
    }
    boolean spared = change.spares(after.id());
    if (before.equals(after)) {
      return spared ? List.of(new KeptLines(before.source().span(), 0)) : List.of();
    }
    List<KeptLines> runs = new ArrayList<>();
    Source source = after.source();
    for (int i = 0; i + 1 < after.blocks().size(); i++) {
      MacroBlock block = after.blocks().get(i);
      MacroBlock old = after.sameIn(before, block);
      // The keys of a `with` are params only while its `use` finds a macro.
      if (old != null && (spared || change.sparesUses(block.unplaced()))) {
        int distance = block.start() - old.start();
        Span lines =
            new Span(block.start(), after.blocks().get(i + 1).start())
                .shift(-source.column(block.start()) - distance);
        KeptLines last = runs.isEmpty() ? null : runs.get(runs.size() - 1);
        if (last != null && last.distance == distance && last.lines.end() == lines.start()) {
          lines = runs.remove(runs.size() - 1).lines.union(lines);
        }
        runs.add(new KeptLines(lines, distance));
      }
    }
    return runs;
  }

  private static Vocabulary vocabulary(Snapshot snapshot, FileId feature) {
    return snapshot.vocabulary(snapshot.phaseOf(feature));
  }

  /** A placeholder in a background ties its colours to every outline, and theirs to it. */
  private static boolean blocksStandAlone(FeatureFile file) {
    return file.backgrounds().stream()
        .noneMatch(it -> it.span().of(file.source().text()).contains("<"));
  }
}
