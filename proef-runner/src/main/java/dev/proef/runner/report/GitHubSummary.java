package dev.proef.runner.report;

import dev.proef.core.event.RunEvent;
import dev.proef.core.event.RunListener;
import dev.proef.core.event.RunSummary;
import dev.proef.core.event.ScenarioResult;
import dev.proef.core.event.Status;
import dev.proef.core.event.StepResult;
import dev.proef.core.lower.LoweredStep;
import dev.proef.core.text.CodePoints;
import dev.proef.core.text.ShellWords;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The Markdown that a GitHub Actions job shows, appended when the run ends. */
public final class GitHubSummary implements RunListener {
  /** GitHub drops a step's whole summary above 1 MiB. */
  private static final int LIMIT_BYTES = 899 * 1024;

  private static final Pattern MARKUP = Pattern.compile("[\\\\`*_\\[\\]<>|~&$]");

  private final Path file;
  private final Function<String, Optional<String>> tagLinks;
  private Map<String, String> metadata = Map.of();

  /**
   * @param tagLinks the URL template for a tag
   */
  public GitHubSummary(Path file, Function<String, Optional<String>> tagLinks) {
    this.file = file;
    this.tagLinks = tagLinks;
  }

  @Override
  public void runStarted(RunEvent.RunStarted event) {
    metadata = event.metadata();
    // Touch the file now, so that a failure to write it is known before the other reports end.
    append("");
  }

  @Override
  public void runFinished(RunEvent.RunFinished event) {
    append(render(event.summary()));
  }

  private void append(String text) {
    ReportFiles.write(file, text, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
  }

  /** Failures get their room first and the table of all scenarios last, whatever their order. */
  private String render(RunSummary run) {
    List<ScenarioResult> scenarios = Outcomes.reported(run);
    Budget budget = new Budget();
    String head = budget.fit("", head(run));
    String failures = budget.fit("### failures\n\n", failures(scenarios));
    String flaky = budget.fit("### flaky passes\n\n", flaky(scenarios));
    String tags =
        budget.fit(
            "### by tag\n\n| tag | passed | failed | skipped |\n|---|---|---|---|\n",
            TagRow.of(scenarios, tagLinks).stream().map(GitHubSummary::row).toList());
    String table =
        budget.fit(
            "| scenario | status | steps |\n|---|---|---|\n",
            scenarios.stream().map(GitHubSummary::row).toList());
    String report = "proef report " + ShellWords.join(List.of(run.runId()));
    String note =
        budget.cut
            ? "_Cut to fit GitHub's limit. Where the run's record lies, "
                + code(report)
                + " shows all of it._\n\n"
            : "";
    return head + table + tags + failures + flaky + note;
  }

  private List<String> head(RunSummary run) {
    List<String> lines =
        new ArrayList<>(
            List.of(
                "## proef run " + code(run.runId()),
                "",
                (run.verdict().passed() ? "✅ " : "❌ ") + text(run.verdict().summary()),
                "",
                "**" + run.totals().summary() + "**"));
    if (!metadata.isEmpty()) {
      lines.add("");
      lines.add(
          metadata.entrySet().stream()
              .map(pair -> code(pair.getKey() + "=" + pair.getValue()))
              .collect(Collectors.joining(" · ")));
    }
    return lines;
  }

  private static List<String> failures(List<ScenarioResult> scenarios) {
    List<String> lines = new ArrayList<>();
    for (ScenarioResult scenario : scenarios) {
      List<StepResult> steps = scenario.steps(Status.FAILED);
      for (StepResult step : steps) {
        String label = LoweredStep.labelled("", step.step().label());
        String detail = Outcomes.why(step);
        lines.add(
            "- "
                + code(step.step().sentence().toString())
                + text(label + " — " + detail + (scenario.excused() ? " (quarantined)" : "")));
      }
      if (scenario.failed() && steps.isEmpty()) {
        lines.add(
            "- "
                + code(scenario.scenario().place().toString())
                + " — "
                + text(Outcomes.failure(scenario)));
      }
      if (scenario.failed()) {
        scenario.propertyReport().forEach(line -> lines.add("  - " + code(line.strip())));
      }
    }
    return lines;
  }

  private static List<String> flaky(List<ScenarioResult> scenarios) {
    return scenarios.stream()
        .filter(ScenarioResult::passedOnRetry)
        .map(
            one ->
                "- %s %s — passed on attempt %s"
                    .formatted(
                        code(one.scenario().place().toString()), text(one.name()), one.attempts()))
        .toList();
  }

  private static String row(ScenarioResult scenario) {
    String status =
        scenario.status().name().charAt(0)
            + scenario.status().id().substring(1)
            + (scenario.excused() ? " (quarantined)" : "");
    return "| %s %s | %s | %s |"
        .formatted(
            code(scenario.scenario().place().toString()).replace("|", "\\|"),
            text(scenario.name()),
            status,
            scenario.steps().size());
  }

  private static String row(TagRow row) {
    String tag = "@" + text(row.tag());
    return "| %s | %s | %s | %s |"
        .formatted(
            row.link() == null ? tag : "[" + tag + "](" + row.link() + ")",
            row.totals().passed(),
            row.totals().failed(),
            row.totals().skipped());
  }

  private static String text(String text) {
    return MARKUP.matcher(SafeText.line(text)).replaceAll("\\\\$0");
  }

  /** A code span has no escapes: it is fenced by more backticks than it holds in a row. */
  private static String code(String text) {
    String line = SafeText.line(text);
    int longest = CodePoints.longestRun(line, '`');
    String fence = "`".repeat(longest + 1);
    return longest == 0 ? fence + line + fence : fence + " " + line + " " + fence;
  }

  /** The bytes that are left for the sections to come. */
  private static final class Budget {
    private int left = LIMIT_BYTES;
    private boolean cut;

    /** The heading and the lines that fit; nothing if none does. */
    String fit(String heading, List<String> lines) {
      StringBuilder section = new StringBuilder();
      for (String line : lines) {
        String next = (section.length() == 0 ? heading : "") + line + "\n";
        int size = next.getBytes(StandardCharsets.UTF_8).length;
        if (size > left) {
          cut = true;
          break;
        }
        left -= size;
        section.append(next);
      }
      return section.length() == 0 ? "" : section + "\n";
    }
  }
}
