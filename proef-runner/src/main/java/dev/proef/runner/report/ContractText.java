package dev.proef.runner.report;

import java.util.List;

/** A run's contract report for a terminal: the verdict, the findings, then what qualifies them. */
public final class ContractText {
  /** Lines of each list, and groups with an example. JSON and HTML have them all. */
  private static final int MOST_LISTED = 8;

  private static final int MOST_IN_FULL = 20;
  private static final int LONGEST_RESPONSE = 400;

  private ContractText() {}

  public static String of(ContractReport report) {
    StringBuilder text = new StringBuilder();
    Style tone =
        report.findings() == 0 && !report.judgedNothing()
            ? Style.GREEN
            : report.failsTheRun() ? Style.RED : Style.YELLOW;
    text.append(tone.paint("contract: " + report.verdict())).append('\n');
    int shown = 0;
    for (ContractReport.Group group : report.groups()) {
      text.append(
          "  "
              + Style.BOLD.paint(group.operation())
              + SafeText.line(" " + group.kind() + " " + group.count())
              + "\n");
      if (shown++ < MOST_IN_FULL) {
        group.examples().stream().limit(1).forEach(example -> example(example, text));
      }
    }
    report.accepted().ifPresent(line -> text.append("  " + line + "\n"));
    list(
        "accepted, but no longer occurring (`proef accept --prune` removes them)",
        report.gone(),
        text);
    text.append(
        SafeText.line("  attempts: " + report.attempts()) + "\n  " + report.coverage() + "\n");
    list("not reached", report.notReached(), text);
    list("statuses not reached", report.statusesNotReached(), text);
    list("replies not fully judged", report.notJudged(), text);
    list("parts of the contract that could not be read", report.unreadable(), text);
    return text.toString();
  }

  private static void example(ContractReport.Example example, StringBuilder text) {
    String response = SafeText.clip(example.response().replaceAll("\\s+", " "), LONGEST_RESPONSE);
    text.append("    " + SafeText.line(example.message()) + "\n");
    detail("step", example.step(), text);
    detail("contract", example.contract(), text);
    detail("response", response, text);
    if (!example.curl().isEmpty()) {
      text.append(FailureText.command("repeat", example.curl()));
    }
  }

  private static void detail(String name, String value, StringBuilder text) {
    if (!value.isEmpty()) {
      text.append("    " + Style.DIM.paint(name + ":") + " " + SafeText.line(value) + "\n");
    }
  }

  private static void list(String title, List<String> lines, StringBuilder text) {
    if (!lines.isEmpty()) {
      text.append("  " + title + ":\n");
      lines.stream()
          .limit(MOST_LISTED)
          .forEach(line -> text.append("    " + SafeText.line(line) + "\n"));
    }
    if (lines.size() > MOST_LISTED) {
      text.append(
          "    "
              + Style.DIM.paint(
                  "and "
                      + (lines.size() - MOST_LISTED)
                      + " more, which the JSON and HTML reports list")
              + "\n");
    }
  }
}
