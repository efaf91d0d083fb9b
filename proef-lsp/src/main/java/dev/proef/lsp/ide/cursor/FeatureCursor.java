package dev.proef.lsp.ide.cursor;

import dev.proef.core.analysis.Snapshot;
import dev.proef.core.feature.Cell;
import dev.proef.core.feature.Feature;
import dev.proef.core.feature.FeatureFile;
import dev.proef.core.feature.Heading;
import dev.proef.core.feature.OutlinePlaceholder;
import dev.proef.core.feature.Row;
import dev.proef.core.feature.Rule;
import dev.proef.core.feature.Scenario;
import dev.proef.core.feature.ScenarioBlock;
import dev.proef.core.feature.Step;
import dev.proef.core.pack.Macro;
import dev.proef.core.text.Location;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Look-ups at a cursor in a feature. */
public final class FeatureCursor {
  /** A written step as one scenario says it: in an outline, filled in from that scenario's row. */
  public record Saying(Scenario scenario, Step step) {}

  private FeatureCursor() {}

  /** The step whose keyword or sentence is at the cursor. */
  public static Optional<Step> sentenceAt(FeatureFile file, int offset) {
    return file.stepAt(offset).filter(step -> step.span().touches(offset));
  }

  /** The scenario or outline that the cursor is in, or is adding lines to. */
  public static Optional<ScenarioBlock> blockAt(FeatureFile file, int offset) {
    return file.blocks().stream()
        .filter(block -> block.span().start() <= offset)
        .reduce((a, b) -> b);
  }

  /** Every scenario that runs a written step, lazily and in order. */
  public static Stream<Saying> sayings(FeatureFile file, Step written) {
    return file.scenarios().stream()
        .flatMap(
            scenario -> {
              int index = scenario.writtenSteps().indexOf(written);
              return index < 0
                  ? Stream.empty()
                  : Stream.of(new Saying(scenario, scenario.steps().get(index)));
            });
  }

  /** The macros that a written step matches, in any Examples row; several when it is ambiguous. */
  public static List<Macro> macros(Snapshot snapshot, FeatureFile file, Step written) {
    List<Step> steps =
        OutlinePlaceholder.in(written.text()).isEmpty()
            ? List.of()
            : sayings(file, written).map(Saying::step).toList();
    Map<Location, Macro> macros = new LinkedHashMap<>();
    for (Step step : steps.isEmpty() ? List.of(written) : steps) {
      snapshot.bind(step).macros().forEach(macro -> macros.putIfAbsent(macro.location(), macro));
    }
    return List.copyOf(macros.values());
  }

  /** The heading of the feature, and of every block inside it. */
  public static List<Heading> headings(FeatureFile file) {
    List<Heading> headings = new ArrayList<>();
    for (Feature feature : file.feature().stream().toList()) {
      headings.add(feature.heading());
      Optional.ofNullable(feature.background()).ifPresent(it -> headings.add(it.heading()));
      for (Rule rule : feature.rules()) {
        headings.add(rule.heading());
        Optional.ofNullable(rule.background()).ifPresent(it -> headings.add(it.heading()));
      }
    }
    for (ScenarioBlock block : file.blocks()) {
      headings.add(block.heading());
      block.examples().forEach(it -> headings.add(it.heading()));
    }
    return headings;
  }

  /**
   * The cells of a step's table that name params: its header if it has rows, else its first column.
   */
  public static List<Cell> keys(List<Row> table, boolean rows) {
    return rows
        ? table.get(0).cells()
        : table.stream().flatMap(row -> row.cells().stream().limit(1)).toList();
  }
}
