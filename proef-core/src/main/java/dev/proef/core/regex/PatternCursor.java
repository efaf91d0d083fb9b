package dev.proef.core.regex;

import dev.proef.core.text.TextCursor;

/** A position in a pattern, with the flags in force there. */
final class PatternCursor extends TextCursor {
  static final String FLAGS = "imsUuxR";
  private static final int MAX_NESTING = 250;

  /** Whether the pattern is only being checked, so that no Unicode table need be computed. */
  final boolean checking;

  int flags = 1 << FLAGS.indexOf('u');
  private int depth;

  PatternCursor(String pattern, boolean checking) {
    super(pattern);
    this.checking = checking;
  }

  boolean flag(char name) {
    return (flags & 1 << FLAGS.indexOf(name)) != 0;
  }

  int next(String ifAtEnd) throws InvalidRegex {
    int c = peek();
    if (c < 0) {
      throw new InvalidRegex(ifAtEnd);
    }
    pos += Character.charCount(c);
    return c;
  }

  /** Takes the text before a character, and that character. */
  String upTo(char closer) throws InvalidRegex {
    int close = text.indexOf(closer, pos);
    if (close < 0) {
      throw new InvalidRegex("a closing `" + closer + "` is missing");
    }
    String before = text.substring(pos, close);
    pos = close + 1;
    return flag('x') ? before.replaceAll("\\s", "") : before;
  }

  /** Passes the white space and comments that the {@code x} flag allows. */
  void skipIgnored() {
    while (flag('x') && peek() >= 0 && (peek() == '#' || UnicodeClasses.isSpace(peek()))) {
      int end = peek() == '#' ? text.indexOf('\n', pos) : pos;
      pos = end < 0 ? text.length() : end + 1;
    }
  }

  void descend() throws InvalidRegex {
    if (++depth > MAX_NESTING) {
      throw new InvalidRegex("it is nested more than " + MAX_NESTING + " levels deep");
    }
  }

  void ascend() {
    depth--;
  }
}
