package dev.proef.lsp.ide.results;

import dev.proef.core.feature.Feature;
import dev.proef.core.feature.FeatureFile;
import dev.proef.core.feature.Heading;
import dev.proef.core.feature.Rule;
import dev.proef.core.feature.Scenario;
import dev.proef.core.feature.ScenarioBlock;
import dev.proef.core.text.Source;
import dev.proef.core.text.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * A part of a feature that can be run.
 *
 * @param line the heading or row that stands for it
 * @param span all of it
 */
public record RunTarget(
    Kind kind,
    String name,
    Span line,
    Span span,
    List<Scenario> scenarios,
    List<RunTarget> children) {
  public enum Kind {
    FEATURE,
    RULE,
    OUTLINE,
    SCENARIO,
    ROW
  }

  /** The feature, with all its parts below it. Absent when it has no scenario. */
  public static Optional<RunTarget> of(FeatureFile file) {
    Feature feature = file.feature().orElse(null);
    if (feature == null || file.scenarios().isEmpty()) {
      return Optional.empty();
    }
    RunTarget root = group(Kind.FEATURE, feature.heading(), feature.span());
    for (Scenario scenario : file.scenarios()) {
      root.scenarios.add(scenario);
      Rule rule = scenario.rule();
      ScenarioBlock block = scenario.block();
      RunTarget holder =
          rule == null ? root : root.enter(Kind.RULE, rule.heading(), rule.span(), scenario);
      holder =
          holder.enter(
              block.isOutline() ? Kind.OUTLINE : Kind.SCENARIO,
              block.heading(),
              block.span(),
              scenario);
      if (scenario.example() != null) {
        Span row = scenario.example().row().span();
        holder.children.add(
            new RunTarget(Kind.ROW, scenario.name(), row, row, List.of(scenario), List.of()));
      }
    }
    return Optional.of(root);
  }

  /** In order of position, so that each comes after those that hold it. */
  public static List<RunTarget> in(FeatureFile file) {
    List<RunTarget> all = new ArrayList<>();
    of(file).ifPresent(root -> root.addTo(all));
    return all;
  }

  /** The targets on the lines around a cursor, the innermost first. */
  public static List<RunTarget> around(FeatureFile file, int offset) {
    Source source = file.source();
    int line = source.line(offset);
    List<RunTarget> around = new ArrayList<>();
    for (RunTarget target : in(file)) {
      if (target.kind == Kind.FEATURE
          || (source.line(target.span.start()) <= line && line <= source.line(target.span.end()))) {
        around.add(0, target);
      }
    }
    return around;
  }

  public List<String> names() {
    return scenarios.stream().map(Scenario::name).toList();
  }

  /** Such as {@code Run outline}. */
  public String action() {
    return "Run " + kind.name().toLowerCase(Locale.ROOT);
  }

  private void addTo(List<RunTarget> all) {
    all.add(this);
    children.forEach(child -> child.addTo(all));
  }

  /** Adds a scenario to the child with a heading, which is the last one or else a new one. */
  private RunTarget enter(Kind inner, Heading heading, Span whole, Scenario scenario) {
    if (children.isEmpty() || !children.get(children.size() - 1).line.equals(heading.line())) {
      children.add(group(inner, heading, whole));
    }
    RunTarget child = children.get(children.size() - 1);
    child.scenarios.add(scenario);
    return child;
  }

  private static RunTarget group(Kind kind, Heading heading, Span span) {
    return new RunTarget(
        kind, heading.name().text(), heading.line(), span, new ArrayList<>(), new ArrayList<>());
  }
}
