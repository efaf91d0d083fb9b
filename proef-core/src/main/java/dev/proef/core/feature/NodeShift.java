package dev.proef.core.feature;

import dev.proef.core.text.Source;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Gives nodes their place in another text, where they stand {@code distance} further on. */
record NodeShift(Source source, int distance) {
  ScenarioBlock block(ScenarioBlock block) {
    return new ScenarioBlock(
        heading(block.heading()),
        distance == 0 ? block.span() : block.span().shift(distance),
        steps(block.steps()),
        each(block.examples(), this::examples));
  }

  @Nullable Background background(@Nullable Background background) {
    return background == null
        ? null
        : new Background(
            heading(background.heading()),
            background.span().shift(distance),
            steps(background.steps()));
  }

  /** Without its scenarios. */
  Rule rule(Rule rule) {
    return new Rule(
        heading(rule.heading()),
        rule.span().shift(distance),
        background(rule.background()),
        List.of());
  }

  /** Whether the steps of two blocks come from one reading of the same lines. */
  @SuppressWarnings("ReferenceEquality")
  static boolean areOneBlock(List<Step> a, List<Step> b) {
    return !a.isEmpty() && parsed(a) == parsed(b);
  }

  private static List<Step> parsed(List<Step> steps) {
    return steps instanceof Steps shifted ? shifted.parsed : steps;
  }

  List<Row> rows(List<Row> rows) {
    return each(rows, this::row);
  }

  private Heading heading(Heading heading) {
    return distance == 0
        ? heading
        : new Heading(
            each(heading.tags(), tag -> tag.shift(distance)),
            heading.keyword().shift(distance),
            heading.name().shift(distance),
            each(heading.description(), line -> line.shift(distance)));
  }

  private Examples examples(Examples examples) {
    Row header = examples.header();
    return new Examples(
        heading(examples.heading()),
        examples.span().shift(distance),
        header == null ? null : row(header),
        rows(examples.rows()));
  }

  private Row row(Row row) {
    return new Row(
        row.span().shift(distance),
        each(
            row.cells(),
            cell -> new Cell(cell.span().shift(distance), cell.value().shift(distance))));
  }

  private List<Step> steps(List<Step> steps) {
    return steps instanceof Steps earlier
        ? new Steps(earlier.parsed, source, earlier.distance + distance)
        : new Steps(steps, source, distance);
  }

  private <T> List<T> each(List<T> nodes, UnaryOperator<T> shift) {
    if (distance == 0 || nodes.isEmpty()) {
      return nodes;
    }
    List<T> shifted = new ArrayList<>(nodes);
    shifted.replaceAll(shift);
    return shifted;
  }

  /** Steps are most of a tree, and few are looked at between two keystrokes. */
  private static final class Steps extends AbstractList<Step> implements RandomAccess {
    private final List<Step> parsed;
    private final Source source;
    private final int distance;
    private final AtomicReference<Step @Nullable []> shifted = new AtomicReference<>();

    Steps(List<Step> parsed, Source source, int distance) {
      this.parsed = parsed;
      this.source = source;
      this.distance = distance;
    }

    @Override
    public Step get(int index) {
      if (shifted.get() == null) {
        NodeShift shift = new NodeShift(source, distance);
        Step[] steps = new Step[size()];
        for (int i = 0; i < steps.length; i++) {
          steps[i] = parsed.get(i).shifted(shift);
        }
        // Steps compare by identity, so every thread must get the same ones.
        shifted.compareAndSet(null, steps);
      }
      return Objects.requireNonNull(shifted.get())[index];
    }

    @Override
    public int size() {
      return parsed.size();
    }
  }
}
