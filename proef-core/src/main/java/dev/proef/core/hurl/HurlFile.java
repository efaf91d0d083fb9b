package dev.proef.core.hurl;

import dev.proef.core.text.Span;
import java.util.List;

/**
 * A parsed Hurl text. A broken line is left out of the tree; a file without errors or holes is
 * complete, and holds no {@link Operand.Unknown}.
 *
 * @param trailingComments the comments after the last entry
 * @param errors in source order
 * @param soundEnd where the first line that did not read plainly starts, or else the text's length.
 *     The error of a body that is left open may lie far beyond.
 */
public record HurlFile(
    String text,
    List<Entry> entries,
    List<Span> trailingComments,
    List<HurlError> errors,
    HurlMarks marks,
    int soundEnd) {
  public boolean ok() {
    return errors.isEmpty();
  }
}
