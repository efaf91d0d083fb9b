package dev.proef.runner.http;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;

/** A Unix domain channel as a {@link Socket}, which is the only thing that TLS can be laid over. */
final class UnixSocket extends Socket {
  private final SocketChannel channel;

  UnixSocket() throws IOException {
    try {
      channel = SocketChannel.open(StandardProtocolFamily.UNIX);
    } catch (UnsupportedOperationException e) {
      throw TransportException.network("this system has no Unix sockets");
    }
  }

  void connect(Path path) throws IOException {
    channel.connect(UnixDomainSocketAddress.of(path));
  }

  @Override
  public boolean isConnected() {
    return channel.isConnected();
  }

  @Override
  public InputStream getInputStream() {
    return Channels.newInputStream(channel);
  }

  @Override
  public OutputStream getOutputStream() {
    return Channels.newOutputStream(channel);
  }

  @Override
  public int getSoTimeout() {
    return 0;
  }

  @Override
  public int getSoLinger() {
    return -1;
  }

  @Override
  public synchronized void close() throws IOException {
    channel.close();
    super.close();
  }
}
