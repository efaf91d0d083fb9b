package dev.proef.runner.http;

import dev.proef.core.event.Exchange;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;
import java.util.Optional;

/** The byte streams of a connection, which count, limit and pace what each exchange moves. */
final class Wire {
  private final ChannelSocket raw;
  private final InputStream source;
  private final OutputStream sink;
  private final Optional<String> ip;
  private final Optional<Exchange.Certificate> certificate;
  private final InputStream in = new Input();
  private final OutputStream out = new BufferedOutputStream(new Output(), 4096);

  private ExchangeAborter guard = new ExchangeAborter();
  private PhaseTimer progress = new PhaseTimer();
  private long bytesPerSecond;
  private long received;
  private long receiveLimit;
  private int lastWritten;
  private boolean inBody;

  /**
   * Wraps a connected socket.
   *
   * @param raw the socket under any TLS, which alone can be closed without blocking
   */
  Wire(
      ChannelSocket raw,
      Socket socket,
      Optional<String> ip,
      Optional<Exchange.Certificate> certificate)
      throws IOException {
    this.raw = raw;
    this.source = socket.getInputStream();
    this.sink = socket.getOutputStream();
    this.ip = ip;
    this.certificate = certificate;
  }

  /** Starts an exchange, of which only the headers may arrive until {@link #expectBody}. */
  void begin(ExchangeAborter newGuard, PhaseTimer newProgress, long newBytesPerSecond)
      throws IOException {
    progress = newProgress;
    progress.newRequest();
    guard = newGuard;
    bytesPerSecond = newBytesPerSecond;
    received = 0;
    lastWritten = 0;
    receiveLimit = Limits.HEAD_BYTES;
    inBody = false;
    guard.watch(raw);
  }

  void expectBody() {
    receiveLimit = Limits.WIRE_BYTES;
    inBody = true;
  }

  InputStream in() {
    return in;
  }

  OutputStream out() {
    return out;
  }

  Optional<String> ip() {
    return ip;
  }

  Optional<Exchange.Certificate> certificate() {
    return certificate;
  }

  boolean hasReceived() {
    return received > 0;
  }

  /** Whether the server has neither hung up nor said something unasked. If not, close this. */
  boolean isQuiet() {
    return raw.isQuiet();
  }

  /** Cheaper than {@link #isQuiet}, but may miss that the server has hung up. */
  boolean hasNothingUnread() {
    return raw.hasNothingUnread();
  }

  /** Tells the server that no more will come. It never blocks. */
  void stopSending() {
    raw.stopSending();
  }

  void close() {
    ExchangeAborter.discard(raw);
  }

  /** At most a tenth of a second's worth, so that a limited transfer is smooth. */
  private int slice(int length) {
    return bytesPerSecond == 0 ? length : (int) Math.min(length, Math.max(1, bytesPerSecond / 10));
  }

  private void pace(int bytes) throws TransportException {
    if (bytesPerSecond > 0) {
      guard.sleep(bytes * 1_000_000_000L / bytesPerSecond);
    }
  }

  private final class Input extends InputStream {
    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
      if (received > receiveLimit) {
        throw inBody ? Limits.bodyTooLarge() : Limits.headTooLarge();
      }
      long began = progress.now();
      try {
        int count = source.read(buffer, offset, inBody ? slice(length) : length);
        if (count > 0) {
          received += count;
          pace(inBody ? count : 0);
        }
        return count;
      } finally {
        progress.moved(began, true);
      }
    }
  }

  private final class Output extends OutputStream {
    @Override
    public void write(int b) throws IOException {
      write(new byte[] {(byte) b}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      long began = progress.now();
      try {
        for (int done = 0; done < length; ) {
          int count = slice(length - done);
          // Each write waits for the one before it, so the last is never waited for.
          pace(lastWritten);
          sink.write(bytes, offset + done, count);
          lastWritten = count;
          done += count;
        }
      } finally {
        progress.moved(began, false);
      }
    }
  }
}
