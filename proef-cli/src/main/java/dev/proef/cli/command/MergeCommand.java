package dev.proef.cli.command;

import dev.proef.core.event.ExitCode;
import dev.proef.core.event.Labels;
import dev.proef.runner.history.RerunChain;
import dev.proef.runner.history.RunFiles;
import dev.proef.runner.history.RunRecord;
import dev.proef.runner.history.Runs;
import dev.proef.runner.history.Shards;
import dev.proef.runner.launch.ShardMerge;
import dev.proef.runner.project.ProefException;
import dev.proef.runner.report.ContractReport;
import dev.proef.runner.report.ContractText;
import dev.proef.runner.report.JUnitReport;
import dev.proef.runner.report.ReportFiles;
import dev.proef.runner.report.SafeText;
import dev.proef.runner.report.VerdictText;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "merge", description = "Join the records of a sharded run into one run.")
final class MergeCommand implements Action {
  @Parameters(
      arity = "1..*",
      paramLabel = "DIR",
      description = "A shard's run directory, or a directory with such runs below it.")
  List<Path> directories = List.of();

  @Option(
      names = "--run-id",
      paramLabel = "ID",
      description = "The merged run's id. Default: a new one.")
  @Nullable String runId;

  @Option(
      names = "--allow-missing",
      description = "Merge although shards are missing or unfinished, as an incomplete run.")
  boolean allowMissing;

  @Option(
      names = "--junit",
      paramLabel = "PATH",
      description = "Also write the whole run as JUnit XML.")
  @Nullable Path junit;

  @Override
  public ExitCode run(Invocation invocation) {
    Runs runs = new Runs(invocation.project().runsDirectory());
    Shards shards = Shards.read(directories.stream().map(invocation::resolve).toList());
    if (!shards.gaps().isEmpty() && !allowMissing) {
      throw ProefException.user(
          String.join("\n", shards.gaps()) + "\n  to merge what there is, add --allow-missing");
    }
    shards.gaps().forEach(invocation::warn);
    if (!shards.numbered()) {
      invocation.warn(
          "the records have no " + RunFiles.SHARD + ", so a missing shard would go unnoticed");
    }
    RunRecord merged =
        ShardMerge.into(runs, runId == null ? Runs.newId() : runId, shards, invocation::warn);
    RerunChain whole = new RerunChain(runs.chain(merged));
    if (junit != null) {
      ReportFiles.write(invocation.resolve(junit), JUnitReport.render(whole));
    }
    TextPrinter out = new TextPrinter(invocation);
    out.line(
        SafeText.line(
            "merged "
                + Labels.count(shards.records().size(), "shard")
                + " into "
                + merged.directory()));
    out.line("summary: " + merged.totals().summary());
    out.print(VerdictText.whole(whole));
    out.line(VerdictText.line(merged.verdict()));
    out.print(VerdictText.culprits(merged.verdict()));
    ContractReport.of(merged.directory()).ifPresent(it -> out.print(ContractText.of(it)));
    return shards.unreported(merged.verdict()).exitCode();
  }
}
