package dev.proef.core.text;

import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArraySet;

/**
 * Finds many strings in one pass. A suite that logs in in every scenario has tens of thousands,
 * long and often alike, so each is kept as a hash, and its length is filed under its last eight
 * characters. One thread at a time adds; any may search.
 */
public final class MultiStringSearch {
  public interface Hit {
    void at(int start, int end);
  }

  private static final int FILTER_BITS_PER_ENDING = 64;

  private final Set<String> shortOnes = new CopyOnWriteArraySet<>();
  private final Map<Long, int[]> lengthsByEnding = new ConcurrentHashMap<>();
  private final Set<Long> hashes = ConcurrentHashMap.newKeySet();

  /** A quick filter: one array read rules out most positions as the end of a match. */
  private volatile long[] filter = new long[1 << 8];

  private volatile int longest;

  public void add(String wanted) {
    if (wanted.length() >= Long.BYTES) {
      hashes.add(Hashes.fnv1a(wanted));
      long ending = 0;
      for (int i = wanted.length() - Long.BYTES; i < wanted.length(); i++) {
        ending = ending << 8 | wanted.charAt(i);
      }
      lengthsByEnding.merge(ending, new int[] {wanted.length()}, MultiStringSearch::union);
      admit(ending);
    } else if (!wanted.isEmpty()) {
      shortOnes.add(wanted);
    }
    longest = Math.max(longest, wanted.length());
  }

  public boolean isEmpty() {
    return longest == 0;
  }

  public int longest() {
    return longest;
  }

  public void find(String text, Hit hit) {
    for (String wanted : shortOnes) {
      for (int at = text.indexOf(wanted); at >= 0; at = text.indexOf(wanted, at + 1)) {
        hit.at(at, at + wanted.length());
      }
    }
    long[] bits = filter;
    long ending = 0;
    for (int end = 1; end <= text.length(); end++) {
      ending = ending << 8 | text.charAt(end - 1);
      int bit = bitOf(ending, bits);
      int[] lengths = (bits[bit >>> 6] & (1L << bit)) == 0 ? null : lengthsByEnding.get(ending);
      for (int i = 0; lengths != null && i < lengths.length; i++) {
        int start = end - lengths[i];
        if (start >= 0 && hashes.contains(Hashes.fnv1a(text.substring(start, end)))) {
          hit.at(start, end);
        }
      }
    }
  }

  private void admit(long ending) {
    long[] bits = filter;
    if (lengthsByEnding.size() > (long) bits.length * Long.SIZE / FILTER_BITS_PER_ENDING) {
      long[] wider = new long[bits.length * 4];
      lengthsByEnding.keySet().forEach(known -> set(known, wider));
      filter = wider;
    } else {
      set(ending, bits);
    }
  }

  private static void set(long ending, long[] bits) {
    int bit = bitOf(ending, bits);
    bits[bit >>> 6] |= 1L << bit;
  }

  private static int bitOf(long ending, long[] bits) {
    return (int) ((ending * Hashes.GOLDEN) >>> 33) & (bits.length * Long.SIZE - 1);
  }

  private static int[] union(int[] known, int[] one) {
    for (int length : known) {
      if (length == one[0]) {
        return known;
      }
    }
    int[] all = Arrays.copyOf(known, known.length + 1);
    all[known.length] = one[0];
    return all;
  }
}
