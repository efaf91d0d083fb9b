package dev.proef.runner.http;

import dev.proef.core.event.Exchange;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.net.ssl.SSLSocket;

/** Opens the connection of a route: the socket, a proxy's tunnel, then TLS. */
final class Dialer {
  /** How long the first address may stay silent, and how much longer each later try. */
  private static final int NEXT_ADDRESS_MILLIS = 2_000;

  private final Route route;
  private final ExchangeAborter guard;
  private final PhaseTimer progress;

  Dialer(Route route, ExchangeAborter guard, PhaseTimer progress) {
    this.route = route;
    this.guard = guard;
    this.progress = progress;
  }

  Connection dial() throws IOException {
    ChannelSocket raw = route.unixSocket().isPresent() ? unix(route.unixSocket().get()) : tcp();
    try {
      Socket socket = route.proxy().isPresent() ? viaProxy(raw, route.proxy().get()) : raw;
      progress.enter(PhaseTimer.Phase.CONNECT);
      Optional<String> ip = Optional.ofNullable(raw.getInetAddress()).map(Addresses::spell);
      if (route.tls().isEmpty()) {
        Wire wire = new Wire(raw, socket, ip, Optional.empty());
        // A proxy that reads the request itself is spoken to in HTTP/1.1, as curl does.
        return route.protocol() == Route.Protocol.HTTP_2_AT_ONCE && !route.isForwarded()
            ? Http2Connection.open(wire)
            : new Http1Connection(wire, route);
      }
      progress.enter(PhaseTimer.Phase.TLS);
      return handshake(raw, () -> secure(raw, socket, ip));
    } catch (IOException | RuntimeException e) {
      ExchangeAborter.discard(raw);
      throw e;
    }
  }

  private Connection secure(ChannelSocket raw, Socket socket, Optional<String> ip)
      throws IOException {
    boolean offerHttp2 =
        route.protocol() != Route.Protocol.HTTP_1_0 && route.protocol() != Route.Protocol.HTTP_1_1;
    SSLSocket secure =
        Tls.handshake(socket, route.origin(), route.tls().orElseThrow(), route.trust(), offerHttp2);
    Wire wire = new Wire(raw, secure, ip, Optional.of(Tls.certificate(secure)));
    return "h2".equals(secure.getApplicationProtocol())
        ? Http2Connection.open(wire)
        : new Http1Connection(wire, route);
  }

  private interface Handshake<T> {
    T make() throws IOException;
  }

  private <T> T handshake(ChannelSocket raw, Handshake<T> handshake) throws IOException {
    long before = guard.counted().nanos();
    try (ProcessorTurn turn = new ProcessorTurn(guard.counted())) {
      guard.check();
      raw.during(turn);
      return handshake.make();
    } finally {
      raw.during(null);
      progress.count(guard.counted().nanos() - before);
    }
  }

  /** The headers that a proxy reads and removes. */
  static List<Exchange.Header> proxyHeaders(Url proxy) {
    List<Exchange.Header> headers = new ArrayList<>();
    proxy
        .credentials()
        .ifPresent(user -> headers.add(Exchange.Header.basic("Proxy-Authorization", user)));
    headers.add(new Exchange.Header("Proxy-Connection", "Keep-Alive"));
    return headers;
  }

  private ChannelSocket unix(Path path) throws IOException {
    progress.enter(PhaseTimer.Phase.CONNECT);
    ChannelSocket socket = ChannelSocket.unix();
    try {
      guard.watch(socket);
      socket.connectTo(path, progress);
      return socket;
    } catch (IOException e) {
      ExchangeAborter.discard(socket);
      throw TransportException.network("cannot connect to the Unix socket " + path, e);
    }
  }

  private ChannelSocket tcp() throws IOException {
    progress.enter(PhaseTimer.Phase.DNS);
    List<InetAddress> addresses = new ArrayList<>(Addresses.of(route, guard, progress));
    progress.enter(PhaseTimer.Phase.CONNECT);
    IOException first = null;
    int patience = NEXT_ADDRESS_MILLIS;
    while (true) {
      InetAddress address = addresses.remove(0);
      ChannelSocket socket = ChannelSocket.tcp();
      try {
        guard.watch(socket);
        socket.connectTo(
            new InetSocketAddress(address, route.firstHop().port()),
            addresses.isEmpty() ? 0 : patience,
            progress);
        return socket;
      } catch (IOException e) {
        ExchangeAborter.discard(socket);
        if (e instanceof SocketTimeoutException && !addresses.isEmpty()) {
          // A busy server is silent too, and the other addresses may lead nowhere.
          addresses.add(address);
          patience += NEXT_ADDRESS_MILLIS;
          continue;
        }
        first = first == null ? e : first;
        if (addresses.isEmpty()) {
          String role = route.proxy().isPresent() ? "the proxy " : "";
          throw TransportException.network("cannot connect to " + role + route.firstHop(), first);
        }
      }
    }
  }

  private Socket viaProxy(ChannelSocket raw, Url proxy) throws IOException {
    Socket socket =
        proxy.secure()
            ? handshake(
                raw,
                () ->
                    Tls.handshake(raw, proxy.endpoint(), TlsOptions.DEFAULTS, route.trust(), false))
            : raw;
    if (route.isForwarded()) {
      return socket;
    }
    String destination = route.destination().toString();
    List<Exchange.Header> headers = proxyHeaders(proxy);
    headers.add(0, new Exchange.Header("Host", destination));
    Wire wire = new Wire(raw, socket, Optional.empty(), Optional.empty());
    int status = new Http1Connection(wire, route).tunnel(destination, headers, guard, progress);
    if (status / 100 != 2) {
      throw TransportException.network(
          "the proxy %s refused a tunnel to %s with status %s"
              .formatted(proxy.endpoint(), destination, status));
    }
    return socket;
  }
}
