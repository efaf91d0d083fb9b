package dev.proef.runner.report;

import dev.proef.core.event.ExitCode;
import dev.proef.core.event.Labels;
import dev.proef.core.event.PropertyResult;
import dev.proef.core.event.RunEvent;
import dev.proef.core.event.RunListener;
import dev.proef.core.event.RunSummary;
import dev.proef.core.event.ScenarioResult;
import dev.proef.core.event.Status;
import dev.proef.core.event.StepResult;
import dev.proef.core.event.Verdict;
import dev.proef.runner.history.RunFiles;
import dev.proef.runner.project.OptionalFile;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The report that a person watches, and its copy in {@code run.log}. */
public final class ConsoleReport implements RunListener {
  private static final int DOTS_PER_LINE = 80;

  /** What is shown of each scenario as it finishes. */
  public enum Mode {
    FULL,
    FAILED,
    DOTTED,
    QUIET
  }

  private final Screen screen;
  private final Mode mode;
  private final boolean onStderr;
  private final OptionalFile log;
  private final Path run;
  private String runId = "";
  private @Nullable ProgressLine progress;
  private int dots;
  private UnaryOperator<String> hints = UnaryOperator.identity();

  /**
   * Register it after the file reports, so that its closing line comes last.
   *
   * @param onStderr whether a machine format has taken standard output
   * @param run the run's directory
   */
  public ConsoleReport(Screen screen, Mode mode, boolean onStderr, Path run) {
    this.screen = screen;
    this.mode = mode;
    this.onStderr = onStderr;
    this.run = run;
    this.log = new OptionalFile(run.resolve(RunFiles.LOG), screen::warn);
  }

  /** Names the way to complete the commands that messages suggest. */
  public ConsoleReport suggesting(UnaryOperator<String> completion) {
    hints = completion;
    return this;
  }

  @Override
  public void runStarted(RunEvent.RunStarted event) {
    runId = SafeText.line(event.runId());
    print("proef run " + runId + "\n");
  }

  @Override
  public void suiteStarted(RunEvent.SuiteStarted event) {
    endDots();
    print(
        "running %s scenario(s) with %s job(s) — run %s\n"
            .formatted(event.scenarios().size(), event.jobs(), runId));
    if (screen.isLive() && (mode == Mode.FULL || mode == Mode.FAILED)) {
      progress = new ProgressLine(event.scenarios().size());
    }
  }

  @Override
  public void scenarioStarted(RunEvent.ScenarioStarted event) {
    if (progress != null) {
      progress.started(event.timestampMs());
    }
  }

  @Override
  public void scenarioFinished(RunEvent.ScenarioFinished event) {
    ScenarioResult scenario = event.result();
    if (progress != null && scenario.inSuite()) {
      progress.finished(scenario.status(), event.timestampMs());
    }
    boolean troubled = scenario.failed() || scenario.status() == Status.WARNED;
    if (isLeftToTheContractReport(scenario)) {
      if (scenario.failed()) {
        print(
            "  "
                + Style.glyph(scenario.status())
                + SafeText.line(
                    " "
                        + scenario.name()
                        + " ("
                        + scenario.scenario().place()
                        + ") breaks the contract")
                + "\n");
      }
    } else if (mode == Mode.FULL || (mode == Mode.FAILED && troubled)) {
      print(block(scenario));
    } else if (mode == Mode.DOTTED) {
      dot(scenario.status());
    }
  }

  @Override
  public void notice(RunEvent.Notice event) {
    endDots();
    switch (event.severity()) {
      case ERROR ->
          screen.err(
              Style.RED.paint("error:") + " " + hints.apply(SafeText.text(event.message())) + "\n");
      case WARNING -> screen.warn(event.message());
      case HINT -> screen.err("note: " + SafeText.text(event.message()) + "\n");
    }
  }

  @Override
  public void runFinished(RunEvent.RunFinished event) {
    RunSummary summary = event.summary();
    progress = null;
    screen.progress("");
    endDots();
    String totals = summary.totals().summary() + (summary.cancelled() ? " · cancelled" : "");
    Style verdict = summary.exitCode() == ExitCode.OK ? Style.GREEN : Style.RED;
    print("\n" + verdict.paint("summary: " + totals) + "\n");
    ContractReport.of(run).ifPresent(report -> print(ContractText.of(report)));
    log.close();
    printFailures(summary);
    // The command tells of reports that could not be written, since one more may yet fail.
    screen.err(hints.apply(FailureText.reasons(summary.verdict().without(Verdict.Kind.REPORT))));
    long excused = summary.results().stream().filter(ScenarioResult::excused).count();
    if (excused > 0) {
      screen.err(
          "note: " + Labels.count(excused, "quarantined failure") + " left the exit code alone\n");
    }
    // A formatter would load the JDK's locale data for this one number.
    long tenths = (summary.duration().toMillis() + 50) / 100;
    screen.err(
        ("run " + runId + " · " + tenths / 10 + "." + tenths % 10 + "s")
            + (summary.exitCode() == ExitCode.OK
                ? ""
                : hints.apply(" — see `proef explain` or `proef report`"))
            + "\n");
    screen.flush();
  }

  @Override
  public void idle() {
    if (progress != null) {
      screen.progress(progress.line());
    }
    screen.flush();
    log.flush();
  }

  /** That report has each group of findings once, however many scenarios met it. */
  private boolean isLeftToTheContractReport(ScenarioResult scenario) {
    if (mode != Mode.FAILED) {
      return false;
    }
    List<StepResult> troubled =
        scenario.steps().stream()
            .filter(it -> it.status() == Status.WARNED || it.status() == Status.FAILED)
            .toList();
    return !troubled.isEmpty()
        && (!scenario.failed()
            || (scenario.property() == null && !scenario.steps(Status.FAILED).isEmpty()))
        && troubled.stream().allMatch(it -> it.warnsOnlyOfFindings() || it.failsOnlyOfFindings());
  }

  private String block(ScenarioResult scenario) {
    StringBuilder block = new StringBuilder(1024);
    if (!scenario.skipped() || !scenario.steps().isEmpty()) {
      block
          .append("\n  ")
          .append(Style.BOLD.paint("Scenario: " + scenario.name()))
          .append(" " + Style.DIM.paint("(" + scenario.id().file() + ")") + "\n");
    }
    for (StepResult step : scenario.steps()) {
      String attempts = step.attempts() > 1 ? ", " + step.attempts() + " attempts" : "";
      Style.of(step.status()).paint(step.status().glyph(), block.append("    ")).append(' ');
      Style.DIM.paint(step.step().sentence().toString().concat(" —"), block);
      block.append(' ').append(SafeText.line(step.step().title())).append(' ');
      Style.DIM.paint("(" + step.duration().toMillis() + "ms" + attempts + ")", block).append('\n');
      if (step.detail() != null
          && step.status() != Status.FAILED
          && !(mode == Mode.FAILED && step.warnsOnlyOfFindings())) {
        block.append("      " + Style.of(step.status()).paint("↳ " + step.detail()) + "\n");
      }
    }
    String reason = scenario.reason() == null ? "" : " — " + scenario.reason();
    PropertyResult property = scenario.property();
    reason += property == null ? "" : " — " + property.summary();
    return block
        .append("    " + Style.glyph(scenario.status()))
        .append(SafeText.line(" scenario " + scenario.name() + reason) + "\n")
        .toString();
  }

  private void dot(Status status) {
    print(
        Style.of(status)
            .paint(
                switch (status) {
                  case PASSED -> ".";
                  case FAILED -> "F";
                  case SKIPPED -> "s";
                  case WARNED -> "w";
                }));
    if (++dots == DOTS_PER_LINE) {
      endDots();
    }
  }

  private void endDots() {
    if (dots > 0) {
      dots = 0;
      print("\n");
    }
  }

  private void printFailures(RunSummary summary) {
    List<ScenarioResult> failed =
        summary.results().stream()
            .filter(result -> result.failed() && !isLeftToTheContractReport(result))
            .toList();
    failed.forEach(result -> screen.err("\n" + FailureText.of(result)));
    screen.err(failed.isEmpty() ? "" : "\n");
  }

  private void print(String painted) {
    String plain = Style.strip(painted);
    screen.write(onStderr, painted, plain);
    log.write(plain);
  }
}
