package dev.proef.cli.command;

import dev.proef.core.event.ExitCode;
import dev.proef.core.event.Labels;
import dev.proef.core.event.ScenarioResult;
import dev.proef.core.event.Status;
import dev.proef.runner.history.Explanation;
import dev.proef.runner.history.RunRecord;
import dev.proef.runner.report.ContractReport;
import dev.proef.runner.report.ContractText;
import dev.proef.runner.report.FailureText;
import dev.proef.runner.report.SafeText;
import dev.proef.runner.report.Style;
import dev.proef.runner.report.VerdictText;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "explain", description = "Show what failed in a run, and why.")
final class ExplainCommand implements Action {
  @Parameters(arity = "0..1", paramLabel = "RUN_ID", description = "Default: the latest run.")
  @Nullable String runId;

  @Mixin final JsonOption json = new JsonOption();

  @Override
  public ExitCode run(Invocation invocation) {
    Explanation explanation = new Explanation(invocation.runs().named(runId));
    if (json.wanted()) {
      invocation.out().println(explanation.json().pretty());
    } else {
      print(explanation, new TextPrinter(invocation));
    }
    return ExitCode.OK;
  }

  private static void print(Explanation explanation, TextPrinter out) {
    RunRecord run = explanation.run();
    out.line(Style.BOLD.paint("run " + run.name()));
    if (run.head().env() != null) {
      out.line(SafeText.line("profile: " + run.head().env()));
    }
    if (run.head().rerunOf() != null) {
      out.line(SafeText.line("rerun of: " + run.head().rerunOf()));
    }
    run.head()
        .metadata()
        .forEach((key, value) -> out.line(SafeText.line("meta " + key + ": " + value)));
    out.line(
        "%s%s (%s, %s)"
            .formatted(
                run.totals().summary(),
                run.cancelled() ? " · cancelled" : "",
                Labels.count(explanation.steps(), "step"),
                Labels.count(explanation.attempts(), "attempt")));
    out.print(VerdictText.whole(explanation.chain()));
    out.line(VerdictText.line(run.verdict()));
    run.unfinished()
        .forEach(id -> out.line(SafeText.line("  never finished: " + Labels.scenario(id))));
    out.print(VerdictText.culprits(run.verdict()));
    explanation.failures().forEach(failure -> out.print("\n" + FailureText.of(failure)));
    out.print(explanation.skips().isEmpty() ? "" : "\n");
    for (ScenarioResult skip : explanation.skips()) {
      String reason = skip.reason() == null ? "" : " — " + skip.reason();
      out.line(
          Style.glyph(Status.SKIPPED)
              + SafeText.line(" " + skip.name() + " (" + skip.scenario().place() + ")" + reason));
    }
    ContractReport.of(run.directory()).ifPresent(it -> out.print("\n" + ContractText.of(it)));
    out.line("\nrecord, log and artifacts: " + SafeText.line(run.directory().toString()));
  }
}
