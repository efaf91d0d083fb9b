package dev.proef.core.feature;

import dev.proef.core.text.Span;
import java.util.List;

/** A scenario or an outline as written; {@link Scenario} is what runs. */
public record ScenarioBlock(Heading heading, Span span, List<Step> steps, List<Examples> examples) {
  public ScenarioBlock {
    steps = List.copyOf(steps);
    examples = List.copyOf(examples);
  }

  /** Examples make an outline, whatever the keyword. */
  public boolean isOutline() {
    return !examples.isEmpty();
  }
}
