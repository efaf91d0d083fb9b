package dev.proef.cli.command;

import dev.proef.core.analysis.Phase;
import dev.proef.core.analysis.PreparedScenario;
import dev.proef.core.analysis.Snapshot;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.emit.Artifact;
import dev.proef.core.event.ExitCode;
import dev.proef.core.feature.Scenario;
import dev.proef.runner.launch.Scenarios;
import dev.proef.runner.launch.Validation;
import dev.proef.runner.project.AtomicFile;
import dev.proef.runner.project.DiagnosticsException;
import dev.proef.runner.project.ProefException;
import dev.proef.runner.run.ArtifactFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "artifacts", description = "Write each scenario as a file that stock hurl runs.")
final class ArtifactsCommand implements Action {
  @Mixin final SuiteArgument suite = new SuiteArgument();
  @Mixin final RunIdOption runId = new RunIdOption();

  @Option(
      names = {"-o", "--output"},
      required = true,
      paramLabel = "DIR",
      description = "Where to write them. Files of the same name are replaced, and no other.")
  Path output = Path.of("");

  /**
   * @param slug null if errors or a failure stood in the way
   */
  private record Written(
      @Nullable String slug, List<Diagnostic> diagnostics, @Nullable IOException failure) {}

  @Override
  public ExitCode run(Invocation invocation) {
    Validation validation = Validation.of(suite.loadAlone(invocation), runId.next()).checked();
    Snapshot snapshot = validation.snapshot().startingAt(Instant.now());
    ArtifactFiles files = new ArtifactFiles(invocation.resolve(output), validation.files().names());
    Set<Diagnostic> warnings = new LinkedHashSet<>(validation.diagnostics());
    List<Scenario> scenarios = Scenarios.of(snapshot, Phase.MAIN);
    try {
      AtomicFile.directoryOf(files.directory().resolve("assets"));
    } catch (IOException e) {
      throw ProefException.cannot("write to", output, e);
    }
    for (Written one : writeAll(snapshot, scenarios, files)) {
      if (one.failure() != null) {
        throw ProefException.cannot("write to", output, one.failure());
      } else if (one.slug() == null) {
        throw new DiagnosticsException(one.diagnostics(), validation::source);
      }
      for (Diagnostic warning : one.diagnostics()) {
        warnings.addAll(snapshot.shown(warning.location().file(), List.of(warning)));
      }
      invocation.out().println("  ok " + one.slug() + ".hurl");
    }
    invocation.show(List.copyOf(warnings), validation::source);
    invocation.out().println("\n" + scenarios.size() + " artifact(s) written to " + output);
    return ExitCode.OK;
  }

  /**
   * In order, and complete up to the first that fails. Later ones are then not begun, and those
   * under way are awaited, since leaving at once would cut their files short.
   */
  private static List<Written> writeAll(
      Snapshot snapshot, List<Scenario> scenarios, ArtifactFiles files) {
    Written[] results = new Written[scenarios.size()];
    AtomicInteger end = new AtomicInteger(results.length);
    IntStream.range(0, results.length)
        .parallel()
        .filter(index -> index < end.get())
        .forEach(
            index -> {
              results[index] = write(snapshot, scenarios.get(index), files);
              if (results[index].slug() == null) {
                end.accumulateAndGet(index + 1, Math::min);
              }
            });
    return Arrays.asList(results).subList(0, end.get());
  }

  private static Written write(Snapshot snapshot, Scenario scenario, ArtifactFiles files) {
    PreparedScenario prepared = snapshot.preparer().emit(scenario);
    Artifact artifact = prepared.artifact().orElse(null);
    if (artifact == null) {
      return new Written(null, prepared.errors(), null);
    }
    try {
      files.write(artifact.files());
      files.stage(artifact);
    } catch (IOException e) {
      return new Written(null, List.of(), e);
    }
    return new Written(artifact.slug(), prepared.diagnostics(), null);
  }
}
