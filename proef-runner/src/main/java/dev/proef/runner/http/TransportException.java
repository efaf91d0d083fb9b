package dev.proef.runner.http;

import java.io.IOException;
import java.util.Objects;

/** Why an exchange failed, in words for the author of a suite. */
public final class TransportException extends IOException {
  private static final long serialVersionUID = 1L;

  /** What went wrong. */
  public enum Kind {
    /** A file that the transfer needs is missing or unusable. */
    SETUP,
    NETWORK,
    TIMEOUT,
    LIMIT,
    CANCELLED
  }

  private final Kind kind;
  private final String reason;

  TransportException(Kind kind, String reason) {
    super(reason);
    this.kind = kind;
    this.reason = reason;
  }

  static TransportException setup(String reason) {
    return new TransportException(Kind.SETUP, reason);
  }

  static TransportException network(String reason) {
    return new TransportException(Kind.NETWORK, reason);
  }

  /** Names what was being done, and the innermost cause. */
  static TransportException network(String doing, Exception cause) {
    return cause instanceof TransportException known
        ? known
        : network(doing + ": " + innermostMessage(cause));
  }

  static String innermostMessage(Throwable thrown) {
    String message = thrown.getClass().getSimpleName();
    for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
      message = Objects.requireNonNullElse(cause.getMessage(), message);
    }
    return message;
  }

  public Kind kind() {
    return kind;
  }

  public String reason() {
    return reason;
  }
}
