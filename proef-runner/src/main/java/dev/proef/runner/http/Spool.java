package dev.proef.runner.http;

import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/**
 * Collects a body up to the size limit. A large one waits in a nameless temporary file, so that
 * many endless bodies at once cost no memory, and one that ends needs a single array.
 */
final class Spool implements Closeable {
  static final int MEMORY_BYTES = 2 << 20;

  private final ByteArrayOutputStream memory = new ByteArrayOutputStream();
  private @Nullable FileChannel file;
  private int size;

  static byte[] read(InputStream in) throws IOException {
    try (Spool spool = new Spool()) {
      byte[] buffer = new byte[8192];
      for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
        spool.write(buffer, 0, count);
      }
      return spool.toArray();
    }
  }

  void write(byte[] bytes, int offset, int length) throws IOException {
    size += length;
    if (size > Limits.BODY_BYTES) {
      throw Limits.bodyTooLarge();
    }
    if (memory.size() + length > MEMORY_BYTES) {
      spill();
    }
    memory.write(bytes, offset, length);
  }

  byte[] toArray() throws IOException {
    if (file == null) {
      return memory.toByteArray();
    }
    FileChannel all = spill();
    byte[] bytes = allocate();
    // In slices, because the channel copies through a native buffer as large as the request.
    for (int at = 0; at < size; ) {
      int count = all.read(ByteBuffer.wrap(bytes, at, Math.min(MEMORY_BYTES, size - at)), at);
      if (count < 0) {
        throw new IOException("the temporary file was cut short");
      }
      at += count;
    }
    return bytes;
  }

  @Override
  public void close() throws IOException {
    if (file != null) {
      file.close();
    }
  }

  private byte[] allocate() throws TransportException {
    try {
      return new byte[size];
    } catch (OutOfMemoryError e) {
      throw Limits.exceeded(
          "the response body of " + (size >> 20) + " MiB does not fit in the free memory");
    }
  }

  private FileChannel spill() throws IOException {
    try {
      if (file == null) {
        file =
            FileChannel.open(
                Files.createTempFile("proef-body", null),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
      }
      memory.writeTo(Channels.newOutputStream(file));
      memory.reset();
      return file;
    } catch (IOException e) {
      throw TransportException.network("cannot keep a large response in a temporary file", e);
    }
  }
}
