package dev.proef.runner.http;

import dev.proef.core.event.Exchange;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** One version of HTTP, spoken over one wire. */
interface Connection {
  Wire wire();

  /** The request as this connection will send it. */
  Exchange.Request prepare(Outgoing request);

  /** Sends what {@link #prepare} gave, and reads the whole response. */
  Incoming exchange(Url url, Exchange.Request request, PhaseTimer progress) throws IOException;

  /** After a failure: what the server is known to have done with the request. */
  Fate fate();

  /**
   * Whether another request may follow. If not, the connection is spent.
   *
   * @param resending of that request; the less it would matter, the less is checked
   */
  boolean isReusable(Resending resending);

  enum Fate {
    /** It began an answer, or said that it may have acted. */
    TAKEN,
    /** It said nothing: it had closed an idle connection, or it acted and then hung up. */
    UNANSWERED,
    /** It said that it did not act. */
    REFUSED,
    /** It asked to have the request over HTTP/1.1. */
    NEEDS_HTTP_1_1
  }

  /** A response whose body is still compressed. As in curl, interim headers and trailers count. */
  record Incoming(
      String version, int status, String reason, Exchange.Headers headers, byte[] body) {}

  /** A header as httpcore reads it, a character for each byte. It is UTF-8 where it can be. */
  static Exchange.Header header(String name, @Nullable String value) {
    String bytes = value == null ? "" : value;
    String text = new String(bytes.getBytes(StandardCharsets.ISO_8859_1), StandardCharsets.UTF_8);
    return new Exchange.Header(name, text.indexOf('\ufffd') < 0 ? text : bytes);
  }
}
