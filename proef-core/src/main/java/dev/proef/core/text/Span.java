package dev.proef.core.text;

/** A half-open range of UTF-16 offsets into untouched text, BOM and CRLF included. */
public record Span(int start, int end) {
  public Span {
    if (start < 0 || end < start) {
      throw new IllegalArgumentException("not a span: " + start + ".." + end);
    }
  }

  /** The empty span at an offset. */
  public static Span at(int offset) {
    return new Span(offset, offset);
  }

  public int length() {
    return end - start;
  }

  public boolean isEmpty() {
    return start == end;
  }

  /** Whether a cursor is in this span or at either edge. */
  public boolean touches(int offset) {
    return start <= offset && offset <= end;
  }

  /** Whether the character at an offset is in this span, as under a pointer. */
  public boolean covers(int offset) {
    return start <= offset && offset < end;
  }

  /** Whether two spans overlap or touch. */
  public boolean meets(Span other) {
    return start <= other.end && other.start <= end;
  }

  public boolean contains(Span other) {
    return start <= other.start && other.end <= end;
  }

  /** The smallest span that holds both. */
  public Span union(Span other) {
    return new Span(Math.min(start, other.start), Math.max(end, other.end));
  }

  public Span shift(int distance) {
    return new Span(start + distance, end + distance);
  }

  /** The characters of {@code text} that this span covers. */
  public String of(String text) {
    return text.substring(start, end);
  }
}
