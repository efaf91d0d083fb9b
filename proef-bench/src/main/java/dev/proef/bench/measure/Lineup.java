package dev.proef.bench.measure;

import dev.proef.bench.drive.Tool;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The trials of several tools on one suite, ours first. */
record Lineup(List<Trial> trials) {
  /** Readies a row of a trial. */
  interface Row {
    Series of(Trial trial) throws IOException, InterruptedException;
  }

  Trial ours() {
    return trials.get(0);
  }

  /** Without the tools that only run requests. */
  Lineup proefs() {
    return new Lineup(
        trials.stream()
            .filter(it -> it.subject().tool() == Tool.OURS || it.subject().tool() == Tool.ORIGINAL)
            .toList());
  }

  /** An empty one for a tool that takes no part. */
  Column column(Tool tool) {
    return trials.stream()
        .filter(it -> it.subject().tool() == tool)
        .findFirst()
        .map(Trial::column)
        .orElseGet(Column::new);
  }

  void inTurns(Metric metric, Row row) throws InterruptedException {
    List<Series> all = new ArrayList<>();
    for (Trial trial : trials) {
      trial.column().attempt(metric.name(), () -> all.add(row.of(trial)));
    }
    Series.inTurns(all);
  }

  List<Table.Named> columns() {
    return trials.stream()
        .map(it -> new Table.Named(it.subject().tool().heading(), it.column()))
        .toList();
  }
}
