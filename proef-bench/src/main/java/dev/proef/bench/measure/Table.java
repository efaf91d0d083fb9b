package dev.proef.bench.measure;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Optional;

/** Two columns of figures and their ratio, in Markdown. */
public final class Table {
  private Table() {}

  /** Each ratio is the second column's figure over the first's. */
  public static String of(String firstName, Column first, String secondName, Column second) {
    StringBuilder table =
        new StringBuilder(
            "| Measure (samples) | "
                + firstName
                + " | "
                + secondName
                + " | Ratio |\n|---|--:|--:|--:|\n");
    for (Metric metric : Metric.values()) {
      Optional<Samples> a = first.get(metric);
      Optional<Samples> b = second.get(metric);
      if (a.isPresent() || b.isPresent()) {
        String ratio =
            a.isPresent() && b.isPresent()
                ? rounded(metric.figure(b.get()) / metric.figure(a.get())) + "×"
                : "–";
        table.append(
            String.join(
                " | ",
                "| " + metric.label(),
                a.map(metric::show).orElse("–"),
                b.map(metric::show).orElse("–"),
                ratio + " |\n"));
      }
    }
    first
        .failures()
        .forEach(reason -> table.append("\nFailed, " + firstName + ": " + reason + "\n"));
    second
        .failures()
        .forEach(reason -> table.append("\nFailed, " + secondName + ": " + reason + "\n"));
    return table.toString();
  }

  /** To three significant digits. */
  static String rounded(double value) {
    return BigDecimal.valueOf(value).round(new MathContext(3)).stripTrailingZeros().toPlainString();
  }
}
