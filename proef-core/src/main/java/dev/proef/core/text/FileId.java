package dev.proef.core.text;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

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

  /** The same file without {@code .}, and with {@code ..} at the start only. */
  public FileId normal() {
    Deque<String> parts = new ArrayDeque<>();
    for (String part : path.split("/", -1)) {
      if (part.equals("..") && !parts.isEmpty() && !List.of("", "..").contains(parts.getLast())) {
        parts.removeLast();
      } else if (!part.equals(".") && (!part.isEmpty() || parts.isEmpty())) {
        parts.add(part);
      }
    }
    return new FileId(String.join("/", parts));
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
