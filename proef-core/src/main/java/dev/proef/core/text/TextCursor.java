package dev.proef.core.text;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A position in a text, which the small hand-written parsers build on. */
public class TextCursor {
  public final String text;
  public int pos;

  protected TextCursor(String text) {
    this.text = text;
  }

  /** The next code point, or -1 at the end. */
  public final int peek() {
    return pos < text.length() ? text.codePointAt(pos) : -1;
  }

  public boolean take(String literal) {
    boolean found = text.startsWith(literal, pos);
    pos += found ? literal.length() : 0;
    return found;
  }

  /** Moves past what a pattern matches here; null if it matches nothing. */
  public final @Nullable Matcher take(Pattern pattern) {
    Matcher found = ahead(pattern);
    pos = found == null ? pos : found.end();
    return found;
  }

  /** The same without moving. */
  public final @Nullable Matcher ahead(Pattern pattern) {
    Matcher matcher = pattern.matcher(text).region(pos, text.length());
    return matcher.lookingAt() ? matcher : null;
  }

  /** Passes what JSON takes for white space, and gives the position after it. */
  public final int skipSpace() {
    while (" \t\r\n".indexOf(peek()) >= 0) {
      pos++;
    }
    return pos;
  }
}
