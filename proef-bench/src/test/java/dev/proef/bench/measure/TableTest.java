package dev.proef.bench.measure;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TableTest {
  @Test
  void showsPercentilesRatiosAndFailures() throws InterruptedException {
    Column ours = new Column();
    ours.put(
        Metric.KEYSTROKE,
        new Samples(IntStream.rangeClosed(1, 20).mapToObj(n -> 21.0 - n).toList()));
    ours.put(Metric.PEAK_MEMORY, Samples.of(123.4));
    Column original = new Column();
    original.put(Metric.KEYSTROKE, Samples.of(15_200));
    original.attempt(
        "Hover",
        () -> {
          throw new IOException("it crashed in /some/path");
        });
    assertThat(
            Table.of(
                List.of(
                    new Table.Named("A", ours),
                    new Table.Named("B", original),
                    new Table.Named("Absent", new Column()))))
        .isEqualTo(
            """
            | Measure (samples) | A | B | Ratio |
            |---|--:|--:|--:|
            | Keystroke in a feature to diagnostics, 95th percentile | 19 ms (20) | 15.2 s (1) | 800× |
            | Language server, peak resident memory | 123 MB | – | – |

            Failed, B: Hover.
            """);
  }

  @Test
  void saysWhichTargetsAreMissed() {
    Targets targets = new Targets();
    targets.ofRun(10_000, run(4), run(24), run(5));
    assertThat(targets.table().orElseThrow().lines().skip(2))
        .containsExactly(
            "| A run of 10,000 scenarios, against stock hurl | 1.25× | At least 1.5× as fast | **Missed** |",
            "| A run of 10,000 scenarios, against the original | 6× | At least 5× as fast | Met |",
            "| The record of that run | – | At most 141 MB | Not measured |");
  }

  private static Column run(double millis) {
    Column column = new Column();
    column.put(Metric.TEST, Samples.of(millis));
    return column;
  }
}
