package dev.proef.runner.report;

import java.nio.file.Files;
import java.io.IOException;
import java.util.Objects;
import java.nio.file.Path;
import java.nio.charset.StandardCharsets;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.OpenOption;

/** Writes a report where the user asked for it. */
public final class ReportFiles {
  private ReportFiles() {}

  /**
   * Writes UTF-8, creating the directories above the file.
   *
   * @throws UncheckedIOException with a message for the user
   */
  public static void write(Path file, String text, OpenOption... options) {
    try {
      Path parent = file.toAbsolutePath().getParent();
      if (parent != null && !Files.isDirectory(parent)) {
        Files.createDirectories(parent);
      }
      Files.write(file, text.getBytes(StandardCharsets.UTF_8), options);
    } catch (IOException e) {
      throw new UncheckedIOException(cannotWrite(file, e), e);
    }
  }

  static String cannotWrite(Path file, IOException cause) {
    String reason = cause.getMessage();
    if (cause instanceof AccessDeniedException) {
      reason = "permission denied";
    } else if (cause instanceof FileSystemException failure) {
      reason = Objects.requireNonNullElse(failure.getReason(), failure.getFile() + " is in the way or missing");
    }
    return "cannot write " + file + ": " + reason;
  }
}
