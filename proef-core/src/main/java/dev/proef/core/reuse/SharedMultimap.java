package dev.proef.core.reuse;

import java.util.AbstractSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * An immutable map from keys to lists. It is split into about as many small tables as each has
 * keys, so a changed copy shares all but a few of them.
 */
public final class SharedMultimap<K, V> {
  private final Table<K, V>[] tables;
  private final int size;

  /** A final class, so that binding a sentence calls it without dispatch. */
  private static final class Table<K, V> extends HashMap<K, List<V>> {
    private static final long serialVersionUID = 1;
  }

  public SharedMultimap() {
    this(empty(1), 0);
  }

  private SharedMultimap(Table<K, V>[] tables, int size) {
    this.tables = tables;
    this.size = size;
  }

  @SuppressWarnings("unchecked")
  private static <K, V> Table<K, V>[] empty(int count) {
    Table<K, V>[] tables = (Table<K, V>[]) new Table<?, ?>[count];
    Arrays.fill(tables, new Table<K, V>());
    return tables;
  }

  /** In the order of adding, with repeats. */
  public List<V> get(K key) {
    return tables[place(key, tables.length)].getOrDefault(key, List.of());
  }

  /** In no order. */
  public Set<K> keys() {
    return new Keys();
  }

  /** The keys that only one of the two has. It reads only the tables that they do not share. */
  @SuppressWarnings("ReferenceEquality")
  public Set<K> differingKeys(SharedMultimap<K, V> other) {
    Set<K> keys = new HashSet<>();
    for (SharedMultimap<K, V> own : List.of(this, other)) {
      SharedMultimap<K, V> rest = own == this ? other : this;
      for (int i = 0; i < own.tables.length; i++) {
        if (i >= rest.tables.length || own.tables[i] != rest.tables[i]) {
          own.tables[i].keySet().stream().filter(key -> rest.get(key).isEmpty()).forEach(keys::add);
        }
      }
    }
    return keys;
  }

  /** A copy after some changes; itself if they cancel out. */
  public SharedMultimap<K, V> with(Consumer<Changes> edit) {
    Changes changes = new Changes();
    edit.accept(changes);
    changes.lists.entrySet().removeIf(it -> it.getValue().equals(get(it.getKey())));
    if (changes.lists.isEmpty()) {
      return this;
    }
    int count = tables.length;
    while (4L * count * count < size + changes.lists.size()) {
      count *= 2;
    }
    if (count > tables.length) {
      Stream.of(tables).forEach(table -> table.forEach(changes.lists::putIfAbsent));
      return new SharedMultimap<K, V>(empty(count), 0).replace(changes.lists);
    }
    return replace(changes.lists);
  }

  @SuppressWarnings("ReferenceEquality")
  private SharedMultimap<K, V> replace(Map<K, List<V>> lists) {
    Table<K, V>[] next = tables.clone();
    int total = size;
    for (Map.Entry<K, List<V>> list : lists.entrySet()) {
      int at = place(list.getKey(), next.length);
      if (next[at] == tables[at]) {
        next[at] = new Table<>();
        next[at].putAll(tables[at]);
      }
      total -= next[at].remove(list.getKey()) == null ? 0 : 1;
      if (!list.getValue().isEmpty()) {
        next[at].put(list.getKey(), List.copyOf(list.getValue()));
        total++;
      }
    }
    return new SharedMultimap<>(next, total);
  }

  /** By the high bits, since each table goes by the low ones. */
  private static int place(Object key, int count) {
    return ((key.hashCode() * 0x9E3779B1) >>> 16) & (count - 1);
  }

  /** What is being changed. */
  public final class Changes {
    private final Map<K, List<V>> lists = new HashMap<>();

    public List<V> get(K key) {
      List<V> changed = lists.get(key);
      return changed == null ? SharedMultimap.this.get(key) : changed;
    }

    public void add(K key, V value) {
      own(key).add(value);
    }

    /** Removes a value once, and says whether it was there. */
    public boolean remove(K key, V value) {
      return own(key).remove(value);
    }

    private List<V> own(K key) {
      return lists.computeIfAbsent(key, it -> new ArrayList<>(SharedMultimap.this.get(it)));
    }
  }

  private final class Keys extends AbstractSet<K> {
    @Override
    public boolean contains(Object key) {
      return tables[place(key, tables.length)].containsKey(key);
    }

    @Override
    public Iterator<K> iterator() {
      return Stream.of(tables).flatMap(table -> table.keySet().stream()).iterator();
    }

    @Override
    public void forEach(Consumer<? super K> action) {
      for (Table<K, V> table : tables) {
        table.keySet().forEach(action);
      }
    }

    @Override
    public int size() {
      return size;
    }
  }
}
