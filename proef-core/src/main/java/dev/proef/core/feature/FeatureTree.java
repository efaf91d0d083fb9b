package dev.proef.core.feature;

import dev.proef.core.diag.Diagnostic;
import dev.proef.core.text.Source;
import dev.proef.core.text.Span;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A feature file as it is written, before its outlines are expanded. */
record FeatureTree(
    Source source,
    Dialect dialect,
    @Nullable Feature feature,
    List<Span> comments,
    List<LostStep> lostSteps,
    List<Diagnostic> diagnostics,
    List<IrregularLine> irregular) {
  List<ScenarioBlock> blocks() {
    List<ScenarioBlock> blocks = new ArrayList<>();
    if (feature != null) {
      blocks.addAll(feature.scenarios());
      feature.rules().forEach(rule -> blocks.addAll(rule.scenarios()));
    }
    return blocks;
  }

  List<Step> steps() {
    return steps(source.span());
  }

  /** Those of every background, and of the blocks that meet a span. */
  List<Step> steps(Span lines) {
    List<Step> steps = new ArrayList<>();
    if (feature != null) {
      addSteps(feature.background(), feature.scenarios(), lines, steps);
      feature.rules().forEach(rule -> addSteps(rule.background(), rule.scenarios(), lines, steps));
    }
    return steps;
  }

  private static void addSteps(
      @Nullable Background background, List<ScenarioBlock> blocks, Span lines, List<Step> steps) {
    if (background != null) {
      steps.addAll(background.steps());
    }
    for (ScenarioBlock block : blocks) {
      if (block.span().meets(lines)) {
        steps.addAll(block.steps());
      }
    }
  }
}
