package dev.proef.core.template;

import dev.proef.core.text.MappedText;
import dev.proef.core.text.Span;

/**
 * Copies a text from start to end, with changes on the way. Each change opens a gap, no earlier
 * than the one before, and gives the builder to which what belongs there is appended.
 */
public final class TextRewriter {
  private final MappedText text;
  private final MappedText.Builder out = new MappedText.Builder();
  private int copied;
  private boolean changed;

  public TextRewriter(MappedText text) {
    this.text = text;
  }

  public MappedText.Builder insertAt(int offset) {
    return replace(Span.at(offset));
  }

  /** Inserts after the line that holds an offset, which must end in a line break. */
  public MappedText.Builder insertBelow(int offset) {
    return insertAt(text.text().indexOf('\n', offset) + 1);
  }

  public MappedText.Builder replace(Span span) {
    out.append(text, copied, span.start());
    copied = span.end();
    changed = true;
    return out;
  }

  public boolean changed() {
    return changed;
  }

  /** The whole result. Ask only once. */
  public MappedText finish() {
    return changed ? out.append(text, copied, text.length()).build() : text;
  }
}
