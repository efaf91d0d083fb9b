package dev.proef.core.analysis;

import dev.proef.core.bind.WordFilter;
import dev.proef.core.feature.FeatureFile;
import dev.proef.core.feature.Step;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What checking gave for the scenarios of one version of a feature, by their position. It is a few
 * words for each, and lets an edit to a macro check only the scenarios that reach it.
 */
final class OutcomesByPosition implements FeatureCheck.Earlier {
  private final FeatureFile feature;
  private final @Nullable ScenarioOutcome[] known;
  private @Nullable WordFilter words;

  OutcomesByPosition(FeatureFile feature) {
    this.feature = feature;
    this.known = new ScenarioOutcome[feature.scenarios().size()];
  }

  @Override
  public ScenarioOutcome outcome(int index, FeatureCheck check) {
    ScenarioOutcome outcome = known[index];
    if (outcome == null || !outcome.clean()) {
      outcome = check.scenario(feature.scenarios().get(index), outcome);
      known[index] = outcome;
    }
    return outcome;
  }

  void forget(UnaryOperator<ScenarioOutcome> remainder) {
    for (int i = 0; i < known.length; i++) {
      ScenarioOutcome outcome = known[i];
      known[i] = outcome == null ? null : remainder.apply(outcome);
    }
  }

  /**
   * Forgets the scenarios with a sentence that a new pattern matches, and says whether the feature
   * has such a sentence.
   */
  boolean forgetClaimed(Predicate<WordFilter> mayBeClaimed, Predicate<String> claimed) {
    if (words == null) {
      words = new WordFilter(sentences());
    }
    if (!mayBeClaimed.test(words)) {
      return false;
    }
    boolean any = lost().anyMatch(claimed);
    for (int i = 0; i < known.length; i++) {
      for (Step step : feature.scenarios().get(i).steps()) {
        if (claimed.test(step.text())) {
          ScenarioOutcome outcome = known[i];
          known[i] = outcome == null ? null : outcome.without(Set.of());
          any = true;
          break;
        }
      }
    }
    return any;
  }

  /** With the lines of description that could be one. */
  List<String> sentences() {
    return Stream.concat(
            feature.scenarios().stream().flatMap(it -> it.steps().stream()).map(Step::text), lost())
        .toList();
  }

  private Stream<String> lost() {
    return feature.lostSteps().stream().map(lost -> lost.sentence().text());
  }
}
