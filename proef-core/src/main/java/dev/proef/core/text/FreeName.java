package dev.proef.core.text;

import java.util.function.Predicate;

/** Makes up a name that nothing has yet. */
public final class FreeName {
  private FreeName() {}

  /** The name itself, or else with the lowest number from 2 that is not taken. */
  public static String like(String name, Predicate<String> taken) {
    return numbered(name, firstFree(name, 1, taken));
  }

  static int firstFree(String name, int from, Predicate<String> taken) {
    int n = from;
    while (taken.test(numbered(name, n))) {
      n++;
    }
    return n;
  }

  static String numbered(String name, int n) {
    return n == 1 ? name : name + n;
  }
}
