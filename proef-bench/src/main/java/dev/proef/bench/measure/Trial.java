package dev.proef.bench.measure;

import dev.proef.bench.drive.Disk;
import dev.proef.bench.drive.Subject;
import dev.proef.bench.drive.Tool;
import dev.proef.bench.suite.PeerSuites;
import dev.proef.bench.suite.RunCopies;
import dev.proef.bench.suite.Suite;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One subject with its own copy of a suite, and the rows that time its commands.
 *
 * @param url the server's address
 * @param budgetMillis the time to spend on each row
 */
record Trial(Subject subject, Suite suite, String url, double budgetMillis, Column column) {
  private static final int MOST_PROCESSES = 7;
  private static final int FLAKY_RUNS = 20;

  /** A row of which each sample starts a process, or takes as long. */
  Series processes(Metric metric, int ifSlow, Series.Sampler sampler) {
    return new Series(
        column, metric, new Series.Effort(budgetMillis, 1, MOST_PROCESSES, ifSlow), sampler);
  }

  Series dryRun(int exitCode) {
    return processes(Metric.DRY_RUN, 1, () -> run(exitCode, "test", "--dry-run"));
  }

  /** Runs the suite, in the tool's own language, trusting the certificate if there is one. */
  Series test(Metric metric, @Nullable Path certificate) throws IOException {
    List<String> line = new ArrayList<>();
    switch (subject.tool()) {
      case OURS, ORIGINAL -> {
        line.addAll(List.of("test", "--jobs", "2"));
        if (certificate != null) {
          suite.trust(certificate);
        }
      }
      case HURL -> {
        line.addAll(List.of("--test", "--jobs", "2", PeerSuites.hurl(suite, url).toString()));
        if (certificate != null) {
          line.addAll(List.of("--cacert", certificate.toString()));
        }
      }
      case KARATE ->
          line.addAll(List.of("-T", "2", "-f", "~html", PeerSuites.karate(suite, url).toString()));
    }
    // The other two are several times slower, which one sample shows.
    boolean close = subject.tool() == Tool.OURS || subject.tool() == Tool.HURL;
    return processes(metric, close ? 3 : 1, () -> runAfresh(line.toArray(String[]::new)));
  }

  /** Notes the size of the latest run's record, if the suite has run. */
  void weighRecord() throws IOException, InterruptedException {
    if (column.get(Metric.TEST).isPresent()) {
      column.put(Metric.RECORD, Samples.of(Disk.megabytes(output())));
    }
  }

  Series flaky() throws IOException, InterruptedException {
    if (column.get(Metric.TEST).isEmpty()) {
      runAfresh("test", "--jobs", "2");
    }
    RunCopies.fill(output(), FLAKY_RUNS);
    return processes(Metric.FLAKY, 3, () -> run(0, "flaky"));
  }

  /** Times a command that meets no earlier run's output, and no writing that is still going on. */
  double runAfresh(String... arguments) throws IOException, InterruptedException {
    Disk.setAside(output(), subject.scratch());
    return run(0, arguments);
  }

  double run(int exitCode, String... arguments) throws IOException, InterruptedException {
    return subject.run(exitCode, suite.root(), url, arguments);
  }

  private Path output() {
    return suite.root().resolve(subject.tool() == Tool.KARATE ? "target" : ".proef-runs");
  }
}
