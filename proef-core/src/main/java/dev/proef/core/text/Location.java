package dev.proef.core.text;

/** A span in a file. */
public record Location(FileId file, Span span) {
  public Location shift(int distance) {
    return new Location(file, span.shift(distance));
  }
}
