package dev.proef.bench.measure;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class SeriesTest {
  private final StringBuilder order = new StringBuilder();

  /** With a budget below zero, everything is slow. */
  private Series slow(Column column, char name, int samples) {
    return new Series(
        column,
        Metric.TEST,
        new Series.Effort(-1, 1, 7, samples),
        () -> {
          if (order.append(name).toString().endsWith("x")) {
            throw new IOException("it crashed");
          }
          return order.length();
        });
  }

  @Test
  void takesTurnsAndGoesOnWithoutOneThatFails() throws InterruptedException {
    Column ours = new Column();
    Column broken = new Column();
    Series.inTurns(
        List.of(
            slow(ours, 'a', 3),
            slow(broken, 'x', 3),
            slow(new Column(), 'o', 1),
            slow(new Column(), 'b', 3)));
    assertThat(order).hasToString("axobabab");
    assertThat(ours.get(Metric.TEST)).hasValue(new Samples(List.of(1.0, 5.0, 7.0)));
    assertThat(broken.metrics()).isEmpty();
    assertThat(broken.failures()).containsExactly(Metric.TEST.name());
  }

  @Test
  void leavesTheWarmUpsOutOfWhatIsQuick() throws InterruptedException {
    Column column = new Column();
    Series.Effort ample = new Series.Effort(Double.MAX_VALUE, 2, 4, 1);
    new Series(column, Metric.TEST, ample, () -> order.append('a').length()).take();
    assertThat(column.get(Metric.TEST)).hasValue(new Samples(List.of(3.0, 4.0, 5.0, 6.0)));
  }
}
