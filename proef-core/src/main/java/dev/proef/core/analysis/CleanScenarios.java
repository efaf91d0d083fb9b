package dev.proef.core.analysis;

import dev.proef.core.feature.Scenario;
import dev.proef.core.feature.Step;
import dev.proef.core.lower.ScenarioReports;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Remembers what was found in each scenario of one feature, so that a keystroke checks only those
 * that it changed, be it in the feature or in a macro.
 */
final class CleanScenarios {
  /** Trying more patterns than this on every sentence costs more than checking afresh. */
  private static final int MOST_CLAIMS = 16;

  /** Its name seeds its fakes, and a parked scenario needs no secrets. */
  private record Key(String name, String wording, boolean parked) {}

  /** Only one with mistakes has {@code reports}, which keep its tree alive. */
  private record Checked(FeatureCheck.Outcome outcome, @Nullable ScenarioReports reports) {}

  private Map<Key, Checked> earlier = Map.of();
  private Map<Key, Checked> current = new HashMap<>();

  /** New patterns that the scenarios of {@code current} and of {@code earlier} have yet to meet. */
  private List<Predicate<String>> claims = new ArrayList<>();

  private List<Predicate<String>> earlierClaims = List.of();

  /** Starts a check, and forgets the scenarios that the last one did not meet. */
  void turnOver() {
    earlier = current;
    earlierClaims = claims;
    claims = new ArrayList<>();
    current = new HashMap<>(earlier.size() * 2);
  }

  /** Any change beyond the feature may mend or move a mistake, so those are forgotten too. */
  void forget(Predicate<FeatureCheck.Outcome> outdated) {
    current.values().removeIf(it -> it.reports != null || outdated.test(it.outcome));
  }

  /** Forgets the scenarios with a sentence that a new pattern matches. */
  void forgetClaimed(Predicate<String> claimed) {
    claims.add(claimed);
    if (claims.size() > MOST_CLAIMS) {
      claims.clear();
      current.clear();
    }
  }

  private boolean isClaimed(Scenario scenario) {
    return !earlierClaims.isEmpty()
        && scenario.steps().stream()
            .map(Step::text)
            .anyMatch(text -> earlierClaims.stream().anyMatch(claim -> claim.test(text)));
  }

  /** What checking a scenario gives, with its mistakes reported to the check. */
  FeatureCheck.Outcome outcome(Scenario scenario, String wording, FeatureCheck check) {
    Key key = new Key(scenario.name(), wording, check.parks(scenario));
    Checked known = scenario.broken() || isClaimed(scenario) ? null : earlier.get(key);
    if (known != null && known.reports != null) {
      ScenarioReports moved = known.reports.in(scenario).orElse(null);
      known = moved == null ? null : new Checked(known.outcome, check.repeat(moved));
    }
    if (known == null) {
      ScenarioReports reports = check.record(scenario);
      FeatureCheck.Outcome outcome = check.scenario(scenario);
      known = new Checked(outcome, outcome.clean() ? null : reports);
    }
    if (!scenario.broken()) {
      current.put(key, known);
    }
    return known.outcome;
  }
}
