package dev.proef.core.feature;

import dev.proef.core.text.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A group of scenarios inside a feature. */
public record Rule(
    Heading heading, Span span, @Nullable Background background, List<ScenarioBlock> scenarios) {
  public Rule {
    scenarios = List.copyOf(scenarios);
  }
}
