package dev.proef.core.regex;

/** A position in a pattern, with the flags in force there. */
final class PatternCursor {
  static final String FLAGS = "imsUuxR";
  private static final int MAX_NESTING = 250;

  final String pattern;

  /** Whether the pattern is only being checked, so that no Unicode table need be computed. */
  final boolean checking;

  int pos;
  int flags = 1 << FLAGS.indexOf('u');
  private int depth;

  PatternCursor(String pattern, boolean checking) {
    this.pattern = pattern;
    this.checking = checking;
  }

  boolean flag(char name) {
    return (flags & 1 << FLAGS.indexOf(name)) != 0;
  }

  /** The next code point, or -1 at the end. */
  int peek() {
    return pos < pattern.length() ? pattern.codePointAt(pos) : -1;
  }

  int next(String ifAtEnd) throws InvalidRegex {
    int c = peek();
    if (c < 0) {
      throw new InvalidRegex(ifAtEnd);
    }
    pos += Character.charCount(c);
    return c;
  }

  boolean take(String literal) {
    boolean found = pattern.startsWith(literal, pos);
    pos += found ? literal.length() : 0;
    return found;
  }

  /** Takes the text before a character, and that character. */
  String upTo(char closer) throws InvalidRegex {
    int close = pattern.indexOf(closer, pos);
    if (close < 0) {
      throw new InvalidRegex("a closing `" + closer + "` is missing");
    }
    String text = pattern.substring(pos, close);
    pos = close + 1;
    return flag('x') ? text.replaceAll("\\s", "") : text;
  }

  /** Passes the white space and comments that the {@code x} flag allows. */
  void skipIgnored() {
    while (flag('x') && peek() >= 0 && (peek() == '#' || UnicodeClasses.isSpace(peek()))) {
      int end = peek() == '#' ? pattern.indexOf('\n', pos) : pos;
      pos = end < 0 ? pattern.length() : end + 1;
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
