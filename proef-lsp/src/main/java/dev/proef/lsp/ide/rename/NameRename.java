package dev.proef.lsp.ide.rename;

import dev.proef.core.analysis.Snapshot;
import dev.proef.core.diag.Fix;
import dev.proef.core.event.Place;
import dev.proef.core.feature.Scenario;
import dev.proef.core.lower.Bind;
import dev.proef.core.lower.Sender;
import dev.proef.core.text.FileId;
import dev.proef.core.text.Location;
import dev.proef.lsp.ide.symbol.Occurrence;
import dev.proef.lsp.ide.symbol.Symbol;
import dev.proef.lsp.ide.symbol.Symbol.Kind;
import dev.proef.lsp.ide.symbol.Symbols;
import dev.proef.lsp.ide.trial.EditTrial;
import dev.proef.lsp.ide.trial.RefusedEdit;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Gives a symbol, with all that must share its name, another one. */
final class NameRename {
  private final Symbols before;
  private final Occurrence subject;
  private final List<Occurrence> family;
  private final List<Occurrence> places;
  private final String name;

  private NameRename(Symbols before, Occurrence subject, String name) {
    this.before = before;
    this.subject = subject;
    this.family = before.family(subject);
    this.places = Occurrence.onePerPlace(family);
    this.name = name;
  }

  static List<Fix.Edit> edits(Symbols symbols, Occurrence subject, String name) {
    if (name.equals(subject.name())) {
      return List.of();
    }
    ValidNames.require(subject.kind(), name);
    return new NameRename(symbols, subject, name).edits();
  }

  private List<Fix.Edit> edits() {
    Quoting quoting = new Quoting(before.snapshot());
    EditTrial trial =
        new EditTrial(before, places.stream().map(it -> quoting.name(it, name)).toList());
    requireSameFamily(trial);
    trial.requireReadable(subject.name());
    ScenarioVariables.requireFree(before.snapshot(), trial, family, name);
    ScenarioVariables.requireSpeltOut(before, trial, family);
    trial.requireNoNewError();
    if (subject.kind() == Kind.ACTOR) {
      requireNotSent(trial);
    }
    return trial.edits();
  }

  /** After the edits, the same places must belong together, and no others. */
  private void requireSameFamily(EditTrial trial) {
    Occurrence first = places.get(0);
    Occurrence renamed =
        trial.after().in(first.file()).stream()
            .filter(
                it ->
                    it.role().spellsName() && it.name().equals(name) && trial.wrote(it.location()))
            .findFirst()
            .orElse(null);
    List<Occurrence> now =
        renamed == null ? List.of() : Occurrence.onePerPlace(trial.after().family(renamed));
    Optional<Occurrence> stranger =
        Stream.concat(now.stream(), renamed == null ? Stream.empty() : namesake(trial, renamed))
            .filter(it -> !trial.wrote(it.location()))
            .min(Comparator.comparing(it -> !it.role().declares()));
    if (stranger.isPresent()) {
      throw new RefusedEdit(
          "That would clash with the "
              + stranger.get().symbol()
              + " at "
              + trial.place(stranger.get().location())
              + ".");
    }
    if (now.size() != places.size()) {
      throw new RefusedEdit(
          "`" + name + "` cannot stand everywhere that the " + subject.symbol() + " does.");
    }
    requireSameSuppliers(trial, now);
  }

  /** Macros and fragments are looked up by name alone, whichever file declares them. */
  private Stream<Occurrence> namesake(EditTrial trial, Occurrence renamed) {
    Snapshot snapshot = before.snapshot();
    Optional<Symbol> taken = Optional.empty();
    if (renamed.kind() == Kind.FRAGMENT) {
      taken = snapshot.fragments().named(name).map(Symbol::of);
    } else if (renamed.kind() == Kind.MACRO) {
      taken =
          snapshot
              .catalogOf(Objects.requireNonNull(subject.symbol().owner()).file())
              .macro(name)
              .map(Symbol::of);
    }
    return taken.stream()
        .flatMap(symbol -> trial.after().of(symbol).stream())
        .filter(it -> it.role().declares());
  }

  /** Binds are set in name order, so a new name can change which value another bind reads. */
  private void requireSameSuppliers(EditTrial trial, List<Occurrence> now) {
    Map<Location, Location> moved = new HashMap<>();
    for (int i = 0; i < places.size(); i++) {
      moved.put(places.get(i).location(), now.get(i).location());
    }
    for (int i = 0; i < places.size(); i++) {
      if (places.get(i).kind() == Kind.VARIABLE
          && !before.declarations(places.get(i)).stream()
              .map(it -> moved.get(it.location()))
              .toList()
              .equals(
                  trial.after().declarations(now.get(i)).stream()
                      .map(Occurrence::location)
                      .toList())) {
        throw new RefusedEdit(
            "Binds are set in the order of their names, so `{{"
                + name
                + "}}` at "
                + trial.place(now.get(i).location())
                + " would no longer get the same value.");
      }
    }
  }

  /** An argument that names an actor may be sent as well, which a new name must not change. */
  private void requireNotSent(EditTrial trial) {
    Snapshot after = trial.after().snapshot();
    for (Scenario scenario : trial.reached()) {
      FileId file = scenario.id().file();
      int index =
          before.snapshot().scenarios(file).stream()
              .map(Scenario::id)
              .toList()
              .indexOf(scenario.id());
      if (!ownHurl(before.snapshot(), scenario, subject.name())
          .equals(ownHurl(after, after.scenarios(file).get(index), name))) {
        throw new RefusedEdit(
            "The scenario at "
                + Place.of(before.snapshot(), scenario.location())
                + " also sends or checks the name `"
                + subject.name()
                + "`.");
      }
    }
  }

  /** What a scenario's own steps send and check, with the actor's variables under one name. */
  private static List<String> ownHurl(Snapshot snapshot, Scenario scenario, String actor) {
    return snapshot.preparer().lower(scenario).allSteps().stream()
        .filter(step -> !step.sender().login())
        .map(step -> step.payload().text().text() + step.binds().stream().map(Bind::held).toList())
        .map(text -> text.replace(Sender.variablePrefix(actor), ""))
        .toList();
  }
}
