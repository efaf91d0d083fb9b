package dev.proef.runner.http;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.Socket;

/** A direct socket that knows how long it has waited for its peer. */
final class TimedSocket extends Socket {
  private long waitedNanos;

  TimedSocket() {
    super(Proxy.NO_PROXY);
  }

  long waitedNanos() {
    return waitedNanos;
  }

  @Override
  public InputStream getInputStream() throws IOException {
    return new FilterInputStream(super.getInputStream()) {
      @Override
      public int read(byte[] bytes, int offset, int length) throws IOException {
        long before = System.nanoTime();
        try {
          return in.read(bytes, offset, length);
        } finally {
          waitedNanos += System.nanoTime() - before;
        }
      }
    };
  }
}
