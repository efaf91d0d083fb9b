package dev.proef.core.event;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One request as it was sent, and what came back. A redirect or an authentication challenge is an
 * exchange of its own.
 *
 * @param response empty when no complete response arrived
 */
public record Exchange(Request request, Optional<Response> response, Timings timings) {

  /**
   * The same exchange with every text and every body rewritten, which is how secrets are masked.
   * The compressed form of the response is dropped, since nothing can be masked inside it.
   *
   * @param bytes must leave its argument as it is, and may return it
   */
  public Exchange redact(UnaryOperator<String> text, UnaryOperator<byte[]> bytes) {
    return new Exchange(
        request.redact(text, bytes), response.map(it -> it.redact(text, bytes)), timings);
  }

  /** The same exchange with each header of the request, and of the response, rewritten. */
  public Exchange withHeaders(UnaryOperator<Header> sent, UnaryOperator<Header> received) {
    return new Exchange(
        request.with(request.headers.map(sent), request.body),
        response.map(it -> it.with(it.headers.map(received), it.body)),
        timings);
  }

  /** The same exchange with no more than the first bytes of each body. */
  public Exchange cut(int limit) {
    return new Exchange(
        request.with(request.headers, request.body.cut(limit)),
        response.map(it -> it.with(it.headers, it.body.cut(limit))),
        timings);
  }

  /** The reply that some exchanges ended in. */
  public static Optional<Response> lastResponse(List<Exchange> exchanges) {
    return exchanges.isEmpty() ? Optional.empty() : exchanges.get(exchanges.size() - 1).response;
  }

  /**
   * A request.
   *
   * @param url absolute and encoded as it was sent, without credentials or fragment
   * @param version such as {@code HTTP/1.1} or {@code HTTP/2}
   */
  public record Request(String method, String url, String version, Headers headers, Body body) {
    private Request with(Headers others, Body content) {
      return new Request(method, url, version, others, content);
    }

    private Request redact(UnaryOperator<String> text, UnaryOperator<byte[]> bytes) {
      return new Request(
          method, text.apply(url), version, headers.redact(text), body.redact(bytes));
    }
  }

  /**
   * A response.
   *
   * @param version {@code HTTP/1.0}, {@code HTTP/1.1} or {@code HTTP/2}
   * @param body decompressed; empty when there is a {@code decodingError}
   * @param compressedBody the bytes as they arrived, when they had a {@code Content-Encoding}
   * @param decodingError why those bytes could not be decompressed
   * @param ip the address that answered, which a Unix socket lacks
   */
  public record Response(
      String version,
      int status,
      String reason,
      Headers headers,
      Body body,
      Optional<Body> compressedBody,
      Optional<String> decodingError,
      Optional<String> ip,
      Optional<Certificate> certificate) {

    /** The body before decompression. */
    public Body rawBody() {
      return compressedBody.orElse(body);
    }

    public String statusLine() {
      return (version + " " + status + " " + reason).strip();
    }

    private Response with(Headers others, Body content) {
      return new Response(
          version,
          status,
          reason,
          others,
          content,
          Optional.empty(),
          decodingError,
          ip,
          certificate);
    }

    private Response redact(UnaryOperator<String> text, UnaryOperator<byte[]> bytes) {
      return new Response(
          version,
          status,
          text.apply(reason),
          headers.redact(text),
          body.redact(bytes),
          Optional.empty(),
          decodingError.map(text),
          ip.map(text),
          certificate.map(it -> it.redact(text)));
    }
  }

  /** One header line. */
  public record Header(String name, String value) {
    /** One that sends {@code user:password} by the scheme Basic. */
    public static Header basic(String name, String credentials) {
      byte[] bytes = credentials.getBytes(StandardCharsets.UTF_8);
      return new Header(name, "Basic " + Base64.getEncoder().encodeToString(bytes));
    }

    public boolean isNamed(String other) {
      return name.length() == other.length() && name.equalsIgnoreCase(other);
    }
  }

  /** Headers in their order and case on the wire. Lookups ignore case. */
  public record Headers(List<Header> all) {
    public Headers {
      all = List.copyOf(all);
    }

    public Optional<String> first(String name) {
      for (int i = 0; i < all.size(); i++) {
        Header header = all.get(i);
        if (header.isNamed(name)) {
          return Optional.of(header.value());
        }
      }
      return Optional.empty();
    }

    public List<String> values(String name) {
      List<String> values = new ArrayList<>();
      for (int i = 0; i < all.size(); i++) {
        Header header = all.get(i);
        if (header.isNamed(name)) {
          values.add(header.value());
        }
      }
      return values;
    }

    /** The name of the charset in {@code Content-Type}. */
    public Optional<String> charsetLabel() {
      for (String parameter : first("Content-Type").orElse("").split(";", -1)) {
        String[] pair = parameter.split("=", 2);
        if (pair.length == 2 && pair[0].strip().equalsIgnoreCase("charset")) {
          return Optional.of(pair[1].strip().replace("\"", ""));
        }
      }
      return Optional.empty();
    }

    /** That charset, if Java has it. */
    public Optional<Charset> charset() {
      try {
        return charsetLabel().map(String::strip).map(Charset::forName);
      } catch (IllegalArgumentException notACharsetName) {
        return Optional.empty();
      }
    }

    private Headers redact(UnaryOperator<String> text) {
      return map(header -> new Header(text.apply(header.name()), text.apply(header.value())));
    }

    private Headers map(UnaryOperator<Header> each) {
      return new Headers(all.stream().map(each).toList());
    }
  }

  /** Bytes that never change. They can be large, so they are shared and not copied. */
  public static final class Body {
    public static final Body EMPTY = new Body(new byte[0]);

    private final byte[] bytes;

    private final int wholeSize;

    private Body(byte[] bytes) {
      this(bytes, bytes.length);
    }

    private Body(byte[] bytes, int wholeSize) {
      this.bytes = bytes;
      this.wholeSize = wholeSize;
    }

    /** The first bytes of a body of {@code wholeSize}. Takes over the array. */
    public static Body startOf(byte[] bytes, int wholeSize) {
      return new Body(bytes, wholeSize);
    }

    /** More than {@link #size} when only the start was kept. */
    public int wholeSize() {
      return wholeSize;
    }

    private Body cut(int limit) {
      return bytes.length <= limit ? this : new Body(Arrays.copyOf(bytes, limit), wholeSize);
    }

    /** Takes over the array, which nobody may change afterwards. */
    public static Body wrap(byte[] bytes) {
      return new Body(bytes);
    }

    public static Body utf8(String text) {
      return new Body(text.getBytes(StandardCharsets.UTF_8));
    }

    /** The shared array, for reading only. */
    public byte[] bytes() {
      return bytes;
    }

    public int size() {
      return bytes.length;
    }

    public boolean isEmpty() {
      return bytes.length == 0;
    }

    /** The text, with a replacement character for each malformed sequence. */
    public String text(Charset charset) {
      return new String(bytes, charset);
    }

    private Body redact(UnaryOperator<byte[]> mask) {
      return new Body(mask.apply(bytes));
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Body body && Arrays.equals(bytes, body.bytes);
    }

    @Override
    public int hashCode() {
      return Arrays.hashCode(bytes);
    }

    @Override
    public String toString() {
      return bytes.length + " bytes";
    }
  }

  /** The server's own certificate, with its fields spelled as Hurl's queries give them. */
  public record Certificate(
      String subject,
      String issuer,
      Instant startDate,
      Instant expireDate,
      String serialNumber,
      Optional<String> subjectAltName,
      String pem) {
    private Certificate redact(UnaryOperator<String> text) {
      return new Certificate(
          text.apply(subject),
          text.apply(issuer),
          startDate,
          expireDate,
          serialNumber,
          subjectAltName.map(text),
          pem);
    }
  }

  /**
   * The phases of an exchange, one after the other. The first three are zero on a reused
   * connection.
   *
   * @param waiting from the end of the request to the response's headers
   */
  public record Timings(
      Instant start,
      Duration dns,
      Duration connect,
      Duration tls,
      Duration send,
      Duration waiting,
      Duration receive) {
    public Duration total() {
      return dns.plus(connect).plus(tls).plus(send).plus(waiting).plus(receive);
    }
  }
}
