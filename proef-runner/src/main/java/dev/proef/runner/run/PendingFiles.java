package dev.proef.runner.run;

import dev.proef.runner.project.ProefException;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An artifact's files on their way to the disk. The first thread to need them there writes them.
 */
final class PendingFiles {
  private final ArtifactFiles target;
  private Map<String, String> unwritten;
  private @Nullable String failure;

  /**
   * @param texts by the names of their files
   */
  PendingFiles(Map<String, String> texts, ArtifactFiles target) {
    this.unwritten = texts;
    this.target = target;
  }

  /** Writes the files unless that has been tried, and gives the reason if they are not there. */
  synchronized Optional<String> write() {
    try {
      target.write(unwritten);
    } catch (IOException e) {
      failure = ProefException.cannot("write artifacts to", target.directory(), e).getMessage();
    } catch (RuntimeException | OutOfMemoryError e) {
      // The thread that delivers the events must go on.
      failure = "cannot write artifacts to " + target.directory() + ": " + e;
    }
    unwritten = Map.of();
    return Optional.ofNullable(failure);
  }

  /** How many characters are yet to be written. */
  synchronized int length() {
    int length = 0;
    for (String text : unwritten.values()) {
      length += text.length();
    }
    return length;
  }
}
