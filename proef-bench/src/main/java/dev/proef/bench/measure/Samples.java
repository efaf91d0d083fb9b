package dev.proef.bench.measure;

import java.util.List;

/** Repeated measurements of one thing, sorted. */
record Samples(List<Double> values) {
  Samples {
    values = values.stream().sorted().toList();
  }

  static Samples of(double value) {
    return new Samples(List.of(value));
  }

  /** By nearest rank. */
  double percentile(int percent) {
    return values.get((percent * values.size() + 99) / 100 - 1);
  }
}
