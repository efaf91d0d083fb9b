package dev.proef.lsp.ide.rename;

import dev.proef.core.analysis.Snapshot;
import dev.proef.core.event.Place;
import dev.proef.core.feature.Scenario;
import dev.proef.core.lower.LoweredScenario;
import dev.proef.core.lower.LoweredStep;
import dev.proef.core.lower.StepVariable;
import dev.proef.core.text.Location;
import dev.proef.core.text.Span;
import dev.proef.lsp.ide.symbol.Occurrence;
import dev.proef.lsp.ide.symbol.Symbol;
import dev.proef.lsp.ide.symbol.Symbols;
import dev.proef.lsp.ide.trial.EditTrial;
import dev.proef.lsp.ide.trial.RefusedEdit;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;

/** The checks of a variable's rename that only a lowered scenario can answer. */
final class ScenarioVariables {
  private ScenarioVariables() {}

  /** A scenario has one set of variables, in which a secret overrides whatever has its name. */
  static void requireFree(
      Snapshot snapshot, EditTrial trial, List<Occurrence> family, String name) {
    String old = family.get(0).name();
    Set<Location> renamed =
        family.stream()
            .filter(it -> it.kind() == Symbol.Kind.VARIABLE)
            .map(Occurrence::location)
            .collect(Collectors.toSet());
    for (Scenario scenario : renamed.isEmpty() ? List.<Scenario>of() : trial.reached()) {
      LoweredScenario lowered = snapshot.preparer().lower(scenario);
      if (!writes(lowered, renamed)) {
        continue;
      }
      String where = "The scenario at " + Place.of(snapshot, scenario.location());
      if (lowered.secrets().contains(old)) {
        throw new RefusedEdit(
            where + " also gets `{{" + old + "}}` from a secret, which keeps its name.");
      }
      if (lowered.secrets().contains(name)
          || any(lowered, (step, it) -> it.name().text().equals(name))) {
        throw new RefusedEdit(where + " has a variable `" + name + "` already.");
      }
    }
  }

  /**
   * No edit can rename a name that is put together from parts, as in <code>{{${user}Token}}</code>.
   * A global may be read in any scenario.
   */
  static void requireSpeltOut(Symbols before, EditTrial trial, List<Occurrence> family) {
    if (family.stream().noneMatch(it -> it.kind().flows())) {
      return;
    }
    String name = family.get(0).name();
    boolean global = family.stream().anyMatch(it -> it.kind() == Symbol.Kind.GLOBAL);
    Set<Location> renamed = family.stream().map(Occurrence::location).collect(Collectors.toSet());
    Snapshot snapshot = before.snapshot();
    for (Scenario scenario : global ? snapshot.scenarios().toList() : trial.reached()) {
      LoweredScenario lowered = snapshot.preparer().lower(scenario);
      if ((global || writes(lowered, renamed)) && composes(before, lowered, name)) {
        throw composed(snapshot, scenario, name);
      }
    }
    Snapshot after = trial.after().snapshot();
    for (Scenario scenario : global ? after.scenarios().toList() : List.<Scenario>of()) {
      if (scenario.example() != null && after.preparer().lower(scenario).globals().contains(name)) {
        throw composed(after, scenario, name);
      }
    }
  }

  private static boolean any(
      LoweredScenario scenario, BiPredicate<LoweredStep, StepVariable> test) {
    return scenario.allSteps().stream()
        .anyMatch(step -> StepVariable.of(step).stream().anyMatch(it -> test.test(step, it)));
  }

  private static boolean writes(LoweredScenario scenario, Set<Location> places) {
    return any(scenario, (step, it) -> it.location(step).filter(places::contains).isPresent());
  }

  private static boolean composes(Symbols symbols, LoweredScenario scenario, String name) {
    return any(
        scenario,
        (step, it) ->
            it.name().text().equals(name)
                && !isDerived(step, it)
                && it.location(step).filter(at -> !isSpelt(symbols, at, name)).isPresent());
  }

  /** Whether it is in a line that proef writes itself, such as an assert under a body check. */
  private static boolean isDerived(LoweredStep step, StepVariable variable) {
    Span name = variable.name().span();
    return variable.bind() == null
        && step.payload().text().segmentsIn(name).stream()
            .anyMatch(
                it ->
                    !it.copied()
                        && it.via() == null
                        && it.start() < name.start()
                        && it.end() > name.end());
  }

  private static boolean isSpelt(Symbols symbols, Location place, String name) {
    return symbols.in(place.file()).stream()
        .anyMatch(it -> it.name().equals(name) && place.span().contains(it.span()));
  }

  private static RefusedEdit composed(Snapshot snapshot, Scenario scenario, String name) {
    return new RefusedEdit(
        "The scenario at "
            + Place.of(snapshot, scenario.location())
            + " puts the name `"
            + name
            + "` together from parts, which a rename cannot follow.");
  }
}
