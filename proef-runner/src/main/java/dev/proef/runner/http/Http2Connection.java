package dev.proef.runner.http;

import dev.proef.core.event.Exchange;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.message.BasicHeader;
import org.apache.hc.core5.http2.H2Error;
import org.apache.hc.core5.http2.config.H2Param;
import org.apache.hc.core5.http2.config.H2Setting;
import org.apache.hc.core5.http2.frame.DefaultFrameFactory;
import org.apache.hc.core5.http2.frame.FrameFactory;
import org.apache.hc.core5.http2.frame.FrameFlag;
import org.apache.hc.core5.http2.frame.FrameType;
import org.apache.hc.core5.http2.frame.RawFrame;
import org.apache.hc.core5.http2.hpack.HPackDecoder;
import org.apache.hc.core5.http2.hpack.HPackEncoder;
import org.apache.hc.core5.http2.hpack.HPackException;
import org.apache.hc.core5.http2.impl.io.FrameInputBuffer;
import org.apache.hc.core5.http2.impl.io.FrameOutputBuffer;
import org.apache.hc.core5.util.ByteArrayBuffer;

/**
 * HTTP/2 with one stream at a time, on httpcore's frames and HPACK. Its ready-made requester opens
 * its own sockets on reactor threads, so it could share neither tunnels nor limits with HTTP/1.
 */
final class Http2Connection implements Connection {
  private static final byte[] PREFACE =
      "PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n".getBytes(StandardCharsets.US_ASCII);
  private static final FrameFactory FRAMES = DefaultFrameFactory.INSTANCE;
  private static final int FRAME_BYTES = 16_384;
  private static final int TABLE_BYTES = 4096;
  private static final int FIELD_OVERHEAD = 32;
  private static final int RESIZE_TABLE_TO_ZERO = 0x20;
  private static final int FIRST_WINDOW = 65_535;
  private static final int RECEIVE_WINDOW = 32 << 20;

  /** The settings that {@link #over} sends, as the upgrade's header spells them. */
  private static final String SETTINGS = "AAMAAABkAAQCAAAAAAIAAAAA";

  private static final Set<String> HTTP1_ONLY =
      Set.of("connection", "keep-alive", "proxy-connection", "transfer-encoding", "upgrade");

  private static final Pattern FIELD_NAME = Pattern.compile("[-a-z0-9!#$%&'*+.^_`|~]+");

  private final Wire wire;
  private final InputStream in;
  private final FrameInputBuffer reader = new FrameInputBuffer(FRAME_BYTES);
  private final FrameOutputBuffer writer = new FrameOutputBuffer(FRAME_BYTES);
  private final HPackEncoder encoder = new HPackEncoder(TABLE_BYTES, StandardCharsets.UTF_8);
  private final HPackDecoder decoder = new HPackDecoder(TABLE_BYTES, (Charset) null);

  private long connectionWindow = FIRST_WINDOW;
  private int initialWindow = FIRST_WINDOW;
  private int unacknowledged;
  private boolean closing;
  private OpenStream stream = new OpenStream(-1, 0);

  /** The one open stream. */
  private static final class OpenStream {
    final int id;
    final ByteArrayOutputStream block = new ByteArrayOutputStream();
    final List<Exchange.Header> headers = new ArrayList<>();
    long window;
    int unacknowledged;
    int headerBytes;
    int status;
    boolean lastBlock;
    Fate fate = Fate.UNANSWERED;
    boolean ended;

    OpenStream(int id, int window) {
      this.id = id;
      this.window = window;
    }
  }

  private Http2Connection(Wire wire, InputStream in) {
    this.wire = wire;
    this.in = in;
    decoder.setMaxListSize(Limits.HEAD_BYTES);
  }

  static Connection open(Wire wire) throws IOException {
    return over(wire, wire.in());
  }

  static Http2Connection over(Wire wire, InputStream in) throws IOException {
    Http2Connection connection = new Http2Connection(wire, in);
    wire.out().write(PREFACE);
    connection.write(
        FRAMES.createSettings(
            new H2Setting(H2Param.MAX_CONCURRENT_STREAMS, 100),
            new H2Setting(H2Param.INITIAL_WINDOW_SIZE, RECEIVE_WINDOW),
            new H2Setting(H2Param.ENABLE_PUSH, 0)));
    connection.write(FRAMES.createWindowUpdate(0, RECEIVE_WINDOW - FIRST_WINDOW));
    return connection;
  }

  static List<Exchange.Header> upgradeHeaders() {
    return List.of(
        new Exchange.Header("Connection", "Upgrade, HTTP2-Settings"),
        new Exchange.Header("Upgrade", "h2c"),
        new Exchange.Header("HTTP2-Settings", SETTINGS));
  }

  @Override
  public Wire wire() {
    return wire;
  }

  /** Keeps {@code host} among the headers, although it travels as {@code :authority}. */
  @Override
  public Exchange.Request prepare(Outgoing request) {
    List<Exchange.Header> headers = new ArrayList<>();
    for (Exchange.Header header : request.headers().all()) {
      String name = header.name().toLowerCase(Locale.ROOT);
      if (!HTTP1_ONLY.contains(name)) {
        headers.add(new Exchange.Header(name, header.value().strip()));
      }
    }
    return new Exchange.Request(
        request.method(),
        request.url().toString(),
        "HTTP/2",
        new Exchange.Headers(headers),
        request.body());
  }

  @Override
  public Incoming exchange(Url url, Exchange.Request request, PhaseTimer progress)
      throws IOException {
    stream = new OpenStream(stream.id + 2, initialWindow);
    try (Spool body = new Spool()) {
      sendHeaders(url, request);
      sendBody(request.body().bytes(), body);
      return receive(request, body, progress);
    }
  }

  /** Reads the response to the HTTP/1.1 request that asked for the upgrade. */
  Incoming receiveUpgraded(Exchange.Request request, PhaseTimer progress) throws IOException {
    stream = new OpenStream(1, initialWindow);
    try (Spool body = new Spool()) {
      return receive(request, body, progress);
    }
  }

  @Override
  public Fate fate() {
    return stream.fate;
  }

  @Override
  public boolean isReusable(Resending resending) {
    // Unread frames may include a GOAWAY, so only a request that can be repeated may risk them.
    return !closing && (resending != Resending.FORBIDDEN || wire.isQuiet());
  }

  private void sendHeaders(Url url, Exchange.Request request) throws IOException {
    List<Header> fields = new ArrayList<>();
    fields.add(new BasicHeader(":method", request.method()));
    fields.add(new BasicHeader(":path", url.target()));
    fields.add(new BasicHeader(":scheme", url.secure() ? "https" : "http"));
    fields.add(
        new BasicHeader(":authority", request.headers().first("host").orElse(url.authority())));
    for (Exchange.Header header : request.headers().all()) {
      if (!header.isNamed("host")) {
        fields.add(new BasicHeader(header.name(), header.value()));
      }
    }
    ByteArrayBuffer block = new ByteArrayBuffer(512);
    // An empty table suits any size that a server asks for. Sensitive fields never enter it.
    block.append(RESIZE_TABLE_TO_ZERO);
    for (Header field : fields) {
      encoder.encodeHeader(block, field.getName(), field.getValue(), true);
    }
    for (int at = 0; at < block.length(); at += FRAME_BYTES) {
      int length = Math.min(FRAME_BYTES, block.length() - at);
      ByteBuffer part = ByteBuffer.wrap(block.array(), at, length).slice();
      boolean last = at + length == block.length();
      write(
          at == 0
              ? FRAMES.createHeaders(stream.id, part, last, request.body().isEmpty())
              : FRAMES.createContinuation(stream.id, part, last));
    }
  }

  private void sendBody(byte[] bytes, Spool response) throws IOException {
    int at = 0;
    while (at < bytes.length && !stream.ended) {
      long window = Math.min(connectionWindow, stream.window);
      int length = (int) Math.min(window, Math.min(FRAME_BYTES, bytes.length - at));
      if (length <= 0) {
        readFrame(response);
        continue;
      }
      ByteBuffer part = ByteBuffer.wrap(bytes, at, length).slice();
      at += length;
      connectionWindow -= length;
      stream.window -= length;
      write(FRAMES.createData(stream.id, part, at == bytes.length));
    }
    // The server has answered early, and the stream is left half sent.
    closing |= at < bytes.length;
  }

  private Incoming receive(Exchange.Request request, Spool body, PhaseTimer progress)
      throws IOException {
    progress.enter(PhaseTimer.Phase.WAIT);
    while (stream.status == 0 && !stream.ended) {
      readFrame(body);
    }
    if (stream.status == 0) {
      throw malformed("a response without a status");
    }
    progress.enter(PhaseTimer.Phase.RECEIVE);
    while (!stream.ended) {
      readFrame(body);
    }
    Incoming response =
        new Incoming(
            "HTTP/2", stream.status, "", new Exchange.Headers(stream.headers), body.toArray());
    checkLength(request, response);
    return response;
  }

  /** Frames end a body, so only the declared length shows that a server has cut it short. */
  private static void checkLength(Exchange.Request request, Incoming response)
      throws TransportException {
    int size = response.body().length;
    if (request.method().equals("HEAD") || response.status() == 304) {
      if (size > 0) {
        throw malformed("a body where there can be none");
      }
      return;
    }
    for (String declared : response.headers().values("content-length")) {
      if (!declared.matches("0*" + size)) {
        throw malformed("a body of " + size + " bytes under another Content-Length");
      }
    }
  }

  private void readFrame(Spool body) throws IOException {
    wire.out().flush();
    RawFrame frame = reader.read(in);
    ByteBuffer payload =
        Objects.requireNonNullElse(frame.getPayloadContent(), ByteBuffer.allocate(0));
    // Frames of other types are extensions, which a receiver must ignore.
    if (frame.getType() > FrameType.CONTINUATION.getValue()) {
      return;
    }
    try {
      FrameType type = FrameType.valueOf(frame.getType());
      if (frame.getStreamId() == 0) {
        onConnection(type, frame, payload);
      } else if (frame.getStreamId() == stream.id) {
        onStream(type, frame, payload, body);
      }
    } catch (HPackException e) {
      throw malformed("headers that cannot be read (" + e.getMessage() + ")");
    }
  }

  private void onConnection(FrameType type, RawFrame frame, ByteBuffer payload) throws IOException {
    boolean acknowledgement = frame.isFlagSet(FrameFlag.ACK);
    switch (type) {
      case SETTINGS -> {
        if (!acknowledgement) {
          applySettings(payload);
          write(FRAMES.createSettingsAck());
        }
      }
      case PING -> {
        if (!acknowledgement) {
          write(FRAMES.createPingAck(payload.slice()));
        }
      }
      case WINDOW_UPDATE -> connectionWindow += payload.getInt() & Integer.MAX_VALUE;
      case GOAWAY -> {
        closing = true;
        int lastStream = payload.getInt() & Integer.MAX_VALUE;
        int error = payload.getInt();
        // A later GOAWAY may name an earlier stream, and then that one counts.
        stream.fate = lastStream < stream.id && stream.status == 0 ? Fate.REFUSED : Fate.TAKEN;
        if (lastStream < stream.id || error != 0) {
          throw new IOException("the server ended the HTTP/2 connection with " + name(error));
        }
      }
      default -> throw malformed("a " + type + " frame outside any stream");
    }
  }

  private void applySettings(ByteBuffer settings) {
    while (settings.hasRemaining()) {
      int key = settings.getShort();
      int value = settings.getInt();
      if (key == H2Param.INITIAL_WINDOW_SIZE.getCode()) {
        stream.window += (long) value - initialWindow;
        initialWindow = value;
      }
    }
  }

  private void onStream(FrameType type, RawFrame frame, ByteBuffer payload, Spool body)
      throws IOException, HPackException {
    switch (type) {
      case HEADERS, CONTINUATION -> onHeaders(type == FrameType.HEADERS, frame, payload);
      case DATA -> {
        if (stream.status == 0) {
          throw malformed("a response without a status");
        }
        body.write(
            payload.array(), payload.arrayOffset() + payload.position(), payload.remaining());
        stream.ended = frame.isFlagSet(FrameFlag.END_STREAM);
        acknowledge(frame.getLength());
      }
      case WINDOW_UPDATE -> stream.window += payload.getInt() & Integer.MAX_VALUE;
      case RST_STREAM -> {
        int error = payload.getInt();
        if (stream.fate == Fate.UNANSWERED && error == H2Error.REFUSED_STREAM.getCode()) {
          stream.fate = Fate.REFUSED;
        } else {
          stream.fate =
              error == H2Error.HTTP_1_1_REQUIRED.getCode() && stream.status == 0
                  ? Fate.NEEDS_HTTP_1_1
                  : Fate.TAKEN;
        }
        throw new IOException("the server reset the HTTP/2 stream with " + name(error));
      }
      case PRIORITY -> {}
      default -> throw malformed("an unexpected " + type + " frame");
    }
  }

  private void onHeaders(boolean first, RawFrame frame, ByteBuffer payload)
      throws IOException, HPackException {
    stream.fate = Fate.TAKEN;
    if (first) {
      stream.lastBlock = frame.isFlagSet(FrameFlag.END_STREAM);
      payload.position(payload.position() + (frame.isFlagSet(FrameFlag.PRIORITY) ? 5 : 0));
    }
    stream.block.write(
        payload.array(), payload.arrayOffset() + payload.position(), payload.remaining());
    if (stream.block.size() > Limits.HEAD_BYTES) {
      throw Limits.headTooLarge();
    }
    if (!frame.isFlagSet(FrameFlag.END_HEADERS)) {
      return;
    }
    List<Header> fields = decoder.decodeHeaders(ByteBuffer.wrap(stream.block.toByteArray()));
    stream.block.reset();
    stream.ended = stream.lastBlock;
    for (Header field : fields) {
      stream.headerBytes += field.getName().length() + field.getValue().length() + FIELD_OVERHEAD;
      if (stream.headerBytes > Limits.HEAD_BYTES) {
        throw Limits.headTooLarge();
      }
      if (!field.getName().equals(":status")) {
        stream.headers.add(checked(field));
      } else if (stream.status == 0 && Integer.parseInt(field.getValue()) >= 200) {
        stream.status = Integer.parseInt(field.getValue());
        wire.expectBody();
      }
    }
  }

  /** RFC 9113 8.2. Browsers and curl refuse these too, so a test must not pass on them. */
  private static Exchange.Header checked(Header field) throws TransportException {
    String name = field.getName();
    if (!FIELD_NAME.matcher(name).matches()) {
      throw malformed("a header name with a capital or a forbidden character");
    } else if (HTTP1_ONLY.contains(name)) {
      throw malformed("the header `" + name + "`, which only HTTP/1 has");
    } else if (field.getValue().chars().anyMatch(c -> c == 0 || c == '\r' || c == '\n')) {
      throw malformed("a header with a line break or a NUL character");
    }
    return Connection.header(name, field.getValue().strip());
  }

  private void acknowledge(int bytes) throws IOException {
    unacknowledged += bytes;
    stream.unacknowledged += bytes;
    if (unacknowledged > RECEIVE_WINDOW / 2) {
      write(FRAMES.createWindowUpdate(0, unacknowledged));
      unacknowledged = 0;
    }
    if (stream.unacknowledged > RECEIVE_WINDOW / 2 && !stream.ended) {
      write(FRAMES.createWindowUpdate(stream.id, stream.unacknowledged));
      stream.unacknowledged = 0;
    }
  }

  private void write(RawFrame frame) throws IOException {
    writer.write(frame, wire.out());
  }

  private static String name(int error) {
    return Objects.toString(H2Error.getByCode(error), "error " + error);
  }

  private static TransportException malformed(String what) {
    return TransportException.network("the server's HTTP/2 is malformed: it sent " + what);
  }
}
