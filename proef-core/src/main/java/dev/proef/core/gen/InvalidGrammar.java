package dev.proef.core.gen;

/** A grammar that cannot be read, or that cannot be written out. */
final class InvalidGrammar extends Exception {
  private static final long serialVersionUID = 1;

  private final transient LarkFile.At at;

  InvalidGrammar(LarkFile.At at, String message) {
    super(message, null, false, false);
    this.at = at;
  }

  LarkFile.At at() {
    return at;
  }
}
