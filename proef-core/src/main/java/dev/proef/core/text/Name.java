package dev.proef.core.text;

/** A word as its author wrote it, and where. */
public record Name(String text, Span span) {
  public Name shift(int distance) {
    return new Name(text, span.shift(distance));
  }
}
