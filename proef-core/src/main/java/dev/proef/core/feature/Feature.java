package dev.proef.core.feature;

import dev.proef.core.text.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A feature as written. The span of every block runs from its keyword to its last content. */
public record Feature(
    Heading heading,
    Span span,
    @Nullable Background background,
    List<ScenarioBlock> scenarios,
    List<Rule> rules) {
  public Feature {
    scenarios = List.copyOf(scenarios);
    rules = List.copyOf(rules);
  }
}
