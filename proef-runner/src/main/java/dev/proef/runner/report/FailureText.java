package dev.proef.runner.report;

import dev.proef.core.event.Check;
import dev.proef.core.event.DifferenceList;
import dev.proef.core.event.Labels;
import dev.proef.core.event.PropertyResult;
import dev.proef.core.event.ScenarioResult;
import dev.proef.core.event.Status;
import dev.proef.core.event.StepResult;
import dev.proef.core.event.Verdict;
import dev.proef.core.text.Difference;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A failed scenario as the console and {@code explain} show it. */
public final class FailureText {
  private static final int VALUE_LIMIT = 2000;
  private static final int SOURCE_LIMIT = 300;
  private static final int LINES_LIMIT = 12;
  private static final int EXCERPT_TAIL = 40;
  private static final String STEP = "  ";
  private static final String BODY = "    ";

  private final StringBuilder text = new StringBuilder();

  private FailureText() {}

  /** Painted lines, each with its line break. */
  public static String of(ScenarioResult scenario) {
    FailureText failure = new FailureText();
    failure.heading(scenario);
    List<StepResult> failed = scenario.steps(Status.FAILED);
    failure.counterexample(scenario);
    failed.forEach(failure::step);
    String message = scenario.faultMessage();
    if (failed.isEmpty() && message != null) {
      SafeText.text(message).lines().forEach(line -> failure.line(STEP, line));
    }
    Optional.ofNullable(scenario.property())
        .flatMap(PropertyResult::command)
        .ifPresent(again -> failure.text.append(command("this case", again)));
    if (scenario.replay() != null) {
      failure.text.append(command("reproduce", scenario.replay()));
    }
    return failure.text.toString();
  }

  /**
   * A line for each reason against a run, but for failures in the suite, which speak for
   * themselves.
   */
  public static String reasons(Verdict verdict) {
    StringBuilder lines = new StringBuilder();
    for (Verdict.Reason reason : verdict.reasons()) {
      if (reason.kind() != Verdict.Kind.SCENARIOS) {
        String text = reason.kind().isOfScenarios() ? reason.message() : reason.describe();
        lines.append(Style.RED.paint("error:") + " " + SafeText.text(text) + "\n");
      }
    }
    return lines.toString();
  }

  /** A command on one unbroken line, so that it can be pasted. */
  static String command(String label, String command) {
    return BODY + Style.DIM.paint(label + ":") + " " + SafeText.command(command) + "\n";
  }

  private void heading(ScenarioResult scenario) {
    List<String> notes = new ArrayList<>(List.of(scenario.scenario().place().toString()));
    if (!scenario.inSuite()) {
      notes.add(Labels.of(scenario.scenario().phase()));
    }
    if (scenario.faulted()) {
      notes.add(scenario.faultKind());
    } else if (scenario.scenario().quarantined()) {
      notes.add("quarantined");
    }
    line(
        "",
        Style.glyph(Status.FAILED)
            + " "
            + Style.BOLD.paint(scenario.name())
            + " "
            + Style.DIM.paint("(" + String.join(", ", notes) + ")"));
  }

  private void counterexample(ScenarioResult scenario) {
    if (scenario.property() != null) {
      line(STEP, SafeText.line(scenario.property().summary()));
    }
    // The bar keeps a CI system from taking a note for a command of its own.
    scenario.notes().forEach(note -> line(STEP, Style.DIM.paint("│") + " " + SafeText.text(note)));
  }

  private void step(StepResult step) {
    String attempts = step.attempts() > 1 ? ", after " + step.attempts() + " attempts" : "";
    line(STEP, SafeText.line(step.step().sentence() + " — " + step.step().title()) + attempts);

    step.failures().forEach(this::check);
    if (step.failures().isEmpty() && step.detail() != null) {
      line(BODY, Style.RED.paint(step.detail()));
    }
    if (step.step().fragment() != null) {
      line(BODY, Style.DIM.paint("via:") + " " + SafeText.line(step.step().fragment()));
    }
    if (step.response() != null) {
      value("response", step.response(), null);
    }
    if (step.curl() != null) {
      text.append(command("curl", step.curl()));
    }
  }

  private void check(Check check) {
    Check.Failure failure = Objects.requireNonNull(check.failure());
    DifferenceList.lines(failure.message()).forEach(line -> line(BODY, Style.RED.paint(line)));
    if (!check.source().isEmpty()) {
      String place = check.place() == null ? "" : Style.CYAN.paint(check.place().toString()) + "  ";
      line(BODY, place + SafeText.line(SafeText.clip(check.source(), SOURCE_LIMIT)));
    }
    if (DifferenceList.isOne(failure.message())) {
      return;
    }
    if (failure.expected() != null && failure.actual() != null) {
      Difference actual = Difference.of(failure.actual(), failure.expected());
      if (actual.isFarIn() && !failure.actual().equals(failure.expected())) {
        excerpt("expected", Difference.of(failure.expected(), failure.actual()), Style.GREEN);
        excerpt("  actual", actual, Style.RED);
        return;
      }
    }
    if (failure.expected() != null) {
      value("expected", failure.expected(), Style.GREEN);
    }
    if (failure.actual() != null) {
      value("  actual", failure.actual(), Style.RED);
    }
  }

  /** A long value from just before its first difference to the end of that line. */
  private void excerpt(String label, Difference side, Style style) {
    String lead = side.lead();
    String start = SafeText.text((lead.equals(side.before()) ? "" : "…") + lead);
    String rest = side.differing() + side.after();
    String ownLine = rest.lines().findFirst().orElse("");
    String shown = SafeText.clip(ownLine, EXCERPT_TAIL);
    boolean moreLines = shown.equals(ownLine) && rest.length() > ownLine.length();
    value(label, start + shown + (moreLines ? " …" : ""), style);
    String margin = start.substring(start.lastIndexOf('\n') + 1).replaceAll("[^\t]", " ");
    line(BODY, Style.DIM.paint(" ".repeat(label.length()) + " │ " + margin + "^ first difference"));
  }

  /** The bar also keeps a CI system from taking a line of a response for a command of its own. */
  private void value(String label, String value, @Nullable Style style) {
    List<String> lines = List.of(SafeText.clip(SafeText.text(value), VALUE_LIMIT).split("\n", 0));
    String margin = label;
    for (String line : lines.subList(0, Math.min(lines.size(), LINES_LIMIT))) {
      line(BODY, Style.DIM.paint(margin + " │") + " " + (style == null ? line : style.paint(line)));
      margin = " ".repeat(label.length());
    }
    if (lines.size() > LINES_LIMIT) {
      line(BODY, Style.DIM.paint(margin + " │ …"));
    }
  }

  private void line(String indent, String line) {
    text.append(indent).append(line).append('\n');
  }
}
