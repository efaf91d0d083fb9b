package dev.proef.runner.http;

import dev.proef.core.event.Exchange;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.ConnectionClosedException;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.HttpVersion;
import org.apache.hc.core5.http.MessageConstraintException;
import org.apache.hc.core5.http.TruncatedChunkException;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.impl.io.ChunkedInputStream;
import org.apache.hc.core5.http.impl.io.ContentLengthInputStream;
import org.apache.hc.core5.http.impl.io.DefaultHttpResponseParser;
import org.apache.hc.core5.http.impl.io.IdentityInputStream;
import org.apache.hc.core5.http.impl.io.SessionInputBufferImpl;
import org.jspecify.annotations.Nullable;

/** HTTP/1.0 and 1.1, and the upgrade from there to HTTP/2 without TLS. */
final class Http1Connection implements Connection {
  private static final Http1Config TRAILERS =
      Http1Config.custom()
          .setMaxHeaderCount(Limits.TRAILERS)
          .setMaxLineLength(Limits.LINE_BYTES)
          .build();

  /** Any number of headers, since the wire limits their size. */
  private static final Http1Config HEAD = Http1Config.copy(TRAILERS).setMaxHeaderCount(0).build();

  private final Wire wire;
  private final Route route;
  private final SessionInputBufferImpl buffer = new SessionInputBufferImpl(8192, Limits.LINE_BYTES);
  private final DefaultHttpResponseParser parser =
      new DefaultHttpResponseParser(HEAD, new RepeatedStatusParser(), null);
  private boolean keepAlive;
  private @Nullable Connection upgraded;

  Http1Connection(Wire wire, Route route) {
    this.wire = wire;
    this.route = route;
  }

  @Override
  public Wire wire() {
    return wire;
  }

  @Override
  public Exchange.Request prepare(Outgoing request) {
    return upgraded == null ? prepare(request, route) : upgraded.prepare(request);
  }

  static Exchange.Request prepare(Outgoing request, Route route) {
    List<Exchange.Header> headers = new ArrayList<>(request.headers().all());
    if (route.isForwarded()) {
      for (Exchange.Header header : Dialer.proxyHeaders(route.proxy().orElseThrow())) {
        if (request.headers().first(header.name()).isEmpty()) {
          headers.add(header.isNamed("Proxy-Authorization") ? 1 : afterAccept(headers), header);
        }
      }
    } else if (offersUpgrade(route)) {
      headers.addAll(afterAccept(headers), Http2Connection.upgradeHeaders());
    }
    return new Exchange.Request(
        request.method(),
        request.url().toString(),
        route.protocol() == Route.Protocol.HTTP_1_0 ? "HTTP/1.0" : "HTTP/1.1",
        new Exchange.Headers(headers),
        request.body());
  }

  @Override
  public Incoming exchange(Url url, Exchange.Request request, PhaseTimer progress)
      throws IOException {
    if (upgraded != null) {
      return upgraded.exchange(url, request, progress);
    }
    keepAlive = false;
    boolean sent = send(route.isForwarded() ? request.url() : url.target(), request);
    progress.enter(PhaseTimer.Phase.WAIT);
    List<Exchange.Header> lines = new ArrayList<>();
    ClassicHttpResponse response = readFinalHead(lines);
    List<Exchange.Header> own = convert(response.headerIterator());
    lines.addAll(own);
    int status = response.getCode();
    if (status == 101 && offersUpgrade(route)) {
      Http2Connection next = Http2Connection.over(wire, new IdentityInputStream(buffer, wire.in()));
      upgraded = next;
      return next.receiveUpgraded(request, progress);
    }
    Exchange.Headers headers = new Exchange.Headers(own);
    boolean old = HttpVersion.HTTP_1_0.equals(response.getVersion());
    if (!old && !HttpVersion.HTTP_1_1.equals(response.getVersion())) {
      throw TransportException.network(
          "the server answered in the unknown version " + response.getVersion());
    }
    keepAlive =
        sent
            && status != 101
            && route.protocol() != Route.Protocol.HTTP_1_0
            && !lists(headers, "Connection", "close")
            && !(route.isForwarded() && lists(headers, "Proxy-Connection", "close"))
            && (!old || lists(headers, "Connection", "keep-alive"));
    boolean bodiless =
        request.method().equals("HEAD") || status == 101 || status == 204 || status == 304;
    progress.enter(PhaseTimer.Phase.RECEIVE);
    byte[] body = bodiless ? new byte[0] : readBody(headers, lines);
    return new Incoming(
        old ? "HTTP/1.0" : "HTTP/1.1",
        status,
        Objects.requireNonNullElse(response.getReasonPhrase(), ""),
        new Exchange.Headers(lines),
        body);
  }

  /** Asks a proxy for a tunnel, and returns its status. */
  int tunnel(
      String destination, List<Exchange.Header> headers, ExchangeAborter guard, PhaseTimer progress)
      throws IOException {
    wire.begin(guard, progress, 0);
    writeHead("CONNECT " + destination + " HTTP/1.1", headers);
    wire.out().flush();
    return readFinalHead(new ArrayList<>()).getCode();
  }

  boolean isUpgraded() {
    return upgraded != null;
  }

  /** The status of an answer that comes without a request. It throws if none does. */
  int nextStatus(ExchangeAborter guard) throws IOException {
    wire.begin(guard, new PhaseTimer(), 0);
    return readFinalHead(new ArrayList<>()).getCode();
  }

  @Override
  public Fate fate() {
    if (upgraded != null) {
      return upgraded.fate();
    }
    return wire.hasReceived() ? Fate.TAKEN : Fate.UNANSWERED;
  }

  @Override
  public boolean isReusable(Resending resending) {
    return upgraded == null
        ? keepAlive
            && buffer.length() == 0
            && (resending == Resending.HARMLESS ? wire.hasNothingUnread() : wire.isQuiet())
        : upgraded.isReusable(resending);
  }

  /** Where curl puts the headers that concern the connection. */
  private static int afterAccept(List<Exchange.Header> headers) {
    return Math.max(1, headers.indexOf(new Exchange.Header("Accept", "*/*")) + 1);
  }

  private static boolean offersUpgrade(Route route) {
    return route.protocol() == Route.Protocol.HTTP_2 && route.tls().isEmpty();
  }

  /** Returns whether all of it was written. */
  private boolean send(String target, Exchange.Request request) throws TransportException {
    OutputStream out = wire.out();
    byte[] body = request.body().bytes();
    try {
      writeHead(request.method() + " " + target + " " + request.version(), request.headers().all());
      if (body.length > 0 && lists(request.headers(), "Transfer-Encoding", "chunked")) {
        out.write((Integer.toHexString(body.length) + "\r\n").getBytes(StandardCharsets.UTF_8));
        out.write(body);
        out.write("\r\n0\r\n\r\n".getBytes(StandardCharsets.UTF_8));
      } else {
        out.write(body);
      }
      out.flush();
      return true;
    } catch (TransportException e) {
      throw e;
    } catch (IOException e) {
      // A server may refuse an upload and hang up halfway. Its answer can still be read, and where
      // there is none, the read fails as well.
      return false;
    }
  }

  private void writeHead(String requestLine, List<Exchange.Header> headers) throws IOException {
    StringBuilder head = new StringBuilder(256).append(requestLine).append("\r\n");
    for (Exchange.Header header : headers) {
      head.append(header.name()).append(header.value().isEmpty() ? ":" : ": ");
      head.append(header.value()).append("\r\n");
    }
    wire.out().write(head.append("\r\n").toString().getBytes(StandardCharsets.UTF_8));
  }

  /** Adds the headers of every interim response to {@code lines}. */
  private ClassicHttpResponse readFinalHead(List<Exchange.Header> lines) throws IOException {
    try {
      while (true) {
        ClassicHttpResponse response = parser.parse(buffer, wire.in());
        if (response == null) {
          throw new ConnectionClosedException("the server closed the connection");
        }
        if (response.getCode() >= 200 || response.getCode() == 101) {
          return response;
        }
        lines.addAll(convert(response.headerIterator()));
      }
    } catch (MessageConstraintException e) {
      throw Limits.exceeded("a response header is longer than the limit of 128 KiB");
    } catch (HttpException | IllegalArgumentException e) {
      // The parser's message quotes the line, which may be long and binary.
      throw TransportException.network(
          "the server's answer is not HTTP: its status line or a header is malformed");
    }
  }

  /** Adds any trailers to {@code lines}. */
  private byte[] readBody(Exchange.Headers headers, List<Exchange.Header> lines)
      throws IOException {
    wire.expectBody();
    List<String> codings = ContentCodings.of(headers, "Transfer-Encoding");
    try {
      if (codings.remove("chunked")) {
        ChunkedInputStream chunks = new ChunkedInputStream(buffer, wire.in(), TRAILERS);
        byte[] body = Spool.read(chunks);
        lines.addAll(convert(List.of(chunks.getFooters()).iterator()));
        codings.removeIf("chunked"::equals);
        return ContentCodings.decode(codings, body);
      }
      List<String> declared = headers.values("Content-Length");
      if (declared.isEmpty() || !codings.isEmpty()) {
        keepAlive = false;
        return ContentCodings.decode(
            codings, Spool.read(new IdentityInputStream(buffer, wire.in())));
      }
      // Of several lengths the last counts, as in curl, but the connection is in doubt.
      keepAlive &= declared.size() == 1;
      int length = length(declared.get(declared.size() - 1));
      InputStream body = new ContentLengthInputStream(buffer, wire.in(), length);
      return length <= Spool.MEMORY_BYTES ? body.readNBytes(length) : Spool.read(body);
    } catch (MessageConstraintException e) {
      throw Limits.exceeded("the response's trailers exceed the limit of 100 lines of 128 KiB");
    } catch (ConnectionClosedException | TruncatedChunkException e) {
      throw TransportException.network(
          "the server closed the connection before the end of the response body");
    }
  }

  private static List<Exchange.Header> convert(Iterator<Header> headers) {
    List<Exchange.Header> converted = new ArrayList<>();
    headers.forEachRemaining(it -> converted.add(Connection.header(it.getName(), it.getValue())));
    return converted;
  }

  /** As in curl, whatever follows the number is ignored. */
  private static int length(String declared) throws TransportException {
    int start = declared.startsWith("+") ? 1 : 0;
    int end = start;
    long length = 0;
    for (;
        end < declared.length() && declared.charAt(end) >= '0' && declared.charAt(end) <= '9';
        end++) {
      length = 10 * length + declared.charAt(end) - '0';
      if (length > Limits.BODY_BYTES) {
        throw Limits.bodyTooLarge();
      }
    }
    if (end == start) {
      throw TransportException.network("the response's Content-Length is not a number");
    }
    return (int) length;
  }

  private static boolean lists(Exchange.Headers headers, String name, String token) {
    for (String value : headers.values(name)) {
      if (value.toLowerCase(Locale.ROOT).contains(token)) {
        return true;
      }
    }
    return false;
  }
}
