package dev.proef.cli.command;

import dev.proef.core.event.ExitCode;
import dev.proef.core.event.Labels;
import dev.proef.core.event.Verdict;
import dev.proef.core.json.JsonBuilder;
import dev.proef.core.openapi.Contract;
import dev.proef.core.openapi.Deployment;
import dev.proef.core.oracle.ContractJudge;
import dev.proef.runner.history.ContractOutcome;
import dev.proef.runner.history.ContractOutcome.Conditions;
import dev.proef.runner.history.RunFiles;
import dev.proef.runner.history.Runs;
import dev.proef.runner.history.StrictContract;
import dev.proef.runner.history.VerdictJson;
import dev.proef.runner.project.ContractLoader;
import dev.proef.runner.project.ProefException;
import dev.proef.runner.project.Project;
import dev.proef.runner.report.ContractReport;
import dev.proef.runner.report.ContractText;
import dev.proef.runner.report.Style;
import dev.proef.runner.report.VerdictText;
import dev.proef.runner.store.ContractJson;
import dev.proef.runner.store.StoredRun;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "recheck",
    description = "Judge a stored run against an OpenAPI document, without calling the API.")
final class RecheckCommand implements Action {
  @Parameters(arity = "0..1", paramLabel = "RUN_ID", description = "Default: the latest run.")
  @Nullable String runId;

  @Option(
      names = "--openapi",
      paramLabel = "FILE",
      description = "Default: the file that the run used, else [contract] openapi.")
  @Nullable Path openapi;

  @Mixin final JsonOption json = new JsonOption();

  @Override
  public ExitCode run(Invocation invocation) {
    Project project = invocation.project();
    Path directory = new Runs(project.runsDirectory()).directoryOf(runId);
    ContractJudge judge;
    try (StoredRun run = StoredRun.open(directory)) {
      judge = new ContractJudge(api(invocation, project, run.meta()));
      run.forEachAttempt(
          attempt ->
              judge.conclude(
                  judge.examine(attempt, attempt.attempt().exchanges()), attempt::attempt));
    }
    ContractOutcome live = ContractJson.read(directory).orElse(null);
    ContractOutcome report =
        ContractOutcome.of(judge.tally(), new Conditions(false, false, null, null))
            .ofWholeRun(live != null && live.acceptance().wholeRun());
    boolean isPart =
        Files.exists(directory.resolve(RunFiles.SHARD))
            || (live != null && live.conditions().filtered());
    Verdict verdict = verdict(report, isPart);
    if (json.wanted()) {
      JsonBuilder answer =
          ContractJson.comparedWith(live, report)
              .put("run_id", directory.getFileName())
              .put("verdict", VerdictJson.of(verdict));
      invocation.out().println(answer.pretty());
    } else {
      TextPrinter out = new TextPrinter(invocation);
      out.line(Style.BOLD.paint("run " + directory.getFileName()));
      out.print(ContractText.of(new ContractReport(report, live)));
      out.line(VerdictText.line(verdict));
    }
    return verdict.exitCode();
  }

  /** On the contract alone. A part of a suite may well have sent the API nothing. */
  private static Verdict verdict(ContractOutcome report, boolean isPart) {
    long findings = report.findings();
    Optional<String> why =
        findings > 0
            ? Optional.of("the run has " + Labels.count(findings, "finding"))
            : StrictContract.whyNoneWasJudged(report)
                .filter(it -> !isPart)
                .map(it -> "nothing was judged: " + it);
    return new Verdict(
        why.map(it -> new Verdict.Reason(Verdict.Kind.CONTRACT, ExitCode.TEST_FAILURE, it)).stream()
            .toList());
  }

  private Deployment api(Invocation invocation, Project project, Map<String, String> meta) {
    String used = meta.get(StoredRun.OPENAPI);
    Path file =
        openapi != null ? invocation.resolve(openapi) : used == null ? null : project.resolve(used);
    Contract contract =
        new ContractLoader(file)
            .require(project)
            .orElseThrow(
                () ->
                    ProefException.user(
                        "there is no contract: give --openapi, or set `openapi` under [contract] in proef.toml"));
    String key = meta.getOrDefault(StoredRun.URL_KEY, project.settings().contract().url());
    return new Deployment(contract, key == null ? null : meta.get(StoredRun.URL_PREFIX + key));
  }
}
