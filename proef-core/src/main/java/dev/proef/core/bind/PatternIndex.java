package dev.proef.core.bind;

import dev.proef.core.pattern.SentencePattern;
import dev.proef.core.reuse.Memo;
import dev.proef.core.reuse.SharedMultimap;
import dev.proef.core.text.CodePoints;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * Finds the patterns that match a sentence without trying them all. Each is filed under one pair of
 * neighbouring literal words, or failing that one word: suites reuse few words, but many pairs.
 */
final class PatternIndex {
  static final PatternIndex EMPTY = new PatternIndex(new SharedMultimap<>());

  /** The key of patterns without a whole word, which are always tried. */
  static final int UNFILED = 0;

  record Filed(String macro, SentencePattern pattern, LetterPairs print) {
    Filed(String macro, SentencePattern pattern) {
      this(macro, pattern, LetterPairs.of(pattern));
    }
  }

  /** Keys are hashes, since a collision only costs one more attempt. */
  private final SharedMultimap<Integer, Filed> buckets;

  /** Suites say the same sentences again and again. */
  private final Memo<String, List<String>> matches = new Memo<>(this::search);

  private PatternIndex(SharedMultimap<Integer, Filed> buckets) {
    this.buckets = buckets;
  }

  PatternIndex with(Collection<Filed> removed, Collection<Filed> added) {
    if (removed.isEmpty() && added.isEmpty()) {
      return this;
    }
    return new PatternIndex(
        buckets.with(
            next -> {
              for (Filed filed : removed) {
                for (int key : keysOf(filed.pattern)) {
                  if (next.remove(key, filed)) {
                    break;
                  }
                }
              }
              for (Filed filed : added) {
                next.add(
                    Collections.min(
                        keysOf(filed.pattern),
                        Comparator.comparingInt(key -> next.get(key).size())),
                    filed);
              }
            }));
  }

  /** The names of the macros whose pattern matches, in order. */
  List<String> matching(String sentence) {
    return matches.get(sentence);
  }

  private List<String> search(String sentence) {
    SortedSet<String> names = new TreeSet<>(CodePoints.ORDER);
    LetterPairs print = LetterPairs.of(sentence);
    collect(UNFILED, sentence, print, names);
    for (int key : keysIn(sentence)) {
      collect(key, sentence, print, names);
    }
    return List.copyOf(names);
  }

  /** The keys of a sentence's words and pairs. It has every key of a pattern that matches it. */
  static int[] keysIn(String sentence) {
    int[] keys = new int[32];
    int count = 0;
    int previous = 0;
    int word = 0;
    for (int i = 0; i <= sentence.length(); i++) {
      if (i < sentence.length() && sentence.charAt(i) != ' ') {
        word = 31 * word + sentence.charAt(i);
      } else {
        keys = count < keys.length ? keys : Arrays.copyOf(keys, 2 * count);
        keys[count++] = word;
        keys[count++] = pair(previous, word);
        previous = word;
        word = 0;
      }
    }
    return Arrays.copyOf(keys, count);
  }

  private void collect(int key, String sentence, LetterPairs print, Set<String> names) {
    List<Filed> bucket = buckets.get(key);
    for (int i = 0; i < bucket.size(); i++) {
      Filed filed = bucket.get(i);
      if (print.covers(filed.print) && filed.pattern.matches(sentence)) {
        names.add(filed.macro);
      }
    }
  }

  /** Pairs first. A word that touches a capture is not whole, and so no key. */
  static List<Integer> keysOf(SentencePattern pattern) {
    List<Integer> pairs = new ArrayList<>();
    List<Integer> singles = new ArrayList<>();
    List<String> literals = pattern.literals();
    for (int i = 0; i < literals.size(); i++) {
      String[] words = literals.get(i).split(" ", -1);
      int first = i == 0 ? 0 : 1;
      int end = i == literals.size() - 1 ? words.length : words.length - 1;
      for (int w = first; w < end; w++) {
        singles.add(words[w].hashCode());
        if (w > first) {
          pairs.add(pair(words[w - 1].hashCode(), words[w].hashCode()));
        }
      }
    }
    return !pairs.isEmpty() ? pairs : !singles.isEmpty() ? singles : List.of(UNFILED);
  }

  private static int pair(int first, int second) {
    return first * 1_000_003 + second + 1;
  }
}
