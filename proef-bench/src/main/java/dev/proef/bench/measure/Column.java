package dev.proef.bench.measure;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What was measured of one subject on one suite. */
public final class Column {
  private final Map<Metric, Samples> figures = new EnumMap<>(Metric.class);
  private final List<String> failures = new ArrayList<>();

  /** Why figures are missing. */
  public List<String> failures() {
    return List.copyOf(failures);
  }

  void put(Metric metric, Samples samples) {
    figures.put(metric, samples);
  }

  void fail(String reason) {
    failures.add(reason);
  }

  Optional<Samples> get(Metric metric) {
    return Optional.ofNullable(figures.get(metric));
  }
}
