package dev.proef.lsp.ide.results;

import dev.proef.core.feature.Feature;
import dev.proef.core.feature.FeatureFile;
import dev.proef.core.feature.Heading;
import dev.proef.core.feature.Scenario;
import dev.proef.core.feature.ScenarioBlock;
import dev.proef.core.text.Source;
import dev.proef.core.text.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * A part of a feature that can be run.
 *
 * @param line the heading or row that stands for it
 * @param span all of it
 */
public record RunTarget(Kind kind, Span line, Span span, List<Scenario> scenarios) {
  public enum Kind {
    FEATURE,
    RULE,
    OUTLINE,
    SCENARIO,
    ROW
  }

  /** In order of position, so that each comes after those that hold it. */
  public static List<RunTarget> in(FeatureFile file) {
    Feature feature = file.feature().orElse(null);
    if (feature == null || file.scenarios().isEmpty()) {
      return List.of();
    }
    List<RunTarget> targets = new ArrayList<>();
    targets.add(
        new RunTarget(Kind.FEATURE, feature.heading().line(), feature.span(), file.scenarios()));
    Map<Span, RunTarget> groups = new HashMap<>();
    for (Scenario scenario : file.scenarios()) {
      ScenarioBlock block = scenario.block();
      List<RunTarget> holders = new ArrayList<>();
      if (scenario.rule() != null) {
        holders.add(group(Kind.RULE, scenario.rule().heading(), scenario.rule().span()));
      }
      holders.add(
          group(block.isOutline() ? Kind.OUTLINE : Kind.SCENARIO, block.heading(), block.span()));
      for (RunTarget holder : holders) {
        if (groups.putIfAbsent(holder.line, holder) == null) {
          targets.add(holder);
        }
        groups.getOrDefault(holder.line, holder).scenarios.add(scenario);
      }
      if (scenario.example() != null) {
        Span row = scenario.example().row().span();
        targets.add(new RunTarget(Kind.ROW, row, row, List.of(scenario)));
      }
    }
    return targets;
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

  private static RunTarget group(Kind kind, Heading heading, Span span) {
    return new RunTarget(kind, heading.line(), span, new ArrayList<>());
  }
}
