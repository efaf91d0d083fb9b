package dev.proef.core.feature;

import dev.proef.core.text.Location;
import dev.proef.core.text.Source;
import dev.proef.core.text.Span;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One thing that runs: a plain scenario, or one Examples row of an outline.
 *
 * @param line of its keyword, from 1; all rows of an outline share it
 * @param tags feature's, rule's, own and Examples', without {@code @} or repeats
 * @param backgrounds the feature's, then the rule's
 * @param example present for a row of an outline
 * @param twin how many scenarios before it in the file have the same heading and row values
 * @param broken whether an error in the feature touches it. It must not run, and lowering it would
 *     give follow-on errors; those of its steps that are {@link #isComplete complete} still bind.
 */
public record Scenario(
    ScenarioId id,
    int line,
    List<String> tags,
    @Nullable Rule rule,
    List<Background> backgrounds,
    ScenarioBlock block,
    @Nullable ExampleRow example,
    int twin,
    boolean broken) {
  public Scenario {
    tags = List.copyOf(tags);
    backgrounds = List.copyOf(backgrounds);
  }

  public String name() {
    return id.name();
  }

  /** What its results follow across edits. Computed on each call. */
  public ScenarioKey key() {
    return ScenarioKey.of(id.file(), block.heading().name().text(), example, twin);
  }

  /** The whole block that it was written as. */
  public Span span() {
    return block.span();
  }

  /** Whether its block or one of its backgrounds meets a span. */
  public boolean meets(Span part) {
    for (int i = 0; i < backgrounds.size(); i++) {
      if (backgrounds.get(i).span().meets(part)) {
        return true;
      }
    }
    return span().meets(part);
  }

  /**
   * How far a place in an earlier version of this scenario has moved. Absent unless it lies within
   * one block or background that no edit has touched since.
   */
  public OptionalInt movedSince(Scenario earlier, Span place) {
    if (earlier.span().contains(place)
        && NodeShift.areOneBlock(earlier.block.steps(), block.steps())) {
      return OptionalInt.of(span().start() - earlier.span().start());
    }
    for (int i = 0; i < Math.min(backgrounds.size(), earlier.backgrounds.size()); i++) {
      Background then = earlier.backgrounds.get(i);
      if (then.span().contains(place)
          && NodeShift.areOneBlock(then.steps(), backgrounds.get(i).steps())) {
        return OptionalInt.of(backgrounds.get(i).span().start() - then.span().start());
      }
    }
    return OptionalInt.empty();
  }

  /** Where to point at it: its Examples row, or else its {@code Scenario:} line. */
  public Location location() {
    return new Location(id.file(), example == null ? block.heading().line() : example.row().span());
  }

  /** Background steps, then its own. An outline's are filled in anew on each call. */
  public List<Step> steps() {
    return filled(writtenSteps());
  }

  /** Those of {@link #steps()} that come from its backgrounds. */
  public List<Step> backgroundSteps() {
    List<Step> steps = new ArrayList<>();
    backgrounds.forEach(background -> steps.addAll(background.steps()));
    return filled(steps);
  }

  private List<Step> filled(List<Step> steps) {
    ExampleRow row = example;
    return row == null ? steps : steps.stream().map(step -> step.filled(row::fill)).toList();
  }

  /** {@link #steps()} with their placeholders still in them. */
  public List<Step> writtenSteps() {
    return withBackgrounds(backgrounds, block);
  }

  /**
   * Whether one of its steps can be bound without follow-on errors: its table and docstring are
   * well-formed, and each placeholder in its sentence and table names a column.
   */
  public boolean isComplete(Step step) {
    ExampleRow row = example;
    if (!broken || row == null) {
      return step.isIntact();
    }
    Step written = step.written();
    Stream<String> cells =
        written.table().stream().flatMap(line -> line.cells().stream()).map(Cell::text);
    return step.isIntact()
        && Stream.concat(Stream.of(written.text()), cells)
            .flatMap(text -> OutlinePlaceholder.in(text).stream())
            .allMatch(placeholder -> row.cell(placeholder.name().text()).isPresent());
  }

  String wording(Source source) {
    StringBuilder said = new StringBuilder();
    for (Step step : writtenSteps()) {
      said.append(step.isIntact() ? '\0' : '\1')
          .append(source.text().substring(step.sentenceSpan().start(), step.fullSpan().end()));
    }
    if (example != null) {
      example.examples().columns().forEach(column -> said.append('\0').append(column));
      said.append('\0').append(example.row().span().of(source.text()));
    }
    return said.toString();
  }

  static List<Step> withBackgrounds(List<Background> backgrounds, ScenarioBlock block) {
    if (backgrounds.isEmpty()) {
      return block.steps();
    }
    List<Step> steps = new ArrayList<>();
    backgrounds.forEach(background -> steps.addAll(background.steps()));
    steps.addAll(block.steps());
    return Collections.unmodifiableList(steps);
  }
}
