package dev.proef.core.reuse;

import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Some recent values of a pure function. A new one pushes out the one in its slot. Any thread may
 * ask.
 */
public final class Memo<K, V> {
  private static final int SLOTS = 4096;

  private record Known<K, V>(K key, V value) {}

  private final AtomicReferenceArray<@Nullable Known<K, V>> slots =
      new AtomicReferenceArray<>(SLOTS);
  private final Function<K, V> compute;

  public Memo(Function<K, V> compute) {
    this.compute = compute;
  }

  public V get(K key) {
    int slot = key.hashCode() & (SLOTS - 1);
    Known<K, V> known = slots.get(slot);
    if (known == null || !known.key.equals(key)) {
      known = new Known<>(key, compute.apply(key));
      slots.lazySet(slot, known);
    }
    return known.value;
  }
}
