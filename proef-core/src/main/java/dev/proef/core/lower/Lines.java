package dev.proef.core.lower;

import dev.proef.core.text.CodePoints;
import dev.proef.core.text.MappedText;

/** Line-wise trimming of payloads. */
final class Lines {
  private Lines() {}

  /** The text up to its last line that is not blank, with one line break after that. */
  static MappedText withoutTrailingBlanks(MappedText text) {
    int contentEnd = CodePoints.trimmed(text.text(), 0, text.length()).end();
    int newline = text.text().indexOf('\n', contentEnd);
    return newline < 0
        ? new MappedText.Builder().append(text).append("\n").build()
        : text.slice(0, newline + 1);
  }
}
