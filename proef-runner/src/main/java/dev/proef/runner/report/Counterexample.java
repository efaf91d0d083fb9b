package dev.proef.runner.report;

import dev.proef.core.event.PropertyResult;
import dev.proef.runner.history.RecordedScenario;
import java.util.List;
import java.util.stream.Collectors;

/** The values behind a failure, for reports that hold plain text. */
final class Counterexample {
  private Counterexample() {}

  /** How a property went, what was drawn and noted, and the command that runs that case again. */
  static List<String> lines(RecordedScenario scenario) {
    return PropertyResult.report(scenario.details().property(), scenario.details().notes());
  }

  /** The same lines, each after a line break. */
  static String appendix(RecordedScenario scenario) {
    return lines(scenario).stream().map(line -> "\n" + line).collect(Collectors.joining());
  }
}
