package dev.proef.core.feature;

import dev.proef.core.text.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One table of an outline. It lacks a header only when it has no rows at all. */
public record Examples(Heading heading, Span span, @Nullable Row header, List<Row> rows) {
  public Examples {
    rows = List.copyOf(rows);
  }

  /** The column names, in order. */
  public List<String> columns() {
    return header == null ? List.of() : header.cells().stream().map(Cell::text).toList();
  }
}
