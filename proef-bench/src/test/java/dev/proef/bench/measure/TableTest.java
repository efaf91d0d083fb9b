package dev.proef.bench.measure;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TableTest {
  @Test
  void showsPercentilesRatiosAndFailures() {
    Column ours = new Column();
    ours.put(
        Metric.KEYSTROKE,
        new Samples(IntStream.rangeClosed(1, 20).mapToObj(n -> 21.0 - n).toList()));
    ours.put(Metric.PEAK_MEMORY, Samples.of(123.4));
    Column original = new Column();
    original.put(Metric.KEYSTROKE, Samples.of(15_200));
    original.fail("it crashed");
    assertThat(Table.of("A", ours, "B", original))
        .isEqualTo(
            """
            | Measure (samples) | A | B | Ratio |
            |---|--:|--:|--:|
            | Keystroke in a feature to diagnostics, 95th percentile | 19 ms (20) | 15.2 s (1) | 800× |
            | Language server, peak resident memory | 123 MB | – | – |

            Failed, B: it crashed
            """);
  }
}
