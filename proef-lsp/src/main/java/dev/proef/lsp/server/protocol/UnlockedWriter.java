package dev.proef.lsp.server.protocol;

import java.io.Writer;
import java.util.Arrays;

/** Collects text for one thread. The JDK's writers take a lock for each piece. */
final class UnlockedWriter extends Writer {
  private char[] chars = new char[256];
  private int length;

  @Override
  public void write(int c) {
    room(1)[length++] = (char) c;
  }

  @Override
  public void write(String text, int from, int count) {
    text.getChars(from, from + count, room(count), length);
    length += count;
  }

  @Override
  public void write(char[] text, int from, int count) {
    System.arraycopy(text, from, room(count), length, count);
    length += count;
  }

  @Override
  public void flush() {}

  @Override
  public void close() {}

  @Override
  public String toString() {
    return new String(chars, 0, length);
  }

  private char[] room(int more) {
    if (length + more > chars.length) {
      chars = Arrays.copyOf(chars, Math.max(length + more, chars.length * 2));
    }
    return chars;
  }
}
