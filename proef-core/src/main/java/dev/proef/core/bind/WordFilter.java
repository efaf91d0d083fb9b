package dev.proef.core.bind;

import dev.proef.core.pattern.SentencePattern;
import dev.proef.core.text.Hashes;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;

/**
 * A Bloom filter of the words in some sentences, which rules out nearly every pattern that matches
 * none of them.
 */
public final class WordFilter {
  private static final int BITS_PER_SENTENCE = 32;

  private final long[] bits;

  public WordFilter(List<String> sentences) {
    bits =
        new long[Integer.highestOneBit(1 + 2 * sentences.size() * BITS_PER_SENTENCE / Long.SIZE)];
    set(PatternIndex.UNFILED);
    for (String sentence : sentences) {
      for (int key : PatternIndex.keysIn(sentence)) {
        set(key);
      }
    }
  }

  /** Tests whether a filter's sentences may hold one that one of some patterns matches. */
  public static Predicate<WordFilter> mayMatch(Collection<SentencePattern> patterns) {
    int[][] keys =
        patterns.stream()
            .map(it -> PatternIndex.keysOf(it).stream().mapToInt(key -> key).toArray())
            .toArray(int[][]::new);
    return filter -> {
      for (int[] ofPattern : keys) {
        if (filter.hasAll(ofPattern)) {
          return true;
        }
      }
      return false;
    };
  }

  private void set(int key) {
    bits[word(key)] |= mask(key);
  }

  private boolean hasAll(int[] keys) {
    for (int key : keys) {
      if ((bits[word(key)] & mask(key)) != mask(key)) {
        return false;
      }
    }
    return true;
  }

  private int word(int key) {
    return (int) (spread(key) >>> 32) & (bits.length - 1);
  }

  private static long mask(int key) {
    return 1L << (spread(key) >>> 58) | 1L << (spread(key) >>> 52);
  }

  static long spread(int key) {
    return key * Hashes.GOLDEN;
  }
}
