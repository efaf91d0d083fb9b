package dev.proef.core.lower;

import dev.proef.core.diag.Code;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.gen.Choices;
import dev.proef.core.gen.Datum;
import dev.proef.core.gen.Generators;
import dev.proef.core.gen.Rejection;
import dev.proef.core.pack.Catalog;
import dev.proef.core.pack.MacroStep;
import dev.proef.core.text.Location;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The values of one case: one for each name, and new ones in each repetition. */
final class DrawnValues {
  private final LoweringContext context;
  private final Choices choices;
  private final List<DrawTrace.Line> lines = new ArrayList<>();
  private final List<Diagnostic> obstacles = new ArrayList<>();
  private Map<String, Datum> values = new HashMap<>();
  private @Nullable Catalog catalog;
  private boolean property;
  private int depth;
  private int steps;

  DrawnValues(LoweringContext context, Choices choices) {
    this.context = context;
    this.choices = choices;
  }

  /** Names resolve in the suite whose macro the current sentence calls. */
  void enter(Catalog suite) {
    catalog = suite;
  }

  void afterSteps(int count) {
    steps = count;
  }

  boolean isProperty() {
    return property;
  }

  /** Errors in the generators that were asked for. */
  List<Diagnostic> obstacles() {
    return obstacles;
  }

  DrawTrace trace(boolean hasFakes) {
    return new DrawTrace(property ? choices.recording() : null, List.copyOf(lines), hasFakes);
  }

  /** A generator's value; absent after an error. */
  Optional<Datum> value(
      String name, Location reference, Function<Collection<String>, Diagnostic> unknown) {
    property = true;
    Datum known = values.get(name);
    if (known != null) {
      return Optional.of(known);
    }
    Catalog suite = Objects.requireNonNull(catalog);
    Generators generators = suite.generators();
    Optional<List<Diagnostic>> blocked = generators.obstacles(name);
    if (blocked.isPresent()) {
      obstacles.addAll(blocked.get());
      if (generators.declaration(name).isEmpty() && !suite.incomplete()) {
        context.report(unknown.apply(generators.names()));
      }
      context.markGap();
      return Optional.empty();
    }
    try {
      Datum drawn = generators.draw(name, choices);
      values.put(name, drawn);
      lines.add(new DrawTrace.Line(depth, name + " = " + drawn.json(), steps));
      return Optional.of(drawn);
    } catch (Rejection rejection) {
      if (!rejection.isInevitable()) {
        throw new RejectedCase(name, reference, rejection.why());
      }
      context.report(
          Code.LIMIT_EXCEEDED.at(
              reference, "the simplest value of generator `" + name + "` " + rejection.why()));
      return Optional.empty();
    }
  }

  void note(String text) {
    text.lines().forEach(line -> lines.add(new DrawTrace.Line(depth, line, steps)));
  }

  void repeat(MacroStep.Repeat repeat, Location at, Runnable body) {
    property = true;
    // A check repeats at least once, so that the body's mistakes and secrets are found.
    int min = Math.max(repeat.min(), context.mayCutCorners() ? 1 : 0);
    Map<String, Datum> outer = values;
    try {
      choices.repeat(
          min,
          repeat.max(),
          number -> {
            note("Repetition #" + (number + 1));
            values = new HashMap<>();
            depth++;
            body.run();
            depth--;
          });
    } catch (Rejection rejection) {
      throw new RejectedCase("repeat", at, rejection.why());
    }
    values = outer;
  }
}
