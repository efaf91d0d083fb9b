package dev.proef.runner.history;

import java.io.IOException;
import java.nio.file.Path;

/** A run record or sidecar that the user asked for is missing or cannot be used. */
public final class RecordException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  RecordException(String message) {
    super(message);
  }

  RecordException(Path file, IOException cause) {
    super("cannot read " + file + ": " + reason(cause), cause);
  }

  private static String reason(IOException cause) {
    if (cause instanceof java.nio.file.NoSuchFileException) {
      return "no such file";
    }
    return cause instanceof java.nio.file.AccessDeniedException
        ? "permission denied"
        : String.valueOf(cause.getMessage());
  }
}
