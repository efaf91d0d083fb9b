package dev.proef.runner.hurlengine;

import dev.proef.core.hurl.HurlString;
import dev.proef.core.text.Span;

/** Where two texts first part, with line and column counted from 0. */
record TextDifference(int line, int column) {
  static TextDifference of(String a, String b) {
    int line = 0;
    int lineStart = 0;
    int at = 0;
    for (; at < Math.min(a.length(), b.length()) && a.charAt(at) == b.charAt(at); at++) {
      if (a.charAt(at) == '\n') {
        line++;
        lineStart = at + 1;
      }
    }
    return new TextDifference(line, a.codePointCount(lineStart, at));
  }

  /** The start of that line in a fenced text as it was written, or of its last line. */
  Span lineIn(HurlString written) {
    int start = written.span().start();
    int lines = 0;
    for (HurlString.Part part : written.parts()) {
      // An escape makes a part's offsets differ from those of its value.
      if (part instanceof HurlString.Text text && text.value().length() == text.span().length()) {
        for (int end = text.value().indexOf('\n');
            end >= 0 && lines < line && text.span().start() + end + 1 < written.span().end();
            end = text.value().indexOf('\n', end + 1)) {
          start = text.span().start() + end + 1;
          lines++;
        }
      }
    }
    return Span.at(start);
  }
}
