package dev.proef.bench.measure;

import dev.proef.bench.drive.Tool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** The rows of the commands that list a suite, read a record or read a contract. */
final class CommandRows {
  /** No warming up, since a command that ran before has read the same files. */
  private static final Series.Effort THREE = new Series.Effort(0, 0, 3, 3);

  /** A contract that nginx's answer breaks, so that every reply has a finding. */
  private static final String CONTRACT =
      """
      openapi: 3.1.0
      info: {title: Items, version: "1"}
      paths:
        /items/{id}:
          get:
            responses:
              "200":
                description: An item
                content:
                  application/json:
                    schema: {type: object, required: [id, name, price]}
      """;

  private CommandRows() {}

  static void ofSuite(Lineup both) throws InterruptedException {
    for (String command : List.of("flows", "macros", "fragments")) {
      time(both, command, 0, command);
    }
    time(both, "fmt", 0, "fmt suite");
    Metric artifacts = Metric.median("`artifacts`");
    both.inTurns(artifacts, it -> intoNewFolder(it, artifacts, "artifacts"));
    for (Trial trial : both.trials()) {
      trial.column().attempt("The runs that are read", () -> record(trial));
    }
    time(both, "explain", 0, "explain second");
    time(both, "report", 0, "report second");
    time(both, "diff", 0, "diff first second");
    Lineup ours = new Lineup(List.of(both.ours()));
    time(ours, "export --format har", 0, "export stored --format har -o stored.har");
    time(ours, "recheck", 1, "recheck stored");
    time(ours, "accept", 0, "accept stored");
    time(ours, "merge", 0, "merge .proef-runs/one .proef-runs/two");
    time(ours, "demo", 0, "demo --port 0 example");
  }

  /** Every request of the suite is unknown to the document, and gets a warning. */
  static void ofContract(Trial trial, Path document) throws IOException, InterruptedException {
    Path file = document.toRealPath();
    String which =
        " `%s`, %s MB"
            .formatted(
                file.subpath(Math.max(file.getNameCount() - 2, 0), file.getNameCount()),
                Table.rounded(Files.size(file) / 1e6));
    new Series(
            trial.column(),
            Metric.median("`test --dry-run` under" + which),
            THREE,
            () -> trial.run(0, "test", "--dry-run", "--openapi", file.toString()))
        .take();
    Metric importing = Metric.median("`import openapi` of" + which);
    intoNewFolder(trial, importing, "import", "openapi", file.toString()).take();
  }

  private static void record(Trial trial) throws IOException, InterruptedException {
    trial.run(0, "test", "--run-id", "first");
    trial.run(0, "test", "--run-id", "second");
    if (trial.subject().tool() == Tool.OURS) {
      trial.run(0, "test", "--run-id", "one", "--shard", "1/2");
      trial.run(0, "test", "--run-id", "two", "--shard", "2/2");
      Files.writeString(trial.suite().root().resolve("api.yaml"), CONTRACT);
      trial.run(0, "test", "--run-id", "stored", "--store", "--openapi", "api.yaml");
    }
  }

  private static void time(Lineup lineup, String name, int exitCode, String line)
      throws InterruptedException {
    Metric metric = Metric.median("`" + name + "`");
    lineup.inTurns(
        metric,
        it -> new Series(it.column(), metric, THREE, () -> it.run(exitCode, line.split(" "))));
  }

  private static Series intoNewFolder(Trial trial, Metric metric, String... command) {
    return new Series(
        trial.column(),
        metric,
        THREE,
        () -> {
          String[] line = Arrays.copyOf(command, command.length + 2);
          line[command.length] = "-o";
          line[command.length + 1] =
              Files.createTempDirectory(trial.subject().scratch(), "written-").toString();
          return trial.run(0, line);
        });
  }
}
