package dev.proef.bench.measure;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What was measured of one subject on one suite. */
final class Column {
  /** Something that fills in rows. */
  interface Work {
    void run() throws IOException, InterruptedException;
  }

  private final Map<Metric, Samples> figures = new LinkedHashMap<>();
  private final List<String> failures = new ArrayList<>();

  /** What could not be measured. */
  List<String> failures() {
    return List.copyOf(failures);
  }

  void put(Metric metric, Samples samples) {
    figures.put(metric, samples);
  }

  /** A failure is noted by its name. Its reason holds paths, and goes to standard error. */
  void attempt(String name, Work work) throws InterruptedException {
    try {
      work.run();
    } catch (IOException | RuntimeException e) {
      failures.add(name);
      System.err.println("error: " + name + ": " + (e instanceof IOException ? e.getMessage() : e));
    }
  }

  /** In the order of measuring. */
  List<Metric> metrics() {
    return List.copyOf(figures.keySet());
  }

  /** Those of its figures. */
  Column only(List<Metric> metrics) {
    Column part = new Column();
    metrics.forEach(metric -> get(metric).ifPresent(samples -> part.put(metric, samples)));
    return part;
  }

  /** A figure of this column divided by one of another, if both were measured. */
  Optional<Double> over(Metric metric, Column other, Metric its) {
    return figure(metric).flatMap(mine -> other.figure(its).map(theirs -> mine / theirs));
  }

  Optional<Double> figure(Metric metric) {
    return get(metric).map(metric::figure);
  }

  Optional<Samples> get(Metric metric) {
    return Optional.ofNullable(figures.get(metric));
  }
}
