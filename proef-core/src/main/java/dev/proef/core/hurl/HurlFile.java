package dev.proef.core.hurl;

import dev.proef.core.text.Span;
import java.util.List;

/**
 * A parsed Hurl text. A broken line is left out of the tree; a file without errors or holes is
 * complete, and holds no {@link Operand.Unknown}.
 *
 * @param trailingComments the comments after the last entry
 * @param errors in source order
 */
public record HurlFile(
    String text,
    List<Entry> entries,
    List<Span> trailingComments,
    List<HurlError> errors,
    HurlMarks marks) {
  public boolean ok() {
    return errors.isEmpty();
  }
}
