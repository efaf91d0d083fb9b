package dev.proef.core.analysis;

import dev.proef.core.feature.Scenario;
import dev.proef.core.feature.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Remembers the scenarios of one feature in which nothing was found, so that a keystroke checks
 * only those that it changed, be it in the feature or in a macro.
 */
final class CleanScenarios {
  /** Trying more patterns than this on every sentence costs more than checking afresh. */
  private static final int MOST_CLAIMS = 16;

  /** Its name seeds its fakes, and a parked scenario needs no secrets. */
  private record Key(String name, String wording, boolean parked) {}

  private Map<Key, FeatureCheck.Outcome> earlier = Map.of();
  private Map<Key, FeatureCheck.Outcome> current = new HashMap<>();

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

  void forget(Predicate<FeatureCheck.Outcome> outdated) {
    current.values().removeIf(outdated);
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

  FeatureCheck.Outcome outcome(
      Scenario scenario,
      String wording,
      Phase phase,
      Function<Scenario, FeatureCheck.Outcome> check) {
    Key key = new Key(scenario.name(), wording, phase.parks(scenario));
    FeatureCheck.Outcome known = scenario.broken() || isClaimed(scenario) ? null : earlier.get(key);
    FeatureCheck.Outcome outcome = known == null ? check.apply(scenario) : known;
    if (outcome.clean()) {
      current.put(key, outcome);
    }
    return outcome;
  }
}
