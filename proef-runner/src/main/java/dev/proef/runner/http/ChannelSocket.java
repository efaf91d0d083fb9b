package dev.proef.runner.http;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.StandardProtocolFamily;
import java.net.StandardSocketOptions;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A TCP or Unix domain channel as a {@link Socket}, which is the only thing that TLS can be laid
 * over. A plain socket cannot tell without waiting whether its peer has hung up.
 */
final class ChannelSocket extends Socket {
  /** A channel copies all that it is offered to native memory, which its thread then keeps. */
  private static final int PIECE_BYTES = 64 << 10;

  private final SocketChannel channel;

  /** The byte that {@link #isQuiet} came upon, which the next read gives. */
  private final ByteBuffer peeked = ByteBuffer.allocate(1);

  private @Nullable InetAddress address;
  private @Nullable ProcessorTurn turn;

  private ChannelSocket(SocketChannel channel) {
    super(Proxy.NO_PROXY);
    this.channel = channel;
  }

  static ChannelSocket tcp() throws IOException {
    return new ChannelSocket(SocketChannel.open());
  }

  static ChannelSocket unix() throws IOException {
    try {
      return new ChannelSocket(SocketChannel.open(StandardProtocolFamily.UNIX));
    } catch (UnsupportedOperationException e) {
      throw TransportException.network("this system has no Unix sockets");
    }
  }

  /** Zero waits without end. */
  void connectTo(InetSocketAddress peer, int timeoutMillis, PhaseTimer progress)
      throws IOException {
    channel.setOption(StandardSocketOptions.TCP_NODELAY, true);
    Socket socket = channel.socket();
    long began = progress.now();
    try {
      socket.connect(peer, timeoutMillis);
    } finally {
      progress.count(progress.now() - began);
    }
    address = peer.getAddress();
  }

  void connectTo(Path path, PhaseTimer progress) throws IOException {
    UnixDomainSocketAddress peer = UnixDomainSocketAddress.of(path);
    long began = progress.now();
    try {
      channel.connect(peer);
    } finally {
      progress.count(progress.now() - began);
    }
  }

  /** Names the turn to give up while waiting for the peer; null once the handshake is over. */
  void during(@Nullable ProcessorTurn handshake) {
    turn = handshake;
  }

  /** Whether the peer has neither sent more nor hung up. */
  boolean isQuiet() {
    try {
      channel.configureBlocking(false);
      int count = channel.read(peeked);
      channel.configureBlocking(true);
      return count == 0 && peeked.position() == 0;
    } catch (IOException e) {
      return false;
    }
  }

  /** One system call, where {@link #isQuiet} takes five. Only a TCP socket can be asked so. */
  boolean hasNothingUnread() {
    try {
      return address == null ? isQuiet() : channel.socket().getInputStream().available() == 0;
    } catch (IOException e) {
      return false;
    }
  }

  void stopSending() {
    try {
      channel.shutdownOutput();
    } catch (IOException gone) {
      // The next read fails as well.
    }
  }

  @Override
  public InputStream getInputStream() {
    return new InputStream() {
      @Override
      public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
      }

      @Override
      public int read(byte[] bytes, int offset, int length) throws IOException {
        if (peeked.position() > 0 && length > 0) {
          bytes[offset] = peeked.clear().get(0);
          return 1;
        }
        ByteBuffer room = ByteBuffer.wrap(bytes, offset, Math.min(length, PIECE_BYTES));
        return turn == null ? channel.read(room) : turn.giveUpFor(() -> channel.read(room));
      }
    };
  }

  @Override
  public OutputStream getOutputStream() {
    return new OutputStream() {
      @Override
      public void write(int b) throws IOException {
        write(new byte[] {(byte) b}, 0, 1);
      }

      @Override
      public void write(byte[] bytes, int offset, int length) throws IOException {
        for (int done = 0; done < length; ) {
          ByteBuffer piece =
              ByteBuffer.wrap(bytes, offset + done, Math.min(length - done, PIECE_BYTES));
          done += turn == null ? channel.write(piece) : turn.giveUpFor(() -> channel.write(piece));
        }
      }
    };
  }

  @Override
  public @Nullable InetAddress getInetAddress() {
    return address;
  }

  @Override
  public boolean isConnected() {
    return channel.isConnected();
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
