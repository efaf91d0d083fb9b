package dev.proef.core.analysis;

import dev.proef.core.diag.Diagnostic;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The sum of a feature's outcomes, which follows an edit by counting only those that differ. */
final class OutcomeTotals {
  private List<ScenarioOutcome> counted = List.of();
  private final Names macros = new Names();
  private final Names secrets = new Names();
  private int steps;
  private int batches;
  private int incomplete;
  private int readingGlobals;
  private int readingAssets;

  /** Counts these outcomes, which must not change any more, in place of the last ones. */
  @SuppressWarnings("ReferenceEquality")
  OutcomeTotals recount(List<ScenarioOutcome> outcomes) {
    int start = 0;
    int oldEnd = counted.size();
    int newEnd = outcomes.size();
    while (start < Math.min(oldEnd, newEnd) && counted.get(start) == outcomes.get(start)) {
      start++;
    }
    while (start < Math.min(oldEnd, newEnd)
        && counted.get(oldEnd - 1) == outcomes.get(newEnd - 1)) {
      oldEnd--;
      newEnd--;
    }
    outcomes.subList(start, newEnd).forEach(outcome -> count(outcome, 1));
    counted.subList(start, oldEnd).forEach(outcome -> count(outcome, -1));
    counted = outcomes;
    return this;
  }

  /**
   * @param lostSteps whether the feature has a step that no scenario holds
   */
  FileCheck check(List<Diagnostic> diagnostics, boolean lostSteps) {
    return new FileCheck(
        diagnostics,
        macros.present(),
        secrets.present(),
        steps,
        batches,
        incomplete == 0 && !lostSteps,
        readingGlobals > 0,
        readingAssets > 0);
  }

  private void count(ScenarioOutcome outcome, int times) {
    macros.count(outcome.macros(), times);
    secrets.count(outcome.secrets(), times);
    steps += times * outcome.steps();
    batches += times * outcome.batches();
    incomplete += outcome.complete() ? 0 : times;
    readingGlobals += outcome.readsGlobals() ? times : 0;
    readingAssets += outcome.readsAssets() ? times : 0;
  }

  private static final class Names {
    private final Map<String, Integer> uses = new HashMap<>();
    private @Nullable Set<String> present;

    void count(Set<String> names, int times) {
      int before = uses.size();
      for (String name : names) {
        uses.merge(name, times, (sum, more) -> sum + more == 0 ? null : sum + more);
      }
      if (uses.size() != before) {
        present = null;
      }
    }

    /** The same instance for as long as they are the same. */
    Set<String> present() {
      if (present == null) {
        // Set.copyOf probes linearly, which is slow for thousands of similar names.
        present =
            uses.size() > 16
                ? Collections.unmodifiableSet(new HashSet<>(uses.keySet()))
                : Set.copyOf(uses.keySet());
      }
      return present;
    }
  }
}
