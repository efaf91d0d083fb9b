package dev.proef.bench.measure;

import dev.proef.bench.drive.Subject;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Fills one cell of a table, a sample at a time, so that several cells can take turns. */
final class Series {
  /** One measurement. */
  interface Sampler {
    double take() throws IOException, InterruptedException;
  }

  /**
   * It warms up for a third of the time and samples for the rest, each at most so often, but takes
   * at least three samples. What takes all of the time at once is not warmed up.
   *
   * @param ifSlow the number of samples of such a thing
   */
  record Effort(double budgetMillis, int warmUps, int most, int ifSlow) {}

  private final Column column;
  private final Metric metric;
  private final Effort effort;
  private final Sampler sampler;
  private final List<Double> values = new ArrayList<>();
  private int warmUps;
  private double spentMillis;

  Series(Column column, Metric metric, Effort effort, Sampler sampler) {
    this.column = column;
    this.metric = metric;
    this.effort = effort;
    this.sampler = sampler;
  }

  /** A sample of each in turn, so that a busy spell slows all. One that fails drops out. */
  static void inTurns(List<Series> all) throws InterruptedException {
    List<Series> going = all;
    while (!going.isEmpty()) {
      List<Series> unfinished = new ArrayList<>();
      for (Series series : going) {
        series.column.attempt(
            series.metric.name(),
            () -> {
              if (series.sample()) {
                unfinished.add(series);
              }
            });
      }
      going = unfinished;
    }
  }

  /** Takes all samples, and tells whether that worked. */
  boolean take() throws InterruptedException {
    inTurns(List.of(this));
    return column.get(metric).isPresent();
  }

  /** Takes one sample, and tells whether more are due. */
  private boolean sample() throws IOException, InterruptedException {
    boolean warming =
        values.isEmpty() && warmUps < effort.warmUps() && spentMillis < effort.budgetMillis() / 3;
    long start = System.nanoTime();
    double value = sampler.take();
    spentMillis += Subject.millisSince(start);
    boolean slow = warmUps == 0 && spentMillis > effort.budgetMillis();
    if (warming && !slow) {
      warmUps++;
      return true;
    }
    values.add(value);
    if (values.size() < (slow ? effort.ifSlow() : 3)
        || (values.size() < effort.most() && spentMillis < effort.budgetMillis())) {
      return true;
    }
    column.put(metric, new Samples(values));
    return false;
  }
}
