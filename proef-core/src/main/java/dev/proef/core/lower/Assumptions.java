package dev.proef.core.lower;

import dev.proef.core.template.HiddenValue;
import dev.proef.core.template.Values;
import java.util.Set;

/**
 * What a scenario's lowering took for granted, which tells whether a run can use it as it is.
 *
 * @param provisional whether it read a global or the date, drew a case, or left out what only a run
 *     needs
 * @param plainVariables the environment variables that it took to be no credentials
 */
public record Assumptions(String runId, boolean provisional, Set<String> plainVariables) {
  /** Whether lowering for a run with these values, of the same snapshot, would give the same. */
  public boolean holdIn(Values run) {
    for (String name : plainVariables) {
      if (run.isCredential(
          HiddenValue.Source.ENVIRONMENT, name, run.environment().getOrDefault(name, ""))) {
        return false;
      }
    }
    return !provisional && runId.equals(run.runId());
  }
}
