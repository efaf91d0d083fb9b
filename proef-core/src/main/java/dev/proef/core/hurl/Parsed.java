package dev.proef.core.hurl;

import java.util.List;

/** A tree and its syntax errors, in source order. A broken line is left out of the tree. */
public record Parsed<T>(T tree, List<HurlError> errors, HurlMarks marks) {
  public boolean ok() {
    return errors.isEmpty();
  }
}
