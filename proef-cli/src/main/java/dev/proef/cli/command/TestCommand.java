package dev.proef.cli.command;

import dev.proef.core.engine.Cancellation;
import dev.proef.core.event.ExitCode;
import dev.proef.core.event.Labels;
import dev.proef.core.event.RunSummary;
import dev.proef.core.event.ScenarioResult;
import dev.proef.core.event.Verdict;
import dev.proef.core.json.JsonBuilder;
import dev.proef.runner.history.RunFiles;
import dev.proef.runner.history.Runs;
import dev.proef.runner.history.VerdictJson;
import dev.proef.runner.launch.Launch;
import dev.proef.runner.launch.Rerun;
import dev.proef.runner.launch.Validation;
import dev.proef.runner.project.ContractLoader;
import dev.proef.runner.project.ProefException;
import dev.proef.runner.project.Project;
import dev.proef.runner.project.ProjectFiles;
import dev.proef.runner.property.CaseToken;
import dev.proef.runner.report.RunFailures;
import dev.proef.runner.report.SafeText;
import dev.proef.runner.report.Screen;
import dev.proef.runner.run.Selection;
import dev.proef.runner.run.Shard;
import dev.proef.runner.store.ContractJson;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "test", description = "Check the suite, and run it against the API.")
final class TestCommand implements Action {
  @Mixin final SuiteArgument suite = new SuiteArgument();
  @Mixin final SelectionOptions which = new SelectionOptions();
  @Mixin final ReportOptions reports = new ReportOptions();
  @Mixin final RunIdOption runId = new RunIdOption();

  @Option(names = "--dry-run", description = "Only check: send nothing and record nothing.")
  boolean dryRun;

  @Option(
      names = "--jobs",
      paramLabel = "N",
      description = "Scenarios at a time. Default: [run] jobs, else one per processor.")
  @Nullable Integer jobs;

  @Option(names = "--max-fail", paramLabel = "N", description = "Stop after N failed scenarios.")
  long maxFail = Long.MAX_VALUE;

  @Option(
      names = "--cases",
      paramLabel = "N",
      description = "Cases of each property. Default: [property] cases, else 100.")
  @Nullable Integer cases;

  @Option(
      names = "--reproduce",
      paramLabel = "TOKEN",
      description = "Only the case of a property that a failure's token names.")
  @Nullable String reproduce;

  @Option(names = "--shuffle", description = "Run in an order that the run id decides.")
  boolean shuffle;

  @Option(names = "--store", description = "Keep every exchange, for `recheck` and `export`.")
  boolean store;

  @Option(
      names = "--openapi",
      paramLabel = "FILE",
      description = "Judge every reply against this document. Default: [contract] openapi.")
  @Nullable Path openapi;

  @Option(names = "--watch", description = "Run again whenever a file of the project changes.")
  boolean watch;

  @Option(
      names = "--meta",
      paramLabel = "KEY=VALUE",
      description = "Record this with the run. May be repeated.")
  List<String> meta = new ArrayList<>();

  /** What the options ask for in every round, once they are known to be sound. */
  private record Wanted(Selection selection, Optional<Shard> shard, Map<String, String> metadata) {}

  @Override
  public ExitCode run(Invocation invocation) {
    Wanted wanted;
    try {
      checkOptions();
      wanted = new Wanted(which.selection(), which.shard(invocation, !dryRun), metadata());
    } catch (ProefException refusal) {
      if (!dryRun) {
        reports.refused(invocation, refused(Runs.newId(), refusal));
      }
      throw refusal;
    }
    if (!watch) {
      return once(invocation, wanted, invocation.host().interrupts());
    }
    Project project = invocation.project();
    Cancellation interrupt = invocation.host().interrupts().get();
    ContractLoader contracts =
        new ContractLoader(openapi == null ? null : invocation.resolve(openapi));
    List<Path> directories = project.load(suite.path, contracts).directories();
    List<Path> files = new ArrayList<>(contracts.files());
    project.configFile().ifPresent(files::add);
    return new Watch(directories, files, project.runsDirectory())
        .repeat(invocation, interrupt, () -> once(invocation, wanted, () -> interrupt));
  }

  private void checkOptions() {
    refuseUnless(maxFail >= 1, "--max-fail must be at least 1");
    refuseUnless(jobs == null || jobs >= 0, "--jobs cannot be negative");
    refuseUnless(cases == null || cases >= 1, "--cases must be at least 1");
    refuseUnless(
        reproduce == null || CaseToken.parse(reproduce).isPresent(),
        "--reproduce takes the whole token that a failed property printed");
    refuseUnless(dryRun || reports.sarif == null, "--sarif needs --dry-run");
  }

  private ExitCode once(Invocation invocation, Wanted wanted, Supplier<Cancellation> interrupts) {
    String id = runId.next();
    if (dryRun) {
      return new DryRun(invocation, suite, which, reports.sarif)
          .check(wanted.selection, id, openapi);
    }
    try {
      return launch(invocation, id, wanted, interrupts);
    } catch (ProefException refusal) {
      RunSummary refused = refused(id, refusal);
      reports.refused(invocation, refused);
      if (!which.rerun) {
        noteRefusal(invocation, refused);
      }
      throw refusal;
    }
  }

  private static RunSummary refused(String id, ProefException refusal) {
    return RunSummary.withoutResults(
        id,
        new Verdict.Reason(
            Verdict.Kind.REFUSED, refusal.exitCode(), "nothing ran: " + refusal.getMessage()));
  }

  private static void noteRefusal(Invocation invocation, RunSummary refused) {
    try {
      invocation.runs().noteRefusal(refused);
    } catch (ProefException brokenConfiguration) {
      // Without a configuration the runs directory is unknown. A later --rerun meets the same
      // error.
    }
  }

  private ExitCode launch(
      Invocation invocation, String id, Wanted wanted, Supplier<Cancellation> interrupts) {
    ProjectFiles files = suite.load(invocation, openapi);
    Validation validation = Validation.before(files, id, wanted.selection).checked();
    invocation.show(validation.diagnostics(), validation::source);
    Optional<Rerun> rerun =
        which.rerun
            ? Optional.of(
                new Rerun(
                    validation, wanted.selection, wanted.shard, invocation.resolve(Path.of(""))))
            : Optional.empty();
    List<ScenarioResult> earlier =
        rerun.map(it -> RunFailures.withBanner(it.earlier(), it.chain())).orElse(List.of());
    if (rerun.isPresent() && rerun.get().isEmpty()) {
      (reports.format == null ? invocation.out() : invocation.err())
          .println("nothing to rerun: the latest run has no failures");
      reports.nothingToRerun(invocation.host(), id, earlier);
      return ExitCode.OK;
    }
    Screen screen = ReportOptions.screen(invocation);
    Launch launch =
        Launch.of(validation)
            .runId(id)
            .select(wanted.selection)
            .metadata(wanted.metadata)
            .shuffle(shuffle)
            .store(store)
            .maxFail(maxFail)
            .warnings(screen::warn)
            .listeners(reports.listeners(invocation, files.project().settings(), screen, earlier))
            .cancellation(interrupts.get());
    Optional.ofNullable(jobs).ifPresent(launch::jobs);
    Optional.ofNullable(cases).ifPresent(launch::cases);
    Optional.ofNullable(reproduce).flatMap(CaseToken::parse).ifPresent(launch::reproduce);
    wanted.shard.ifPresent(launch::shard);
    rerun.ifPresent(launch::rerun);
    Launch.Outcome outcome = launch.run();
    outcome
        .stored()
        .ifPresent(
            it ->
                screen.err(
                    "stored %s in %s (%s)\n"
                        .formatted(
                            Labels.count(it.attempts(), "attempt"),
                            SafeText.line(it.file().toString()),
                            size(it.bytes()))));
    screen.flush();
    outcome.summary().verdict().reasons().stream()
        .filter(it -> it.kind() == Verdict.Kind.REPORT)
        .forEach(
            it ->
                CommandFailures.report(
                    ProefException.system(it.message()), invocation.err(), false));
    if (reports.format == ReportOptions.Machine.JSON) {
      invocation.out().println(json(outcome).compact());
    }
    return outcome.exitCode();
  }

  private static String size(long bytes) {
    return bytes < 1 << 20
        ? (bytes >> 10) + " KiB"
        : String.format(Locale.ROOT, "%.1f MiB", bytes / 1048576.0);
  }

  private static JsonBuilder json(Launch.Outcome outcome) {
    RunSummary summary = outcome.summary();
    return JsonBuilder.object()
        .put("run_id", summary.runId())
        .put("passed", summary.totals().passed())
        .put("warned", summary.totals().warned())
        .put("failed", summary.totals().failed())
        .put("skipped", summary.totals().skipped())
        .put("cancelled", summary.cancelled())
        .put("exit_code", outcome.exitCode().number())
        .put("verdict", VerdictJson.of(summary.verdict()))
        .put("events", outcome.directory().resolve(RunFiles.EVENTS).toString())
        .put("env", outcome.head().env())
        .put("metadata", outcome.head().metadata())
        .putPresent(
            "store",
            outcome
                .stored()
                .map(
                    it ->
                        JsonBuilder.object()
                            .put("path", it.file())
                            .put("attempts", it.attempts())
                            .put("bytes", it.bytes()))
                .orElse(null))
        .putPresent("contract", outcome.contract().map(ContractJson::of).orElse(null));
  }

  private Map<String, String> metadata() {
    Map<String, String> pairs = new HashMap<>();
    for (String pair : meta) {
      int equals = pair.indexOf('=');
      refuseUnless(equals > 0, "--meta takes KEY=VALUE");
      String key = pair.substring(0, equals);
      refuseUnless(
          pairs.put(key, pair.substring(equals + 1)) == null, "--meta sets `" + key + "` twice");
    }
    return pairs;
  }

  private static void refuseUnless(boolean holds, String message) {
    if (!holds) {
      throw ProefException.user(message);
    }
  }
}
