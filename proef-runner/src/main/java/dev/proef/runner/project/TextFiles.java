package dev.proef.runner.project;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads the files that people write. */
public final class TextFiles {
  static final int MAX_BYTES = 64 << 20;

  private TextFiles() {}

  /** The text as it stands, BOM included. The message of a failure names the cause. */
  public static String read(Path file) throws IOException {
    // Reading a pipe or a device might never end.
    if (Files.exists(file) && !Files.isRegularFile(file)) {
      throw new IOException("it is not a file");
    }
    if (Files.size(file) > MAX_BYTES) {
      throw new IOException("it is larger than " + (MAX_BYTES >> 20) + " MiB, which is the limit");
    }
    byte[] bytes = Files.readAllBytes(file);
    CharBuffer text = CharBuffer.allocate(bytes.length);
    boolean malformed =
        StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes), text, true).isError();
    text.flip();
    if (malformed) {
      long line = text.chars().filter(c -> c == '\n').count() + 1;
      throw new IOException("line " + line + " is not UTF-8; save the file as UTF-8");
    }
    return text.toString();
  }
}
