package dev.proef.core.diag;

import dev.proef.core.text.CodePoints;
import java.util.Collection;
import java.util.Optional;
import java.util.stream.Collectors;

/** Finds what a misspelt name was meant to be. */
public final class Spelling {
  /** The most edits that still count as a slip. */
  public static final int MAX_EDITS = 3;

  private static final int MOST_LISTED = 6;

  private Spelling() {}

  /** The closest candidate within {@link #MAX_EDITS}; a tie goes to the first. */
  public static Optional<String> nearest(String written, Collection<String> candidates) {
    String best = null;
    int limit = MAX_EDITS;
    for (String candidate : candidates) {
      int distance = distance(written, candidate, limit);
      if (distance <= limit) {
        best = candidate;
        limit = distance - 1;
      }
    }
    return Optional.ofNullable(best);
  }

  /** The Levenshtein distance, or any number above {@code limit} when it is larger than that. */
  public static int distance(String a, String b, int limit) {
    if (Math.abs(a.length() - b.length()) > limit) {
      return limit + 1;
    }
    // What both start or end with costs no edit, and is most of two sentences that look alike.
    int shorter = Math.min(a.length(), b.length());
    int start = 0;
    while (start < shorter && a.charAt(start) == b.charAt(start)) {
      start++;
    }
    int end = 0;
    while (end < shorter - start
        && a.charAt(a.length() - 1 - end) == b.charAt(b.length() - 1 - end)) {
      end++;
    }
    int rest = Math.max(a.length(), b.length()) - start - end;
    if (rest <= 1 || limit <= 1) {
      return rest;
    }
    return distance(
        a.substring(start, a.length() - end).toCharArray(),
        b.substring(start, b.length() - end).toCharArray(),
        limit);
  }

  private static int distance(char[] a, char[] b, int limit) {
    int[] row = new int[b.length + 1];
    for (int j = 0; j < row.length; j++) {
      row[j] = j;
    }
    for (int i = 1; i <= a.length; i++) {
      // Only cells within `limit` of the diagonal can stay under the limit.
      int first = Math.max(1, i - limit);
      int diagonal = row[first - 1];
      row[first - 1] = first == 1 ? i : limit + 1;
      int least = row[first - 1];
      for (int j = first, last = Math.min(b.length, i + limit); j <= last; j++) {
        int substituted = diagonal + (a[i - 1] == b[j - 1] ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(substituted, Math.min(row[j], row[j - 1]) + 1);
        least = Math.min(least, row[j]);
      }
      if (least > limit) {
        return limit + 1;
      }
    }
    return row[b.length];
  }

  /** The end of a message that suggests a name. */
  public static String didYouMean(String name) {
    return " — did you mean `" + name + "`?";
  }

  /** The end of a message that lists, or counts, the names that exist. */
  public static String known(Collection<String> names) {
    if (names.isEmpty()) {
      return "";
    }
    return names.size() > MOST_LISTED
        ? " (" + names.size() + " known)"
        : names.stream()
            .sorted(CodePoints.ORDER)
            .collect(Collectors.joining(", ", " (known: ", ")"));
  }
}
