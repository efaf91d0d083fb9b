package dev.proef.core.text;

/**
 * A file by its recorded path: {@code /}-separated, and relative to the project unless it lies
 * outside. Ids order component by component, which is the order of discovery.
 */
public record FileId(String path) implements Comparable<FileId> {
  /** The last component of the path. */
  public String name() {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  /** The file that a relative path names when it is written in this one. */
  public FileId sibling(String relative) {
    return new FileId(path.substring(0, path.lastIndexOf('/') + 1) + relative);
  }

  @Override
  public int compareTo(FileId other) {
    return CodePoints.compare(path.replace('/', '\0'), other.path.replace('/', '\0'));
  }

  @Override
  public String toString() {
    return path;
  }
}
