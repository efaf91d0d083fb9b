package dev.proef.core.text;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** Derived text that can say where each part of it was written. Slicing and splicing keep that. */
public final class MappedText {
  private static final Segment[] NO_SEGMENTS = {};

  public static final MappedText EMPTY = generated("");

  /**
   * The characters {@code [start, end)} and their origin. A copied segment maps character by
   * character, any other as a whole. Generated text has no segment.
   *
   * @param via the reference through which this text was last spliced in, if it was
   */
  public record Segment(
      int start, int end, Location origin, boolean copied, @Nullable Location via) {
    /** Where the part of this segment inside {@code [from, to)} was written. */
    public Location originOf(int from, int to) {
      if (!copied || (from <= start && to >= end)) {
        return origin;
      }
      int shift = origin.span().start() - start;
      int first = Math.min(Math.max(from, start), end);
      int last = Math.max(Math.min(to, end), first);
      return new Location(origin.file(), new Span(first + shift, last + shift));
    }
  }

  private final String text;

  /** An array, since lowering copies and walks millions of these. It never changes. */
  private final Segment[] segments;

  private MappedText(String text, Segment... segments) {
    this.text = text;
    this.segments = segments;
  }

  /** Text that stands at {@code origin} exactly so. */
  public static MappedText copied(String text, Location origin) {
    return new MappedText(text, new Segment(0, text.length(), origin, true, null));
  }

  /** Text that stands for whatever is at {@code cause}, such as an escape or an option's key. */
  public static MappedText replaced(String text, Location cause) {
    return new MappedText(text, new Segment(0, text.length(), cause, false, null));
  }

  /** Text that nobody wrote. */
  public static MappedText generated(String text) {
    return new MappedText(text, NO_SEGMENTS);
  }

  public String text() {
    return text;
  }

  public int length() {
    return text.length();
  }

  /** In order, and without overlap. An empty value keeps an empty segment. */
  public List<Segment> segments() {
    return Collections.unmodifiableList(Arrays.asList(segments));
  }

  public MappedText slice(int start, int end) {
    if (start == 0 && end == text.length()) {
      return this;
    }
    if (start == end) {
      return locate(Span.at(start)).map(origin -> replaced("", origin)).orElse(EMPTY);
    }
    return new Builder(end - start, 1).append(this, start, end).build();
  }

  public MappedText slice(Span span) {
    return slice(span.start(), span.end());
  }

  /** This text as the value of the reference at {@code site}. */
  public MappedText via(Location site) {
    Segment[] spliced = new Segment[segments.length];
    for (int i = 0; i < spliced.length; i++) {
      Segment s = segments[i];
      spliced[i] = new Segment(s.start, s.end, s.origin, s.copied, site);
    }
    return new MappedText(text, spliced);
  }

  /** The same text, had all of it been written so much further on. */
  public MappedText shift(int distance) {
    Segment[] moved = new Segment[segments.length];
    for (int i = 0; i < moved.length; i++) {
      Segment s = segments[i];
      Location via = s.via == null ? null : s.via.shift(distance);
      moved[i] = new Segment(s.start, s.end, s.origin.shift(distance), s.copied, via);
    }
    return new MappedText(text, moved);
  }

  /** The segments that share characters with a span, or that touch an empty one. */
  public List<Segment> segmentsIn(Span span) {
    int first = firstEndingAtOrAfter(span.isEmpty() ? span.start() : span.start() + 1);
    int limit = span.isEmpty() ? span.end() + 1 : span.end();
    int last = first;
    while (last < segments.length && segments[last].start < limit) {
      last++;
    }
    return Arrays.asList(Arrays.copyOfRange(segments, first, last));
  }

  /**
   * Where a span was written. One that mixes an author's text with spliced values maps to the
   * author's text and the references in it.
   */
  public Optional<Location> locate(Span span) {
    List<Segment> parts = segmentsIn(span);
    if (span.isEmpty() && parts.size() > 1) {
      parts = parts.subList(parts.size() - 1, parts.size());
    }
    boolean mixed = false;
    for (int i = 1; i < parts.size() && !mixed; i++) {
      mixed = !Objects.equals(parts.get(i).via, parts.get(0).via);
    }
    return cover(parts, span, mixed);
  }

  /** Like {@link #locate}, but a spliced value always maps to the reference that brought it. */
  public Optional<Location> locateSite(Span span) {
    return cover(segmentsIn(span), span, true);
  }

  /** Where the whole text was written. */
  public Optional<Location> location() {
    return locate(new Span(0, text.length()));
  }

  /** The offset in this text of a cursor in a file, if the text copies that place. */
  public OptionalInt offsetOf(FileId file, int cursor) {
    OptionalInt atEnd = OptionalInt.empty();
    for (Segment s : segments) {
      Span from = s.origin.span();
      if (s.copied && from.touches(cursor) && s.origin.file().equals(file)) {
        atEnd = OptionalInt.of(s.start + cursor - from.start());
        if (cursor < from.end()) {
          break;
        }
      }
    }
    return atEnd;
  }

  @Override
  public String toString() {
    return text;
  }

  private static Optional<Location> cover(List<Segment> parts, Span span, boolean bySite) {
    Location covered = null;
    for (Segment part : parts) {
      Location next =
          bySite && part.via != null ? part.via : part.originOf(span.start(), span.end());
      if (covered == null) {
        covered = next;
      } else if (covered.file().equals(next.file())) {
        covered = new Location(covered.file(), covered.span().union(next.span()));
      }
    }
    return Optional.ofNullable(covered);
  }

  private int firstEndingAtOrAfter(int offset) {
    int low = 0;
    int high = segments.length;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (segments[middle].end < offset) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /** Joins pieces, keeping each one's origin. */
  public static final class Builder {
    private final StringBuilder text;
    private final List<Segment> segments;

    public Builder() {
      this(16, 4);
    }

    /** With room for so many characters and segments. */
    public Builder(int length, int segmentCount) {
      text = new StringBuilder(length);
      segments = new ArrayList<>(segmentCount);
    }

    /** The last few characters. */
    public String tail(int most) {
      return text.substring(Math.max(0, text.length() - most));
    }

    public int length() {
      return text.length();
    }

    /** Appends text that nobody wrote. */
    public Builder append(String generated) {
      text.append(generated);
      return this;
    }

    public Builder append(MappedText piece) {
      return append(piece, null);
    }

    /** Appends a piece as the value of the reference at {@code site}, if there is one. */
    public Builder append(MappedText piece, @Nullable Location site) {
      int shift = text.length();
      for (Segment s : piece.segments) {
        Location via = site == null ? s.via : site;
        segments.add(
            shift == 0 && site == null
                ? s
                : new Segment(s.start + shift, s.end + shift, s.origin, s.copied, via));
      }
      text.append(piece.text);
      return this;
    }

    public Builder append(MappedText piece, int start, int end) {
      if (start == end) {
        return this;
      }
      int shift = text.length() - start;
      for (int i = piece.firstEndingAtOrAfter(start + 1);
          i < piece.segments.length && piece.segments[i].start < end;
          i++) {
        Segment s = piece.segments[i];
        int from = Math.max(s.start, start) + shift;
        int to = Math.min(s.end, end) + shift;
        segments.add(new Segment(from, to, s.originOf(start, end), s.copied, s.via));
      }
      text.append(piece.text.substring(start, end));
      return this;
    }

    public MappedText build() {
      return new MappedText(text.toString(), segments.toArray(NO_SEGMENTS));
    }
  }
}
