package dev.proef.core.text;

import java.util.Arrays;

/**
 * A file's text with its line index. Lines and columns count from 0, columns in UTF-16 units. A
 * line ends at LF, CRLF or CR, as it does in editors.
 */
public final class Source {
  private final FileId id;
  private final String text;
  private final int[] lineStarts;

  public Source(FileId id, String text) {
    this(id, text, lineStarts(text, 0, text.length(), new int[] {0}, 1));
  }

  private Source(FileId id, String text, int[] lineStarts) {
    this.id = id;
    this.text = text;
    this.lineStarts = lineStarts;
  }

  /** The same file with another text, in which only the changed lines are looked for. */
  public Source edited(String next) {
    return edited(next, TextChange.between(text, next));
  }

  /** The same, for a caller who knows what changed. */
  public Source edited(String next, TextChange change) {
    // Whether a CR ends a line depends on the character after it.
    int from = Math.max(change.start() - 1, 0);
    int[] head = lineStarts(next, from, change.newEnd(), lineStarts, line(from) + 1);
    int kept = line(change.oldEnd()) + 1;
    int[] starts = Arrays.copyOf(head, head.length + lineStarts.length - kept);
    for (int line = kept, to = head.length, by = change.distance(); to < starts.length; ) {
      starts[to++] = lineStarts[line++] + by;
    }
    return new Source(id, next, starts);
  }

  public FileId id() {
    return id;
  }

  public String text() {
    return text;
  }

  /** Where the content starts: 1 after a byte order mark, else 0. */
  public int contentStart() {
    return text.startsWith("\uFEFF") ? 1 : 0;
  }

  /** The line break that the file uses, going by its first. */
  public String lineBreak() {
    return lineStarts.length == 1 ? "\n" : text.substring(lineSpan(0).end(), lineStarts[1]);
  }

  public int lineCount() {
    return lineStarts.length;
  }

  public int line(int offset) {
    int found = Arrays.binarySearch(lineStarts, offset);
    return found >= 0 ? found : -found - 2;
  }

  public int column(int offset) {
    return offset - lineStarts[line(offset)];
  }

  /** The offset of a position; one past the end of its line or of the file is moved back. */
  public int offset(int line, int column) {
    if (line >= lineStarts.length) {
      return text.length();
    }
    Span span = lineSpan(Math.max(line, 0));
    return span.start() + Math.min(Math.max(column, 0), span.length());
  }

  /** A line without its line break. */
  public Span lineSpan(int line) {
    int start = lineStarts[line];
    int end = line + 1 < lineStarts.length ? lineStarts[line + 1] : text.length();
    while (end > start && (text.charAt(end - 1) == '\n' || text.charAt(end - 1) == '\r')) {
      end--;
    }
    return new Span(start, end);
  }

  /** The line around an offset, without its line break. */
  public Span lineAt(int offset) {
    return lineSpan(line(offset));
  }

  /** What stands before an offset on its line, without any byte order mark. */
  public String before(int offset) {
    return text.substring(
        Math.min(offset, Math.max(contentStart(), offset - column(offset))), offset);
  }

  /** A span without the white space at its ends. */
  public Span trimmed(Span span) {
    return CodePoints.trimmed(text, span.start(), span.end());
  }

  /** The line around an offset, without the white space at its ends. */
  public Span trimmedLineAt(int offset) {
    Span line = lineSpan(line(offset));
    return CodePoints.trimmed(text, Math.max(line.start(), contentStart()), line.end());
  }

  /** A line without the white space at its ends. */
  public Span trimmedLine(int line) {
    return trimmedLineAt(lineStarts[line]);
  }

  /** The white space with which the line around an offset starts. */
  public String indentAt(int offset) {
    return before(trimmedLineAt(offset).start());
  }

  /** A span cut off at the end of the line that it starts on. */
  public Span firstLineOf(Span span) {
    int lineEnd = lineSpan(line(span.start())).end();
    return new Span(span.start(), Math.max(span.start(), Math.min(span.end(), lineEnd)));
  }

  public Location at(Span span) {
    return new Location(id, span);
  }

  /** The span of all of the text. */
  public Span span() {
    return new Span(0, text.length());
  }

  /** All of the text, mapping back to this file. */
  public MappedText whole() {
    return slice(span());
  }

  /** A part of the text that maps back to this file. */
  public MappedText slice(Span span) {
    return MappedText.copied(span.of(text), at(span));
  }

  /** The first {@code count} of some known starts, then one for each line break in a range. */
  private static int[] lineStarts(String text, int from, int to, int[] known, int count) {
    int[] starts = Arrays.copyOf(known, count + 16);
    char[] chars = new char[to - from];
    text.getChars(from, to, chars, 0);
    for (int i = 0; i < chars.length; i++) {
      char c = chars[i];
      if (c <= '\r' && (c == '\n' || (c == '\r' && !text.startsWith("\n", from + i + 1)))) {
        if (count == starts.length) {
          starts = Arrays.copyOf(starts, count * 2);
        }
        starts[count++] = from + i + 1;
      }
    }
    return Arrays.copyOf(starts, count);
  }
}
