package dev.proef.lsp.ide.tokens;

import dev.proef.core.analysis.Snapshot;
import dev.proef.core.bind.Vocabulary;
import dev.proef.core.feature.FeatureFile;
import dev.proef.core.pack.MacroBlock;
import dev.proef.core.pack.Pack;
import dev.proef.core.text.Source;
import dev.proef.core.text.Span;
import dev.proef.core.text.TextChange;
import dev.proef.lsp.ide.symbol.ExportChange;
import dev.proef.lsp.ide.symbol.Symbols;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The tokens of one version of a file. The next version of a feature or pack paints only what
 * changed.
 */
public final class PaintedFile {
  /** A token is its line, column, length, colour, and whether it declares. */
  public static final int FIELDS = 5;

  /** Whole lines of the earlier version whose tokens hold, and how far they have moved. */
  private record Kept(Span lines, int distance) {}

  private final Snapshot snapshot;
  private final Source source;
  private final int[] tokens;

  public PaintedFile(Symbols symbols, Source source, @Nullable PaintedFile earlier) {
    this.snapshot = symbols.snapshot();
    this.source = source;
    List<int[]> parts = new ArrayList<>();
    int done = 0;
    if (earlier != null) {
      for (Kept kept : keptOf(earlier)) {
        parts.add(paint(symbols, done, kept.lines.start() + kept.distance));
        parts.add(earlier.moved(kept, source));
        done = kept.lines.end() + kept.distance;
      }
    }
    parts.add(paint(symbols, done, source.text().length()));
    IntBuffer all = IntBuffer.allocate(parts.stream().mapToInt(part -> part.length).sum());
    parts.forEach(all::put);
    tokens = all.array();
  }

  private int[] paint(Symbols symbols, int from, int to) {
    return fields(
        source, from == to ? List.of() : FileTokens.of(symbols, source, new Span(from, to)));
  }

  private int[] moved(Kept kept, Source later) {
    int[] part =
        Arrays.copyOfRange(tokens, firstFrom(kept.lines.start()), firstFrom(kept.lines.end()));
    int lines = later.line(kept.lines.start() + kept.distance) - source.line(kept.lines.start());
    for (int i = 0; i < part.length; i += FIELDS) {
      part[i] += lines;
    }
    return part;
  }

  private List<Kept> keptOf(PaintedFile earlier) {
    Pack pack = snapshot.pack(source.id()).orElse(null);
    Pack was = earlier.snapshot.pack(source.id()).orElse(null);
    if (pack != null && was != null) {
      return new ExportChange(earlier.snapshot, snapshot).changesActors()
          ? List.of()
          : keptMacros(was, pack);
    }
    FeatureFile feature = feature();
    FeatureFile before = earlier.feature();
    if (feature == null || before == null || !earlier.vocabulary().equals(vocabulary())) {
      return List.of();
    }
    TextChange change = feature.changeSince(before);
    return List.of(
        new Kept(new Span(0, change.start()), 0),
        new Kept(new Span(change.oldEnd(), before.source().text().length()), change.distance()));
  }

  /** The lines of each run of shared macros, which stand alone and in order. */
  private static List<Kept> keptMacros(Pack before, Pack after) {
    if (before.equals(after)) {
      return List.of(new Kept(before.source().span(), 0));
    }
    List<Kept> runs = new ArrayList<>();
    Source source = after.source();
    for (int i = 0; i + 1 < after.blocks().size(); i++) {
      MacroBlock block = after.blocks().get(i);
      MacroBlock old = after.sameIn(before, block);
      if (old != null) {
        int distance = block.start() - old.start();
        Span lines =
            new Span(block.start(), after.blocks().get(i + 1).start())
                .shift(-source.column(block.start()) - distance);
        Kept last = runs.isEmpty() ? null : runs.get(runs.size() - 1);
        if (last != null && last.distance == distance && last.lines.end() == lines.start()) {
          lines = runs.remove(runs.size() - 1).lines.union(lines);
        }
        runs.add(new Kept(lines, distance));
      }
    }
    return runs;
  }

  private @Nullable FeatureFile feature() {
    return snapshot.feature(source.id()).filter(PaintedFile::blocksStandAlone).orElse(null);
  }

  private Vocabulary vocabulary() {
    return snapshot.vocabulary(snapshot.phaseOf(source.id()));
  }

  /** As LSP wants them, each placed from the one before. */
  public int[] relative() {
    int[] data = tokens.clone();
    for (int i = FIELDS; i < data.length; i += FIELDS) {
      data[i] -= tokens[i - FIELDS];
      data[i + 1] -= data[i] == 0 ? tokens[i + 1 - FIELDS] : 0;
    }
    return data;
  }

  /** A placeholder in a background ties its colours to every outline, and theirs to it. */
  private static boolean blocksStandAlone(FeatureFile file) {
    return file.backgrounds().stream()
        .noneMatch(it -> it.span().of(file.source().text()).contains("<"));
  }

  private int firstFrom(int offset) {
    int line = offset == source.text().length() ? source.lineCount() : source.line(offset);
    int low = 0;
    for (int high = tokens.length / FIELDS; low < high; ) {
      int middle = (low + high) >>> 1;
      if (tokens[middle * FIELDS] < line) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low * FIELDS;
  }

  @SuppressWarnings("EnumOrdinal") // The legend lists the colours in that order.
  private static int[] fields(Source source, List<SemanticToken> tokens) {
    int[] fields = new int[tokens.size() * FIELDS];
    int next = 0;
    int line = tokens.isEmpty() ? 0 : source.line(tokens.get(0).span().start());
    for (SemanticToken token : tokens) {
      int start = token.span().start();
      while (source.lineSpan(line).end() < start) {
        line++;
      }
      fields[next++] = line;
      fields[next++] = start - source.lineSpan(line).start();
      fields[next++] = token.span().length();
      fields[next++] = token.type().ordinal();
      fields[next++] = token.declaration() ? 1 : 0;
    }
    return fields;
  }
}
