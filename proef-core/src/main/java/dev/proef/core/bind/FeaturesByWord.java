package dev.proef.core.bind;

import dev.proef.core.pattern.SentencePattern;
import dev.proef.core.text.FileId;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds the features that may say a pattern, without a look at each. Words share rows, and a word
 * that a feature no longer says stays, so it may name too many but never too few.
 */
public final class FeaturesByWord {
  private static final int ROW_BITS = 13;

  private final List<FileId> features = new ArrayList<>();
  private final Map<FileId, Integer> numbers = new HashMap<>();

  /** For each row, the numbers of the features with a word or a pair of words in it. */
  private final @Nullable BitSet[] rows = new BitSet[1 << ROW_BITS];

  public void add(FileId feature, List<String> sentences) {
    int number = numbers.computeIfAbsent(feature, first -> features.size());
    if (number == features.size()) {
      features.add(feature);
    }
    row(PatternIndex.UNFILED).set(number);
    for (String sentence : sentences) {
      for (int key : PatternIndex.keysIn(sentence)) {
        row(key).set(number);
      }
    }
  }

  public List<FileId> mayMatch(Collection<SentencePattern> patterns) {
    BitSet found = new BitSet();
    for (SentencePattern pattern : patterns) {
      BitSet withAll = new BitSet();
      withAll.set(0, features.size());
      PatternIndex.keysOf(pattern).forEach(key -> withAll.and(row(key)));
      found.or(withAll);
    }
    return found.stream().mapToObj(features::get).toList();
  }

  private BitSet row(int key) {
    int at = (int) (WordFilter.spread(key) >>> (Long.SIZE - ROW_BITS));
    BitSet row = rows[at];
    if (row == null) {
      row = new BitSet();
      rows[at] = row;
    }
    return row;
  }
}
