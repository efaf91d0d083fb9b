package dev.proef.core.text;

/**
 * One side of a comparison, split around what it does not share with the other side.
 *
 * @param before what both start with
 * @param after what both end with
 */
public record Difference(String before, String differing, String after) {
  /** As much as precedes a difference that is still on a terminal's first row or two. */
  private static final int IN_VIEW = 100;

  private static final int LEAD = 40;
  private static final int LEAD_LINES = 2;

  public static Difference of(String text, String other) {
    TextChange change = TextChange.between(text, other);
    int start = change.start();
    int end = change.oldEnd();
    // Neither edge may lie inside a surrogate pair.
    start -= start > 0 && Character.isHighSurrogate(text.charAt(start - 1)) ? 1 : 0;
    end += end < text.length() && Character.isLowSurrogate(text.charAt(end)) ? 1 : 0;
    return new Difference(
        text.substring(0, start), text.substring(start, end), text.substring(end));
  }

  /** Whether a reader would have to search for where it begins. */
  public boolean isFarIn() {
    return before.length() > IN_VIEW || before.lines().count() > LEAD_LINES + 1;
  }

  /** The end of {@link #before} that leads up to the difference: two lines, or part of one. */
  public String lead() {
    int from = before.lastIndexOf('\n') + 1;
    if (before.codePointCount(from, before.length()) > LEAD) {
      return before.substring(before.offsetByCodePoints(before.length(), -LEAD));
    }
    for (int lines = 0; lines < LEAD_LINES && from > 0; lines++) {
      int earlier = before.lastIndexOf('\n', from - 2) + 1;
      if (from - earlier > IN_VIEW) {
        break;
      }
      from = earlier;
    }
    return before.substring(from);
  }
}
