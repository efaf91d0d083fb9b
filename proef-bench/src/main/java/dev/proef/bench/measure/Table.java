package dev.proef.bench.measure;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Optional;

/** Columns of figures and their ratios, in Markdown. */
final class Table {
  /** A column under its heading. */
  record Named(String name, Column column) {}

  private Table() {}

  /** Each ratio is a later column's figure over the first's. An empty later column is left out. */
  static String of(List<Named> all) {
    Named first = all.get(0);
    List<Named> others =
        all.stream().skip(1).filter(it -> !it.column().metrics().isEmpty()).toList();
    StringBuilder table = new StringBuilder("| Measure (samples) | " + first.name() + " |");
    others.forEach(other -> table.append(" " + other.name() + " | Ratio |"));
    table.append("\n|---|--:|" + "--:|--:|".repeat(others.size()) + "\n");
    for (Metric metric :
        all.stream().flatMap(it -> it.column().metrics().stream()).distinct().toList()) {
      table.append("| " + metric.label() + " | " + cell(metric, first) + " |");
      for (Named other : others) {
        Optional<Double> ratio = other.column().over(metric, first.column(), metric);
        table.append(
            " " + cell(metric, other) + " | " + ratio.map(Table::ratio).orElse("–") + " |");
      }
      table.append("\n");
    }
    for (Named named : all) {
      for (String failure : named.column().failures()) {
        table.append("\nFailed, " + named.name() + ": " + failure + ".\n");
      }
    }
    return table.toString();
  }

  private static String cell(Metric metric, Named named) {
    return named.column().get(metric).map(metric::show).orElse("–");
  }

  static String ratio(double value) {
    return rounded(value) + "×";
  }

  /** To three significant digits. */
  static String rounded(double value) {
    return BigDecimal.valueOf(value).round(new MathContext(3)).stripTrailingZeros().toPlainString();
  }
}
