package dev.proef.cli.command;

import dev.proef.core.analysis.FileCheck;
import dev.proef.core.analysis.Phase;
import dev.proef.core.analysis.Snapshot;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.diag.Severity;
import dev.proef.core.event.ExitCode;
import dev.proef.core.feature.FeatureFile;
import dev.proef.core.feature.Scenario;
import dev.proef.core.text.FileId;
import dev.proef.core.text.Source;
import dev.proef.runner.launch.Scenarios;
import dev.proef.runner.launch.Validation;
import dev.proef.runner.project.DiagnosticsException;
import dev.proef.runner.project.ProefException;
import dev.proef.runner.report.ReportFiles;
import dev.proef.runner.report.Sarif;
import dev.proef.runner.run.Selection;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** {@code test --dry-run}: everything up to the first request. */
record DryRun(
    Invocation invocation, SuiteArgument suite, SelectionOptions which, @Nullable Path sarif) {
  ExitCode check(Selection selection, String runId, @Nullable Path openapi) {
    Validation validation;
    try {
      validation = Validation.of(suite.load(invocation, openapi), runId);
    } catch (DiagnosticsException e) {
      writeSarif(e.diagnostics(), e.sources());
      throw e;
    }
    writeSarif(validation.diagnostics(), validation::source);
    invocation.show(validation.checked().diagnostics(), validation::source);
    Snapshot snapshot = validation.snapshot();
    List<Scenario> scenarios = new ArrayList<>();
    int steps = 0;
    int batches = 0;
    for (FeatureFile feature : snapshot.features(Phase.MAIN)) {
      FileCheck check = validation.check(feature.id());
      scenarios.addAll(feature.scenarios());
      steps += check.steps();
      batches += check.batches();
      invocation.say(
          "  ok "
              + feature.id()
              + " — "
              + counts(feature.scenarios().size(), "", check.steps(), check.batches()));
    }
    // Called only because they throw when the setup or teardown feature has no scenario.
    Scenarios.of(snapshot, Phase.SETUP);
    Scenarios.of(snapshot, Phase.TEARDOWN);
    long selected = scenarios.stream().filter(selection::selects).count();
    if (selected == 0) {
      throw ProefException.user(selection.whyNothing(scenarios));
    }
    long warnings =
        validation.diagnostics().stream().filter(it -> it.severity() == Severity.WARNING).count();
    String filtered = which.words().isEmpty() ? "" : " (" + selected + " selected)";
    invocation.say("");
    invocation.say(
        "dry-run OK: %s feature(s), %s, %s warning(s)"
            .formatted(
                snapshot.features(Phase.MAIN).size(),
                counts(scenarios.size(), filtered, steps, batches),
                warnings));
    invocation.say("next: " + invocation.commands().line("test", which.everyWord()));
    return ExitCode.OK;
  }

  private static String counts(int scenarios, String remark, int steps, int batches) {
    return scenarios
        + " scenario(s)"
        + remark
        + ", "
        + steps
        + " step(s), "
        + batches
        + " batch(es)";
  }

  /** The file never changes the verdict. */
  private void writeSarif(
      List<Diagnostic> diagnostics, Function<FileId, Optional<Source>> sources) {
    try {
      if (sarif != null) {
        ReportFiles.write(
            invocation.resolve(sarif),
            Sarif.render(diagnostics, sources, invocation.pathsForGitHub()));
      }
    } catch (ProefException e) {
      invocation.warn(e.getMessage());
    }
  }
}
