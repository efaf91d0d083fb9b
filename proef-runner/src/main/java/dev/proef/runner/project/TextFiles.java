package dev.proef.runner.project;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;

/** Reads the files that people write. */
public final class TextFiles {
  static final int MAX_BYTES = 16 << 20;

  private TextFiles() {}

  /** The text as it stands, BOM included. The message of a failure names the cause. */
  public static String read(Path file) throws IOException {
    // Reading a pipe or a device might never end.
    BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
    if (!attributes.isRegularFile()) {
      throw new IOException("it is not a file");
    }
    if (attributes.size() > MAX_BYTES) {
      throw tooLarge();
    }
    return decoded(Files.readAllBytes(file));
  }

  /** The same for all that a stream gives. */
  public static String read(InputStream in) throws IOException {
    byte[] bytes = in.readNBytes(MAX_BYTES + 1);
    if (bytes.length > MAX_BYTES) {
      throw tooLarge();
    }
    return decoded(bytes);
  }

  private static IOException tooLarge() {
    return new IOException("it is larger than " + (MAX_BYTES >> 20) + " MiB, which is the limit");
  }

  private static String decoded(byte[] bytes) throws IOException {
    String text = new String(bytes, StandardCharsets.UTF_8);
    // Bytes that are not UTF-8 have become this character, which a file may also really hold.
    if (text.indexOf('\uFFFD') >= 0) {
      requireUtf8(bytes);
    }
    return text;
  }

  private static void requireUtf8(byte[] bytes) throws IOException {
    CharBuffer text = CharBuffer.allocate(bytes.length);
    if (StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes), text, true).isError()) {
      long line = text.flip().chars().filter(c -> c == '\n').count() + 1;
      throw new IOException("line " + line + " is not UTF-8; save the file as UTF-8");
    }
  }
}
