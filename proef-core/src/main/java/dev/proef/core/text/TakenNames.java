package dev.proef.core.text;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Hands out names as {@link FreeName} does, without trying again the numbers that it gave. */
public final class TakenNames {
  private final Set<String> taken = new HashSet<>();

  /** For each name that was asked for, a number below which all are taken. */
  private final Map<String, Integer> lowest = new HashMap<>();

  public void add(String name) {
    taken.add(name);
  }

  public boolean contains(String name) {
    return taken.contains(name);
  }

  public String take(String name) {
    return take(name, it -> false);
  }

  /**
   * @param unfit rules out more names, for this call alone
   */
  public String take(String name, Predicate<String> unfit) {
    int from = FreeName.firstFree(name, lowest.getOrDefault(name, 1), taken::contains);
    lowest.put(name, from);
    String free =
        FreeName.numbered(
            name, FreeName.firstFree(name, from, it -> contains(it) || unfit.test(it)));
    taken.add(free);
    return free;
  }
}
