package dev.proef.runner.run;

import dev.proef.core.emit.ArtifactStep;
import dev.proef.core.text.Span;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Tells which step a line of a request belongs to: its own, or one that was merged into it. */
final class MergedSteps {
  private final List<ArtifactStep> steps;
  private final int host;
  private final TreeMap<Integer, Integer> byStart = new TreeMap<>();

  /**
   * @param host the request step's index; the steps after it and before {@code end} are merged
   */
  MergedSteps(List<ArtifactStep> steps, int host, int end) {
    this.steps = steps;
    this.host = host;
    for (int step = host + 1; step < end; step++) {
      if (!steps.get(step).span().isEmpty()) {
        byStart.put(steps.get(step).span().start(), step);
      }
    }
  }

  int owner(Span span) {
    Map.Entry<Integer, Integer> before = byStart.floorEntry(span.start());
    return before != null && span.start() < steps.get(before.getValue()).span().end()
        ? before.getValue()
        : host;
  }
}
