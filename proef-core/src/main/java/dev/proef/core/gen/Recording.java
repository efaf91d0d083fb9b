package dev.proef.core.gen;

import java.math.BigInteger;
import java.util.List;

/**
 * The choices behind one value or one case. They nest as the draws did, so that changing one part
 * leaves the others as they were. Whatever a replay finds missing is the simplest choice.
 *
 * @param label equal for parts that can stand in for each other, and empty for those that cannot
 * @param picks each from 0, which is the simplest
 * @param list whether the number of its parts was itself chosen
 */
public record Recording(String label, List<BigInteger> picks, List<Recording> parts, boolean list) {
  /** Replays as the simplest value of any generator. */
  public static final Recording SIMPLEST = new Recording("", List.of(), List.of(), false);

  public Recording withPicks(List<BigInteger> other) {
    return new Recording(label, other, parts, list);
  }

  public Recording withParts(List<Recording> other) {
    return new Recording(label, picks, other, list);
  }

  /** Whether this has fewer parts in all, or as many and the first smaller pick. */
  public boolean isSimplerThan(Recording other) {
    int bySize = Integer.compare(size(), other.size());
    return (bySize != 0 ? bySize : compareInOrder(other)) < 0;
  }

  private int size() {
    int size = 1;
    for (Recording part : parts) {
      size += part.size();
    }
    return size;
  }

  private int compareInOrder(Recording other) {
    int order = 0;
    for (int i = 0; order == 0 && i < Math.min(picks.size(), other.picks.size()); i++) {
      order = picks.get(i).compareTo(other.picks.get(i));
    }
    order = order != 0 ? order : Integer.compare(picks.size(), other.picks.size());
    order = order != 0 ? order : Integer.compare(parts.size(), other.parts.size());
    for (int i = 0; order == 0 && i < parts.size(); i++) {
      order = parts.get(i).compareInOrder(other.parts.get(i));
    }
    return order;
  }
}
