package dev.proef.core.pack;

import dev.proef.core.text.MappedText;
import dev.proef.core.text.Name;
import dev.proef.core.yaml.Node;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A mapping of names to text: {@code bind}, {@code with}, {@code defaults} or {@code saveAs}.
 *
 * @param pair the key and its value as written; absent when there is no such key
 * @param rows in name order, which is the order in which they resolve
 */
public record Table(Node.@Nullable Pair pair, List<Table.Item> rows) {
  public static final Table ABSENT = new Table(null, List.of());

  public record Item(Name key, MappedText value) {}

  public Table {
    rows = List.copyOf(rows);
  }

  public boolean isEmpty() {
    return rows.isEmpty();
  }

  public Optional<Item> get(String key) {
    for (Item row : rows) {
      if (row.key.text().equals(key)) {
        return Optional.of(row);
      }
    }
    return Optional.empty();
  }
}
