package dev.proef.core.feature;

import dev.proef.core.text.Span;
import java.util.List;

/** Steps that run first in each scenario of a feature or rule. */
public record Background(Heading heading, Span span, List<Step> steps) {
  public Background {
    steps = List.copyOf(steps);
  }
}
