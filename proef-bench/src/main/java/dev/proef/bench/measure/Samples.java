package dev.proef.bench.measure;

import dev.proef.bench.drive.Subject;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Repeated measurements of one thing, sorted. */
public record Samples(List<Double> values) {
  /** One measurement. */
  interface Sampler {
    double take() throws IOException, InterruptedException;
  }

  public Samples {
    values = values.stream().sorted().toList();
  }

  static Samples of(double value) {
    return new Samples(List.of(value));
  }

  /**
   * Warms up for a third of the time and samples for the rest, each at most so often, but takes at
   * least three samples. Something that takes all of the time at once is measured just that once.
   */
  static Samples take(double budgetMillis, int warmUps, int most, Sampler sampler)
      throws IOException, InterruptedException {
    long start = System.nanoTime();
    double first = sampler.take();
    if (Subject.millisSince(start) > budgetMillis) {
      return of(first);
    }
    for (int n = 1; n < warmUps && Subject.millisSince(start) < budgetMillis / 3; n++) {
      sampler.take();
    }
    List<Double> values = new ArrayList<>();
    do {
      values.add(sampler.take());
    } while (values.size() < 3
        || (values.size() < most && Subject.millisSince(start) < budgetMillis));
    return new Samples(values);
  }

  /** By nearest rank. */
  double percentile(int percent) {
    return values.get((percent * values.size() + 99) / 100 - 1);
  }
}
