package dev.proef.lsp.ide.tokens;

import dev.proef.core.text.CodePoints;
import dev.proef.core.text.MappedText;
import dev.proef.core.text.Source;
import dev.proef.core.text.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gives each character of some whole lines one type. Later paint covers earlier, so tokens never
 * overlap.
 */
final class TokenCanvas {
  private final Source source;
  private final Span lines;
  private final @Nullable Colour[] types;
  private final BitSet declarations = new BitSet();

  TokenCanvas(Source source, Span lines) {
    this.lines = lines;
    this.source = source;
    this.types = new Colour[lines.length()];
  }

  void paint(Span span, Colour type) {
    Arrays.fill(types, index(span.start()), index(span.end()), type);
  }

  /** Paints where a part of a derived text is written, without the indentation between lines. */
  void paint(MappedText text, Span span, Colour type) {
    for (MappedText.Segment segment : text.segmentsIn(span)) {
      if (segment.via() == null) {
        paint(segment.originOf(span.start(), span.end()).span(), type);
      }
    }
  }

  void declare(Span span) {
    declarations.set(index(span.start()), index(span.end()));
  }

  List<SemanticToken> tokens() {
    List<SemanticToken> tokens = new ArrayList<>();
    for (int line = source.line(lines.start()); line <= source.line(lines.end()); line++) {
      Span span = source.lineSpan(line);
      int last = index(span.end());
      for (int start = index(span.start()), end = start; start < last; start = end) {
        Colour type = types[start];
        boolean declared = declarations.get(start);
        while (end < last
            && types[end] == type
            && (type == null || declarations.get(end) == declared)) {
          end++;
        }
        if (type != null) {
          Span token =
              CodePoints.trimmed(source.text(), lines.start() + start, lines.start() + end);
          if (!token.isEmpty()) {
            tokens.add(new SemanticToken(token, type, declared));
          }
        }
      }
    }
    return tokens;
  }

  private int index(int offset) {
    return Math.max(0, Math.min(types.length, offset - lines.start()));
  }
}
