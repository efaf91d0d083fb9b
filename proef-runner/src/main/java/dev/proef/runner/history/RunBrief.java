package dev.proef.runner.history;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proef.core.event.ScenarioResult;
import dev.proef.core.json.JsonBuilder;
import dev.proef.core.json.JsonFields;
import java.util.List;
import java.util.Optional;

/**
 * A run without its steps, which are most of a record and of the time to read it.
 *
 * @param record whose scenarios may lack their steps
 * @param stepTotals what the steps came to, for each of the record's scenarios
 */
record RunBrief(RunRecord record, List<StepTotals> stepTotals) {
  /** The most attempts that a step took, and the sum of the steps' recorded durations. */
  record StepTotals(long attempts, long costMs) {
    static StepTotals of(ScenarioResult result) {
      return new StepTotals(
          result.attempts(),
          result.steps().stream().mapToLong(step -> step.duration().toMillis()).sum());
    }

    /** From a line of details; older ones do not say. */
    static Optional<StepTotals> in(JsonNode details) {
      long costMs = JsonFields.integer(details, "cost_ms", -1);
      return costMs < 0
          ? Optional.empty()
          : Optional.of(new StepTotals(JsonFields.integer(details, "attempts", 0), costMs));
    }

    JsonBuilder into(JsonBuilder details) {
      return details.put("attempts", attempts).put("cost_ms", costMs);
    }
  }
}
