package dev.proef.core.feature;

import dev.proef.core.text.Span;
import java.util.List;

/** One line of a table, from its first {@code |} to its last. */
public record Row(Span span, List<Cell> cells) {
  public Row {
    cells = List.copyOf(cells);
  }
}
