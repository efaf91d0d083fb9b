package dev.proef.runner.report;

import dev.proef.core.event.Place;
import dev.proef.core.event.RunEvent;
import dev.proef.core.event.RunListener;
import dev.proef.core.event.ScenarioResult;
import dev.proef.core.event.Status;
import dev.proef.core.event.StepResult;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;

/** Workflow commands on standard output, which GitHub shows on the lines that failed. */
public final class GitHubAnnotations implements RunListener {
  /** GitHub shows no more than this many errors of one step. */
  private static final int SHOWN = 10;

  private static final int TITLE_LIMIT = 200;

  private final Screen screen;
  private final UnaryOperator<String> paths;

  /**
   * @param paths spells a file of the project for GitHub
   */
  public GitHubAnnotations(Screen screen, UnaryOperator<String> paths) {
    this.paths = paths;
    this.screen = screen;
  }

  @Override
  public void runFinished(RunEvent.RunFinished event) {
    List<ScenarioResult> failed =
        Outcomes.reported(event.summary()).stream()
            .filter(ScenarioResult::failed)
            .sorted(Comparator.comparing(ScenarioResult::excused))
            .toList();
    screen.startLine();
    failed.stream().limit(SHOWN).forEach(scenario -> screen.out(annotation(scenario)));
    if (failed.size() > SHOWN) {
      screen.out(
          "::notice::%s scenarios failed; the first %s are annotated, and the job summary lists all\n"
              .formatted(failed.size(), SHOWN));
    }
    screen.flush();
  }

  private String annotation(ScenarioResult scenario) {
    // A failure in quarantine leaves the job green, so it is no error.
    String level = scenario.excused() ? "warning" : "error";
    List<StepResult> steps = scenario.steps(Status.FAILED);
    if (steps.isEmpty()) {
      return command(
          level, scenario.scenario().place(), scenario.name(), Outcomes.failure(scenario));
    }
    StepResult step = steps.get(0);
    return command(
        level,
        step.step().sentence(),
        scenario.name() + ": " + step.step().title(),
        Outcomes.why(step) + Outcomes.appendix(scenario));
  }

  private String command(String level, Place place, String title, String message) {
    String where =
        place.line() == 0
            ? ""
            : "file=%s,line=%s,"
                .formatted(property(paths.apply(place.file().path())), place.line());
    return "::%s %stitle=%s::%s\n"
        .formatted(level, where, property(SafeText.clip(title, TITLE_LIMIT)), data(message));
  }

  private static String data(String text) {
    return SafeText.text(text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A"));
  }

  private static String property(String text) {
    return data(text).replace(":", "%3A").replace(",", "%2C");
  }
}
