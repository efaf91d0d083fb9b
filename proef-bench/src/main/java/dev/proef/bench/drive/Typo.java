package dev.proef.bench.drive;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** A letter that is typed into a file to break it, and deleted again, turn by turn. */
public final class Typo {
  private final Path file;
  private final String clean;
  private final int offset;
  private final int line;
  private final int column;
  private boolean present;

  /** The letter goes in front of the first occurrence of {@code anchor}. */
  public Typo(Path file, String anchor) throws IOException {
    this(file, Files.readString(file), anchor);
  }

  /** For a file whose text in the editor is not that on the disk. */
  public Typo(Path file, String text, String anchor) {
    this.file = file;
    clean = text;
    offset = clean.indexOf(anchor);
    line = (int) clean.chars().limit(offset).filter(c -> c == '\n').count();
    column = offset - clean.lastIndexOf('\n', offset) - 1;
  }

  public Path file() {
    return file;
  }

  /** From 0. */
  public int line() {
    return line;
  }

  public boolean isPresent() {
    return present;
  }

  /** Types or deletes the letter. */
  public void toggle() {
    present = !present;
  }

  String text() {
    return present ? clean.substring(0, offset) + "x" + clean.substring(offset) : clean;
  }

  /** The last toggle, as an incremental change. */
  Map<String, Object> change() {
    Map<String, Object> range =
        Map.of(
            "start", position(line, column), "end", position(line, present ? column : column + 1));
    return Map.of("range", range, "text", present ? "x" : "");
  }

  static Map<String, Object> position(int line, int column) {
    return Map.of("line", line, "character", column);
  }
}
