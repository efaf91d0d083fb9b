package dev.proef.core.reuse;

import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An immutable map in the order of insertion. A copy with other values for some keys shares the
 * hash table, and costs one array.
 */
public final class FrozenMap<K, V> extends AbstractMap<K, V> {
  private final Map<K, Integer> positions;
  private final List<V> values;

  private FrozenMap(Map<K, Integer> positions, List<V> values) {
    this.positions = positions;
    this.values = values;
  }

  public static <K, V> FrozenMap<K, V> of(Map<K, V> entries) {
    if (entries instanceof FrozenMap<K, V> frozen) {
      return frozen;
    }
    Map<K, Integer> positions = new LinkedHashMap<>();
    entries.keySet().forEach(key -> positions.put(key, positions.size()));
    return new FrozenMap<>(positions, new ArrayList<>(entries.values()));
  }

  /** A copy with these entries too. A new key goes last, and costs a new table. */
  public FrozenMap<K, V> with(Map<K, V> changes) {
    if (changes.isEmpty()) {
      return this;
    }
    if (!positions.keySet().containsAll(changes.keySet())) {
      Map<K, V> all = new LinkedHashMap<>(this);
      all.putAll(changes);
      return of(all);
    }
    List<V> next = new ArrayList<>(values);
    changes.forEach((key, value) -> next.set(position(key), value));
    return new FrozenMap<>(positions, next);
  }

  /** Where a key comes in the order; -1 if it is absent. */
  public int position(K key) {
    return positions.getOrDefault(key, -1);
  }

  /** The values of those keys that it has, in its own order. */
  public List<V> valuesOf(Collection<K> keys) {
    return keys.stream()
        .mapToInt(this::position)
        .filter(position -> position >= 0)
        .sorted()
        .mapToObj(values::get)
        .toList();
  }

  @Override
  public @Nullable V get(Object key) {
    Integer position = positions.get(key);
    return position == null ? null : values.get(position);
  }

  @Override
  public boolean containsKey(Object key) {
    return positions.containsKey(key);
  }

  @Override
  public Set<K> keySet() {
    return Collections.unmodifiableSet(positions.keySet());
  }

  @Override
  public List<V> values() {
    return Collections.unmodifiableList(values);
  }

  @Override
  public Set<Entry<K, V>> entrySet() {
    return new AbstractSet<>() {
      @Override
      public Iterator<Entry<K, V>> iterator() {
        return positions.entrySet().stream()
            .map(at -> Map.entry(at.getKey(), values.get(at.getValue())))
            .iterator();
      }

      @Override
      public int size() {
        return values.size();
      }
    };
  }
}
