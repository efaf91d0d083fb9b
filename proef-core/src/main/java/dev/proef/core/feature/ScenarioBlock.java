package dev.proef.core.feature;

import dev.proef.core.text.Span;
import java.util.List;

/**
 * A scenario or an outline as written; {@link Scenario} is what runs.
 *
 * @param steps an unmodifiable list, which is not copied since it may be filled when first read
 */
public record ScenarioBlock(Heading heading, Span span, List<Step> steps, List<Examples> examples) {
  public ScenarioBlock {
    examples = List.copyOf(examples);
  }

  /** Examples make an outline, whatever the keyword. */
  public boolean isOutline() {
    return !examples.isEmpty();
  }
}
