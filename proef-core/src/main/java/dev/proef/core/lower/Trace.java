package dev.proef.core.lower;

import dev.proef.core.gen.Recording;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a scenario drew and noted while it was lowered.
 *
 * @param choices those behind this case; absent unless the scenario is a property
 */
public record Trace(@Nullable Recording choices, List<Line> lines) {
  /**
   * One line of a failure report.
   *
   * @param depth how many repetitions it is in
   * @param step how many steps come before it
   */
  public record Line(int depth, String text, int step) {}

  /** The lines up to a step, indented by their repetitions. */
  public List<String> upTo(int step) {
    return lines.stream()
        .filter(line -> line.step <= step)
        .map(line -> "  ".repeat(line.depth) + line.text)
        .toList();
  }

  public boolean isProperty() {
    return choices != null;
  }
}
