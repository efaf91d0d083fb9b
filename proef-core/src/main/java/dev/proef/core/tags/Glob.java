package dev.proef.core.tags;

/** Matches a whole tag: {@code *} is any run of characters and {@code ?} exactly one. */
public record Glob(String pattern) {
  public boolean matches(String tag) {
    int[] wanted = pattern.codePoints().toArray();
    int[] text = tag.codePoints().toArray();
    int w = 0;
    int t = 0;
    // Only the latest star is ever retried, which keeps the work polynomial.
    int star = -1;
    int resume = 0;
    while (t < text.length) {
      if (w < wanted.length && wanted[w] == '*') {
        star = w++;
        resume = t;
      } else if (w < wanted.length && (wanted[w] == '?' || wanted[w] == text[t])) {
        w++;
        t++;
      } else if (star >= 0) {
        w = star + 1;
        t = ++resume;
      } else {
        return false;
      }
    }
    while (w < wanted.length && wanted[w] == '*') {
      w++;
    }
    return w == wanted.length;
  }
}
