package dev.proef.core.analysis;

import dev.proef.core.bind.Binding;
import dev.proef.core.bind.Vocabulary;
import dev.proef.core.feature.Scenario;
import dev.proef.core.feature.Step;
import dev.proef.core.pack.Builtins;
import java.util.Set;

/**
 * A gap is a sentence that cannot be expanded. A keystroke in a shared pattern opens one in every
 * scenario that says it, and these tests tell when binding such a scenario finds all that lowering
 * it would.
 */
final class StepGaps {
  private StepGaps() {}

  /**
   * Whether unbound sentences are all that is wrong with a scenario in which so many mistakes were
   * found.
   */
  static boolean isOnlyUnbound(Scenario scenario, int mistakes, Vocabulary vocabulary) {
    int unbound = 0;
    for (Step step : scenario.steps()) {
      Binding binding = vocabulary.bind(step.sentence());
      if (binding instanceof Binding.Unbound) {
        unbound++;
      } else if (isGap(binding)) {
        return false;
      }
    }
    return !scenario.broken() && unbound > 0 && mistakes == (vocabulary.incomplete() ? 0 : unbound);
  }

  private static boolean isGap(Binding binding) {
    return !(binding instanceof Binding.Bound bound)
        || bound.catalog().obstacles(bound.macro()).isPresent();
  }

  /**
   * Whether some sentence cannot be expanded, and each other calls what it is proven to. Lowering
   * reports nothing that follows from a gap, so expanding those would find nothing.
   */
  static boolean hasOnlyGaps(Scenario scenario, Set<String> proven, Vocabulary vocabulary) {
    boolean gap = false;
    for (Step step : scenario.steps()) {
      Binding binding = vocabulary.bind(step.sentence());
      if (isGap(binding) || !(binding instanceof Binding.Bound bound)) {
        gap = true;
      } else if (!proven.contains(bound.macro().name().text())
          // These two may have taken over the sentence from a macro that outranked them.
          || Builtins.givesWay(bound.macro())
          || !bound.catalog().equals(vocabulary.catalog())) {
        return false;
      }
    }
    return gap;
  }
}
