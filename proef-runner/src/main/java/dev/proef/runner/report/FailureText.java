package dev.proef.runner.report;

import dev.proef.core.event.Fault;
import dev.proef.core.event.PropertyResult;
import dev.proef.core.event.RunSummary;
import dev.proef.core.event.ScenarioResult;
import dev.proef.core.event.Status;
import dev.proef.runner.history.Evidence;
import dev.proef.runner.history.RecordedScenario;
import dev.proef.runner.history.RecordedStep;
import dev.proef.runner.history.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A failed scenario as the console and {@code explain} show it. */
public final class FailureText {
  private static final int VALUE_LIMIT = 2000;
  private static final int LINES_LIMIT = 12;
  private static final String STEP = "  ";
  private static final String BODY = "    ";

  private final StringBuilder text = new StringBuilder();

  private FailureText() {}

  /** Painted lines, each with its line break. */
  public static String of(RecordedScenario scenario) {
    FailureText failure = new FailureText();
    failure.heading(scenario);
    List<RecordedStep> failed = scenario.steps(Status.FAILED);
    failure.counterexample(scenario.details());
    failed.forEach(failure::step);
    String message = scenario.details().message();
    if (failed.isEmpty() && message != null) {
      Plain.text(message).lines().forEach(line -> failure.line(STEP, line));
    }
    Optional.ofNullable(scenario.details().property())
        .flatMap(PropertyResult::command)
        .ifPresent(again -> failure.text.append(command("this case", again)));
    return failure.text.toString();
  }

  /** As above, for a failure of the current run, with the command that replays it. */
  public static String of(ScenarioResult result) {
    return of(RecordedScenario.of(result))
        + (result.replay() == null ? "" : command("reproduce", result.replay()));
  }

  public static String breach(RunSummary.SlaBreach breach) {
    return "%s is %s, above the ceiling of %s"
        .formatted(breach.key(), breach.actualMs(), breach.ceilingMs());
  }

  /** A command on one unbroken line, so that it can be pasted. */
  private static String command(String label, String command) {
    return BODY + Style.DIM.paint(label + ":") + " " + Plain.text(command) + "\n";
  }

  private void heading(RecordedScenario scenario) {
    List<String> notes = new ArrayList<>(List.of(scenario.place()));
    if (!scenario.inSuite()) {
      notes.add(Words.of(scenario.phase()));
    }
    if (scenario.faulted()) {
      notes.add(scenario.details().fault() == Fault.USER ? "user error" : "system error");
    } else if (scenario.quarantined()) {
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

  private void counterexample(RecordedScenario.Details details) {
    if (details.property() != null) {
      line(STEP, Plain.line(details.property().summary()));
    }
    // The bar keeps a CI system from taking a note for a command of its own.
    details.notes().forEach(note -> line(STEP, Style.DIM.paint("│") + " " + Plain.text(note)));
  }

  private void step(RecordedStep step) {
    String attempts = step.attempts() > 1 ? ", after " + step.attempts() + " attempts" : "";
    line(STEP, Plain.line(step.place() + " — " + step.title()) + attempts);
    Evidence evidence = step.evidence();
    evidence.findings().forEach(this::finding);
    if (evidence.findings().isEmpty() && step.detail() != null) {
      line(BODY, Style.RED.paint(step.detail()));
    }
    if (step.fragment() != null) {
      line(BODY, Style.DIM.paint("via:") + " " + Plain.line(step.fragment()));
    }
    if (evidence.response() != null) {
      value("response", evidence.response(), null);
    }
    if (step.reproduce() != null) {
      text.append(command("curl", step.reproduce()));
    }
  }

  private void finding(Evidence.Finding finding) {
    line(BODY, Style.RED.paint(finding.message()));
    if (finding.source() != null) {
      String place = finding.place() == null ? "" : Style.CYAN.paint(finding.place()) + "  ";
      line(BODY, place + Plain.line(Plain.clip(finding.source(), VALUE_LIMIT)));
    }
    if (finding.expected() != null) {
      value("expected", finding.expected(), Style.GREEN);
    }
    if (finding.actual() != null) {
      value("  actual", finding.actual(), Style.RED);
    }
  }

  /** The bar also keeps a CI system from taking a line of a response for a command of its own. */
  private void value(String label, String value, @Nullable Style style) {
    List<String> lines = List.of(Plain.clip(Plain.text(value), VALUE_LIMIT).split("\n", 0));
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
