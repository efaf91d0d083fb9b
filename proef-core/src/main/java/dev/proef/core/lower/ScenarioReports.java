package dev.proef.core.lower;

import dev.proef.core.diag.Diagnostic;
import dev.proef.core.diag.Fix;
import dev.proef.core.feature.Scenario;
import dev.proef.core.text.FileId;
import dev.proef.core.text.Location;
import dev.proef.core.text.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** The mistakes that were met in one scenario, in order, to be reported again without lowering. */
public record ScenarioReports(Scenario scenario, List<Report> reports) {
  /**
   * @param step its index among the scenario's steps, or -1
   * @param suggested whether the patterns were searched for what its sentence may have meant
   */
  record Report(int step, Diagnostic problem, boolean suggested) {}

  public boolean isEmpty() {
    return reports.isEmpty();
  }

  /** Those of a later version that says the same; absent if an edit may have moved them apart. */
  public Optional<ScenarioReports> in(Scenario later) {
    FileId file = later.id().file();
    List<Report> moved = new ArrayList<>(reports.size());
    for (Report report : reports) {
      OptionalInt distance =
          extent(report.problem, file)
              .map(it -> later.movedSince(scenario, it))
              .orElse(OptionalInt.of(0));
      if (distance.isEmpty() || report.step < 0) {
        return Optional.empty();
      }
      int by = distance.getAsInt();
      moved.add(
          by == 0
              ? report
              : new Report(report.step, report.problem.shift(file, by), report.suggested));
    }
    return Optional.of(new ScenarioReports(later, moved));
  }

  /** All that a diagnostic points at in one file. */
  private static Optional<Span> extent(Diagnostic problem, FileId file) {
    List<Location> places = new ArrayList<>(List.of(problem.location()));
    problem.related().forEach(related -> places.add(related.location()));
    for (Fix fix : problem.fixes()) {
      fix.edits().forEach(edit -> places.add(edit.location()));
    }
    return places.stream()
        .filter(it -> it.file().equals(file))
        .map(Location::span)
        .reduce(Span::union);
  }
}
