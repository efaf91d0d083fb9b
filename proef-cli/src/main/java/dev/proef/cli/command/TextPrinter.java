package dev.proef.cli.command;

import dev.proef.core.text.DisplayWidth;
import dev.proef.runner.report.Style;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Text for a person on standard output, in colour where that is welcome. */
final class TextPrinter {
  private final Invocation invocation;

  TextPrinter(Invocation invocation) {
    this.invocation = invocation;
  }

  /** Prints text that is {@link Plain} or painted with a {@link Style}. */
  void print(String painted) {
    invocation.out().print(invocation.colourOnOut() ? painted : Style.strip(painted));
  }

  void line(String painted) {
    print(painted + "\n");
  }

  /** Prints rows in aligned columns, those of numbers to the right. */
  void table(String indent, List<List<String>> rows, Set<Integer> numberColumns) {
    Map<Integer, Integer> widths = new HashMap<>();
    for (List<String> row : rows) {
      for (int column = 0; column < row.size(); column++) {
        widths.merge(column, width(row.get(column)), Math::max);
      }
    }
    for (List<String> row : rows) {
      StringBuilder line = new StringBuilder(indent);
      for (int column = 0; column < row.size(); column++) {
        String cell = row.get(column);
        String gap = " ".repeat(widths.getOrDefault(column, 0) - width(cell));
        line.append(numberColumns.contains(column) ? gap + cell : cell + gap).append("  ");
      }
      line(line.toString().stripTrailing());
    }
  }

  private static int width(String painted) {
    return DisplayWidth.of(Style.strip(painted));
  }
}
