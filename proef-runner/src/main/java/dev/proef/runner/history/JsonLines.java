package dev.proef.runner.history;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.proef.core.json.JsonReader;
import dev.proef.runner.project.ProefException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.Consumer;

/**
 * Reads the objects on the lines of a record's file. Most lines are of no use to a given reader, so
 * they are told by their first bytes, and never decoded.
 */
final class JsonLines {
  private static final long MAX_BYTES = 256L << 20;

  private final byte[][] passedOver;

  /** Takes the events to pass over. One that is spelt in another way than ours is still read. */
  JsonLines(String... events) {
    passedOver = new byte[events.length][];
    Arrays.setAll(
        passedOver, i -> ("{\"event\":\"" + events[i] + "\",").getBytes(StandardCharsets.UTF_8));
  }

  void read(Path file, Consumer<ObjectNode> action) {
    try (InputStream in = Files.newInputStream(file)) {
      if (Files.size(file) > MAX_BYTES) {
        throw ProefException.user(file + " is larger than 256 MiB, the limit of a run record");
      }
      byte[] buffer = new byte[1 << 16];
      int kept = 0;
      for (int count; (count = in.read(buffer, kept, buffer.length - kept)) >= 0; ) {
        int end = kept + count;
        int start = 0;
        for (int at = lineEnd(buffer, kept, end); at < end; at = lineEnd(buffer, start, end)) {
          line(buffer, start, at, action);
          start = at + 1;
        }
        kept = end - start;
        if (kept == buffer.length) {
          buffer = Arrays.copyOf(buffer, 2 * kept);
        } else if (start > 0) {
          System.arraycopy(buffer, start, buffer, 0, kept);
        }
      }
      line(buffer, 0, kept, action);
    } catch (IOException e) {
      throw Runs.unreadable(file, e);
    }
  }

  private static int lineEnd(byte[] bytes, int from, int to) {
    int at = from;
    while (at < to && bytes[at] != '\n') {
      at++;
    }
    return at;
  }

  /** A kill can cut the last line in the middle of a character, so decoding never fails. */
  private void line(byte[] bytes, int from, int to, Consumer<ObjectNode> action) {
    for (byte[] start : passedOver) {
      if (Arrays.equals(bytes, from, Math.min(from + start.length, to), start, 0, start.length)) {
        return;
      }
    }
    JsonReader.object(new String(bytes, from, to - from, StandardCharsets.UTF_8)).ifPresent(action);
  }
}
