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
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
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

  @Override
  public ExitCode run(Invocation invocation) {
    Validation validation = Validation.of(suite.loadAlone(invocation), runId.next()).checked();
    Snapshot snapshot = validation.snapshot().startingAt(Instant.now());
    ArtifactFiles files = new ArtifactFiles(invocation.resolve(output), validation.files().names());
    Set<Diagnostic> warnings = new LinkedHashSet<>(validation.diagnostics());
    List<Scenario> scenarios = Scenarios.of(snapshot, Phase.MAIN);
    try {
      AtomicFile.directoryOf(files.directory().resolve("assets"));
      for (Scenario scenario : scenarios) {
        PreparedScenario prepared = snapshot.preparer().emit(scenario);
        for (Diagnostic warning : prepared.diagnostics()) {
          warnings.addAll(snapshot.shown(warning.location().file(), List.of(warning)));
        }
        Artifact artifact =
            prepared
                .artifact()
                .orElseThrow(() -> new DiagnosticsException(prepared.errors(), validation::source));
        files.write(artifact.files());
        if (!artifact.assets().isEmpty()) {
          files.stage(artifact);
        }
        invocation.out().println("  ok " + artifact.slug() + ".hurl");
      }
    } catch (IOException e) {
      throw ProefException.cannot("write to", output, e);
    }
    invocation.show(List.copyOf(warnings), validation::source);
    invocation.out().println("\n" + scenarios.size() + " artifact(s) written to " + output);
    return ExitCode.OK;
  }
}
