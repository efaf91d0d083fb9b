package dev.proef.runner.http;

/** How much of a response is accepted. */
final class Limits {
  static final int BODY_BYTES = 64 << 20;

  /** Leaves room for the framing of a body in small chunks, and still ends endless framing. */
  static final long WIRE_BYTES = BODY_BYTES + (16L << 20);

  /** Covers interim responses too. */
  static final int HEAD_BYTES = 1 << 20;

  static final int LINE_BYTES = 128 << 10;
  static final int TRAILERS = 100;
  static final int CONTENT_CODINGS = 5;

  private Limits() {}

  static TransportException bodyTooLarge() {
    return exceeded("the response body is larger than the limit of 64 MiB");
  }

  static TransportException inflatedTooLarge() {
    return exceeded("the response body decompresses to more than the limit of 64 MiB");
  }

  static TransportException headTooLarge() {
    return exceeded("the response headers are larger than the limit of 1 MiB");
  }

  static TransportException exceeded(String reason) {
    return new TransportException(TransportException.Kind.LIMIT, reason);
  }
}
