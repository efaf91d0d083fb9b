package dev.proef.core.reuse;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Function;

/** Follows links from item to item, without recursion and without going round. */
public final class Reachable {
  private Reachable() {}

  /** The starting items and all that they lead to, nearest first. */
  public static <T> Set<T> from(Collection<T> start, Function<T, Collection<T>> links) {
    Set<T> reached = new LinkedHashSet<>(start);
    Deque<T> queue = new ArrayDeque<>(reached);
    while (!queue.isEmpty()) {
      links.apply(queue.remove()).stream().filter(reached::add).forEach(queue::add);
    }
    return reached;
  }
}
