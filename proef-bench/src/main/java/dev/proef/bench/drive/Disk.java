package dev.proef.bench.drive;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** What runs leave on the disk. */
public final class Disk {
  private Disk() {}

  /**
   * Takes a directory out of a run's sight, and waits until all that was written is on the disk. It
   * is moved and not deleted, since a file system is slow to create files just after losing many.
   */
  public static void setAside(Path directory, Path into) throws IOException, InterruptedException {
    if (Files.exists(directory)) {
      Files.move(directory, Files.createTempDirectory(into, "earlier-").resolve("output"));
    }
    Subject.time(new ProcessBuilder("sync", "-f", into.toString()), 0);
  }

  /** The blocks that a directory takes, which for many small files far exceed their bytes. */
  public static double megabytes(Path directory) throws IOException, InterruptedException {
    Process du = new ProcessBuilder("du", "-sk", directory.toString()).start();
    String answer = new String(du.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    if (du.waitFor() != 0) {
      throw new IOException("cannot tell the size of " + directory);
    }
    return Long.parseLong(answer.substring(0, answer.indexOf('\t'))) * 1024 / 1e6;
  }
}
