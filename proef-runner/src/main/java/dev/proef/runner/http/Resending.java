package dev.proef.runner.http;

/** What it would mean to send a request again, after its connection has proved dead. */
enum Resending {
  /** RFC 9110 9.2.1: the request changes nothing. */
  HARMLESS,
  /** RFC 9110 9.2.2: twice has the effect of once, but the second answer may differ. */
  TOLERABLE,
  FORBIDDEN;

  static Resending of(String method) {
    return switch (method) {
      case "GET", "HEAD", "OPTIONS", "TRACE" -> HARMLESS;
      case "PUT", "DELETE" -> TOLERABLE;
      default -> FORBIDDEN;
    };
  }
}
