package dev.proef.lsp.ide.tokens;

import dev.proef.core.analysis.Snapshot;
import dev.proef.core.bind.Vocabulary;
import dev.proef.core.feature.FeatureFile;
import dev.proef.core.text.Source;
import dev.proef.core.text.Span;
import dev.proef.core.text.TextChange;
import dev.proef.lsp.ide.symbol.Symbols;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The tokens of one version of a file. The next version of a feature paints only what changed. */
public final class PaintedFile {
  /** A token is its line, column, length, colour, and whether it declares. */
  public static final int FIELDS = 5;

  private final Vocabulary vocabulary;
  private final @Nullable FeatureFile feature;
  private final int[] tokens;

  @SuppressWarnings("ReferenceEquality") // Snapshots share a vocabulary until a pack changes.
  public PaintedFile(Symbols symbols, Source source, @Nullable PaintedFile earlier) {
    Snapshot snapshot = symbols.snapshot();
    vocabulary = snapshot.vocabulary(snapshot.phaseOf(source.id()));
    feature = snapshot.feature(source.id()).filter(PaintedFile::blocksStandAlone).orElse(null);
    if (feature == null
        || earlier == null
        || earlier.feature == null
        || earlier.vocabulary != vocabulary) {
      tokens = fields(source, FileTokens.of(symbols, source));
      return;
    }
    Source before = earlier.feature.source();
    TextChange change = feature.changeSince(earlier.feature);
    int[] painted =
        fields(source, FileTokens.of(symbols, source, new Span(change.start(), change.newEnd())));
    int head = earlier.firstFrom(before, change.start());
    int tail = earlier.firstFrom(before, change.oldEnd());
    tokens = Arrays.copyOf(earlier.tokens, head + painted.length + earlier.tokens.length - tail);
    System.arraycopy(painted, 0, tokens, head, painted.length);
    System.arraycopy(
        earlier.tokens, tail, tokens, head + painted.length, earlier.tokens.length - tail);
    int addedLines = source.lineCount() - before.lineCount();
    for (int i = head + painted.length; i < tokens.length; i += FIELDS) {
      tokens[i] += addedLines;
    }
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

  private int firstFrom(Source source, int offset) {
    int line = offset == source.text().length() ? source.lineCount() : source.line(offset);
    int index = 0;
    while (index < tokens.length && tokens[index] < line) {
      index += FIELDS;
    }
    return index;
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
