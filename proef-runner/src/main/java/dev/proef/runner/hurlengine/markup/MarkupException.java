package dev.proef.runner.hurlengine.markup;

/** A document that cannot be read, or an XPath that cannot be evaluated. */
public final class MarkupException extends Exception {
  private static final long serialVersionUID = 1;

  MarkupException(String message) {
    super(message, null, false, false);
  }
}
