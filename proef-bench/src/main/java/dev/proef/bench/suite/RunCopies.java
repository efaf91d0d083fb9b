package dev.proef.bench.suite;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Makes a long history out of one run. */
public final class RunCopies {
  private RunCopies() {}

  /** Copies the one record in a directory, without its artifacts, until there are so many. */
  public static void fill(Path runs, int wanted) throws IOException {
    Path run =
        children(runs).stream()
            .filter(child -> Files.exists(child.resolve("events.jsonl")))
            .findFirst()
            .orElseThrow(() -> new IOException(runs + " holds no run"));
    String id = String.valueOf(run.getFileName());
    for (int n = 1; n < wanted; n++) {
      Path copy = runs.resolve(id.substring(0, id.length() - 8) + "%08x".formatted(n));
      Files.createDirectory(copy);
      for (Path file : children(run)) {
        if (Files.isRegularFile(file)) {
          Files.createLink(copy.resolve(file.getFileName()), file);
        }
      }
    }
  }

  private static List<Path> children(Path directory) throws IOException {
    try (Stream<Path> files = Files.list(directory)) {
      return files.toList();
    }
  }
}
