package dev.proef.runner.run;

import dev.proef.core.text.Hashes;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArraySet;

/**
 * Finds many byte strings in one pass. A suite that redacts a token in every scenario has tens of
 * thousands, so they are filed under their last eight bytes. One thread adds; any may search.
 */
final class Needles {
  interface Hit {
    void at(int start, int end);
  }

  private final Set<String> shortOnes = new CopyOnWriteArraySet<>();
  private final Map<Long, Set<String>> byEnding = new ConcurrentHashMap<>();

  /** Says at the cost of one array read that most positions end no needle. */
  private final boolean[] mayEnd = new boolean[1 << 16];

  private volatile int longest;

  void add(String needle) {
    if (needle.length() >= Long.BYTES) {
      long ending = 0;
      for (int i = needle.length() - Long.BYTES; i < needle.length(); i++) {
        ending = ending << 8 | needle.charAt(i);
      }
      byEnding.computeIfAbsent(ending, unused -> new CopyOnWriteArraySet<>()).add(needle);
      mayEnd[slot(ending)] = true;
    } else if (!needle.isEmpty()) {
      shortOnes.add(needle);
    }
    longest = Math.max(longest, needle.length());
  }

  int longest() {
    return longest;
  }

  void find(String text, Hit hit) {
    for (String needle : shortOnes) {
      for (int at = text.indexOf(needle); at >= 0; at = text.indexOf(needle, at + 1)) {
        hit.at(at, at + needle.length());
      }
    }
    long ending = 0;
    for (int end = 1; end <= text.length(); end++) {
      ending = ending << 8 | text.charAt(end - 1);
      if (mayEnd[slot(ending)]) {
        for (String needle : byEnding.getOrDefault(ending, Set.of())) {
          if (text.startsWith(needle, end - needle.length())) {
            hit.at(end - needle.length(), end);
          }
        }
      }
    }
  }

  private static int slot(long ending) {
    return (int) ((ending * Hashes.GOLDEN) >>> 48);
  }
}
