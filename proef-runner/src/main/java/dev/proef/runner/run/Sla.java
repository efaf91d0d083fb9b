package dev.proef.runner.run;

import dev.proef.core.config.Settings;
import dev.proef.core.event.RunSummary;
import dev.proef.core.event.ScenarioResult;
import dev.proef.core.event.Status;
import dev.proef.core.event.StepResult;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Holds step durations against the ceilings of {@code [sla]}. */
public final class Sla {
  private Sla() {}

  public static List<RunSummary.SlaBreach> breaches(
      Settings.Sla ceilings, List<ScenarioResult> suite) {
    if (ceilings.p95Ms() == null && ceilings.maxMs() == null) {
      return List.of();
    }
    List<StepResult> slowestFirst =
        suite.stream()
            .filter(result -> !result.scenario().quarantined())
            .flatMap(result -> result.steps().stream())
            .filter(step -> step.status() != Status.SKIPPED)
            .sorted(Comparator.comparing(StepResult::duration).reversed())
            .toList();
    int size = slowestFirst.size();
    int nearestRank = (int) ((size * 95L + 99) / 100);
    return size == 0
        ? List.of()
        : Stream.of(
                breach("p95-ms", ceilings.p95Ms(), size - nearestRank, slowestFirst),
                breach("max-ms", ceilings.maxMs(), 0, slowestFirst))
            .flatMap(Optional::stream)
            .toList();
  }

  private static Optional<RunSummary.SlaBreach> breach(
      String key, @Nullable Long ceiling, int position, List<StepResult> slowestFirst) {
    long actual = slowestFirst.get(position).duration().toMillis();
    return ceiling == null || actual <= ceiling
        ? Optional.empty()
        : Optional.of(
            new RunSummary.SlaBreach(
                key, ceiling, actual, slowestFirst.stream().limit(3).toList()));
  }
}
