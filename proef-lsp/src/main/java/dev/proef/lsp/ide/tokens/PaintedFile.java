package dev.proef.lsp.ide.tokens;

import dev.proef.core.analysis.Snapshot;
import dev.proef.core.text.Source;
import dev.proef.core.text.Span;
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

  private final Snapshot snapshot;
  private final Source source;
  private final int[] tokens;

  public PaintedFile(Symbols symbols, Source source, @Nullable PaintedFile earlier) {
    this.snapshot = symbols.snapshot();
    this.source = source;
    List<int[]> parts = new ArrayList<>();
    int done = 0;
    if (earlier != null) {
      for (KeptLines kept : KeptLines.between(earlier.snapshot, snapshot, source.id())) {
        parts.add(paint(symbols, done, kept.lines().start() + kept.distance()));
        parts.add(earlier.moved(kept, source));
        done = kept.lines().end() + kept.distance();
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

  private int[] moved(KeptLines kept, Source later) {
    int[] part =
        Arrays.copyOfRange(tokens, firstFrom(kept.lines().start()), firstFrom(kept.lines().end()));
    int lines =
        later.line(kept.lines().start() + kept.distance()) - source.line(kept.lines().start());
    for (int i = 0; i < part.length; i += FIELDS) {
      part[i] += lines;
    }
    return part;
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
