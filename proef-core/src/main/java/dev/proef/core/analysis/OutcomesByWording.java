package dev.proef.core.analysis;

import dev.proef.core.feature.FeatureFile;
import dev.proef.core.feature.Scenario;
import dev.proef.core.feature.Step;
import dev.proef.core.lower.ScenarioReports;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Remembers what was found in each scenario of one feature, so that a keystroke checks only those
 * that it changed, be it in the feature or in a macro.
 */
final class OutcomesByWording implements FeatureCheck.Earlier {
  /** Trying more patterns than this on every sentence costs more than checking afresh. */
  private static final int MOST_CLAIMS = 16;

  /** Its name seeds its fakes, and a parked scenario needs no secrets. */
  private record Key(String name, String wording, boolean parked, boolean broken) {}

  private static final class Checked {
    ScenarioOutcome outcome;

    /** Whether it has to be checked again. */
    boolean stale;

    /** Only one with mistakes has them, since they keep its tree alive. */
    @Nullable ScenarioReports reports;

    /** The last pass over the feature that met it. */
    int met;

    /** That of the key which it is filed under. */
    @Nullable String wording;

    Checked(ScenarioOutcome outcome, @Nullable ScenarioReports reports) {
      this.outcome = outcome;
      this.reports = reports;
    }
  }

  private final Map<Key, Checked> checked = new HashMap<>();

  /** New patterns that no whole pass has tried yet. */
  private final List<Predicate<String>> claims = new ArrayList<>();

  private final OutcomeTotals totals = new OutcomeTotals();
  private int pass;

  /** Any change beyond the feature may mend or move a mistake, so only what is clean can stay. */
  void forget(UnaryOperator<ScenarioOutcome> remainder) {
    for (Checked known : checked.values()) {
      known.outcome = remainder.apply(known.outcome);
      known.stale = !known.outcome.clean();
      known.reports = null;
    }
  }

  /** Forgets the scenarios with a sentence that a new pattern matches. */
  void forgetClaimed(Predicate<String> claimed) {
    claims.add(claimed);
    if (claims.size() > MOST_CLAIMS) {
      claims.clear();
      checked.clear();
    }
  }

  /** Starts a pass over the feature, and gives up any that is under way. */
  OutcomesByWording newPass() {
    pass++;
    return this;
  }

  @Override
  @SuppressWarnings("ReferenceEquality")
  public ScenarioOutcome outcome(int index, FeatureCheck check) {
    FeatureFile feature = check.feature();
    Scenario scenario = feature.scenarios().get(index);
    Key key =
        new Key(
            scenario.name(),
            feature.wordings().get(index),
            check.parks(scenario),
            scenario.broken());
    Checked earlier = checked.get(key);
    Checked known = earlier == null || earlier.stale || isClaimed(scenario) ? null : earlier;
    if (known != null && known.reports != null) {
      ScenarioReports moved = known.reports.in(scenario).orElse(null);
      if (moved == null) {
        known = null;
      } else {
        check.repeat(moved);
        known.reports = moved;
      }
    }
    if (known == null) {
      ScenarioReports reports = check.record(scenario);
      ScenarioOutcome outcome = check.scenario(scenario, earlier == null ? null : earlier.outcome);
      known = new Checked(outcome, reports.isEmpty() ? null : reports);
    }
    if (known.wording != key.wording) {
      // With the very string that later versions hand on, a look-up compares no text.
      known.wording = key.wording;
      checked.remove(key);
      checked.put(key, known);
    }
    known.met = pass;
    return known.outcome;
  }

  /**
   * What is gone stays for a while, since a slip in a heading breaks every scenario until mended.
   */
  @Override
  public void finished(FeatureFile feature) {
    boolean all = !claims.isEmpty() || checked.size() > 3 * feature.scenarios().size();
    checked.values().removeIf(it -> it.met != pass && (all || it.reports != null));
    claims.clear();
  }

  @Override
  public OutcomeTotals totals() {
    return totals;
  }

  private boolean isClaimed(Scenario scenario) {
    return !claims.isEmpty()
        && scenario.steps().stream()
            .map(Step::text)
            .anyMatch(text -> claims.stream().anyMatch(claim -> claim.test(text)));
  }
}
