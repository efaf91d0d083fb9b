package dev.proef.core.text;

/**
 * The one stretch in which two texts differ. They are the same before {@code start}, and from
 * {@code oldEnd} in the old text and {@code newEnd} in the new one. An edge may lie inside a CRLF
 * or a surrogate pair.
 */
public record TextChange(int start, int oldEnd, int newEnd) {
  /** Comparing in blocks is several times faster than by the character. */
  private static final int BLOCK = 512;

  /** The shortest such stretch, as late in the text as it can be. */
  public static TextChange between(String before, String after) {
    int shorter = Math.min(before.length(), after.length());
    int start = 0;
    for (int step : new int[] {BLOCK, 1}) {
      while (start + step <= shorter && before.regionMatches(start, after, start, step)) {
        start += step;
      }
    }
    int oldEnd = before.length();
    int newEnd = after.length();
    for (int step : new int[] {BLOCK, 1}) {
      while (Math.min(oldEnd, newEnd) - step >= start
          && before.regionMatches(oldEnd - step, after, newEnd - step, step)) {
        oldEnd -= step;
        newEnd -= step;
      }
    }
    return new TextChange(start, oldEnd, newEnd);
  }

  /** How far the text after the change has moved. */
  public int distance() {
    return newEnd - oldEnd;
  }

  public boolean isEmpty() {
    return start == oldEnd && start == newEnd;
  }
}
