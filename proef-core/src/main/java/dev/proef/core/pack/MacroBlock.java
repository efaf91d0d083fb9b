package dev.proef.core.pack;

import dev.proef.core.reuse.Lazy;
import dev.proef.core.text.Location;
import dev.proef.core.text.Source;
import dev.proef.core.text.Span;
import dev.proef.core.yaml.Node;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A macro in one version of its pack. After an edit above it, its spans are moved only when
 * somebody asks for it.
 */
public final class MacroBlock {
  private final Macro read;
  private final int distance;
  private final @Nullable Lazy<Macro> moved;
  private final int size;

  /** One that was just read. */
  MacroBlock(Macro read) {
    this(read, 0, null, 0);
  }

  private MacroBlock(Macro read, int distance, @Nullable Lazy<Macro> moved, int size) {
    this.read = read;
    this.distance = distance;
    this.moved = moved;
    this.size = size;
  }

  public Macro macro() {
    return moved == null ? read : moved.get();
  }

  /** With the spans of the version in which it was read. */
  public Macro unplaced() {
    return read;
  }

  /** How far it has moved since then. */
  public int distance() {
    return distance;
  }

  public int start() {
    return read.span().start() + distance;
  }

  public Span span() {
    return read.span().shift(distance);
  }

  /** Where its name is declared. */
  public Location location() {
    return read.location().shift(distance);
  }

  /** Whether it was taken over from an earlier version, and so is known to stand alone. */
  boolean isKept() {
    return size > 0;
  }

  /** How many keys and values it has. */
  int size() {
    return isKept() ? size : 1 + read.pair().value().size();
  }

  /** In a later version, where its lines stand so much further on. */
  MacroBlock keptIn(Source source, int further) {
    int total = distance + further;
    if (further == 0 && isKept() && (moved == null || moved.isKnown())) {
      return this;
    }
    Node.Pair pair = read.pair();
    return new MacroBlock(
        read,
        total,
        total == 0
            ? null
            : new Lazy<>(() -> new MacroReader(source, List.of()).read(pair.shift(total))),
        size());
  }
}
