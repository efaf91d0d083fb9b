package dev.proef.lsp.ide.symbol;

import dev.proef.core.analysis.Phase;
import dev.proef.core.analysis.Snapshot;
import dev.proef.core.gen.Declaration;
import dev.proef.core.pack.Actor;
import dev.proef.core.pack.ActorParams;
import dev.proef.core.pack.Catalog;
import dev.proef.core.pack.Expectation;
import dev.proef.core.pack.Fragments;
import dev.proef.core.pack.Macro;
import dev.proef.core.pack.MacroBlock;
import dev.proef.core.pack.MacroStep;
import dev.proef.core.pack.Pack;
import dev.proef.core.pack.Table;
import dev.proef.core.pack.Target;
import dev.proef.core.pattern.Match;
import dev.proef.core.text.Location;
import dev.proef.core.text.MappedText;
import dev.proef.core.text.Name;
import dev.proef.core.text.Span;
import dev.proef.lsp.ide.symbol.Occurrence.Role;
import dev.proef.lsp.ide.symbol.Symbol.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the occurrences in a pack. */
final class PackNames {
  private final Pack pack;
  private final Fragments fragments;
  // A pack that serves several suites may mean another macro in each.
  private final List<Catalog> catalogs;
  private final ActorParams actorParams;
  private final Set<Occurrence> found = new LinkedHashSet<>();

  private PackNames(Snapshot snapshot, Pack pack) {
    this.pack = pack;
    this.fragments = snapshot.fragments();
    this.actorParams = new ActorParams(snapshot.catalogOf(pack.id()));
    this.catalogs =
        Stream.of(Phase.MAIN, Phase.SETUP, Phase.TEARDOWN)
            .map(snapshot::catalog)
            .filter(catalog -> catalog.pack(pack.id()).isPresent())
            .toList();
  }

  /**
   * Those of some macros, and all that lie outside the macros.
   *
   * @param known by unplaced macro, and with its spans. It adds to them
   */
  static List<Occurrence> of(
      Snapshot snapshot,
      Pack pack,
      List<MacroBlock> blocks,
      IdentityHashMap<Macro, List<Occurrence>> known) {
    PackNames names = new PackNames(snapshot, pack);
    names.binds(pack.bind(), Owner.of(pack.id()));
    pack.generators().forEach(names::generator);
    pack.actors().forEach(names::actor);
    List<Occurrence> placed = new ArrayList<>(names.take());
    for (MacroBlock block : blocks) {
      List<Occurrence> own =
          known.computeIfAbsent(
              block.unplaced(),
              macro -> {
                names.macro(macro);
                return names.take();
              });
      for (Occurrence it : own) {
        placed.add(
            block.distance() == 0
                ? it
                : new Occurrence(it.symbol(), it.location().shift(block.distance()), it.role()));
      }
    }
    return pack.usesAliases()
        ? placed.stream().distinct().toList()
        : Collections.unmodifiableList(placed);
  }

  private List<Occurrence> take() {
    List<Occurrence> taken = List.copyOf(found);
    found.clear();
    return taken;
  }

  /** A {@code bind} key, as the variable that it supplies. */
  static Occurrence bindKey(Name key, Owner owner) {
    return variable(key, owner, Role.BIND);
  }

  /** A {@code saveAs} key, as the capture that it reads. */
  static Occurrence savedCapture(Name key, Owner owner) {
    return variable(key, owner, Role.USE);
  }

  private static Occurrence variable(Name name, Owner owner, Role role) {
    return new Occurrence(
        new Symbol(Kind.VARIABLE, name.text(), owner),
        new Location(owner.file(), name.span()),
        role);
  }

  private void generator(Declaration declaration) {
    generator(declaration.name(), Role.DECLARATION);
    declaration.uses().forEach(use -> generator(use.name(), Role.USE));
  }

  private void generator(Name name, Role role) {
    add(new Symbol(Kind.GENERATOR, name.text(), null), name.span(), role);
  }

  private void actor(Actor actor) {
    Owner owner = Owner.of(actor.login());
    add(Symbol.ofActor(actor.name().text()), actor.name().span(), Role.DECLARATION);
    actor.login().steps().forEach(step -> step(step, owner));
    actor.headers().rows().forEach(row -> value(row.value(), owner));
    actor.urls().forEach(key -> add(new Symbol(Kind.URL, key.text(), null), key.span(), Role.USE));
  }

  private void macro(Macro macro) {
    Owner owner = Owner.of(macro);
    add(Symbol.of(macro), macro.name().span(), Role.DECLARATION);
    macro.params().forEach(name -> param(name, owner, Role.DECLARATION));
    Match match = macro.match();
    if (match != null) {
      add(Symbol.of(macro), match.text().location().orElse(match.location()).span(), Role.PATTERN);
      match.captures().forEach(name -> param(name, owner, Role.ARGUMENT));
    }
    for (Table.Item row : macro.defaults().rows()) {
      param(row.key(), owner, Role.ARGUMENT);
      value(row.value(), owner);
      if (actorParams.of(macro).contains(row.key().text())) {
        NameScanner.actor(row.value()).ifPresent(found::add);
      }
    }
    binds(macro.bind(), owner);
    macro.allSteps().forEach(step -> step(step, owner));
    for (Expectation item : macro.expectations()) {
      references(item.status(), owner);
      item.bodyTexts().forEach(text -> value(text, owner));
      if (item.hurl() != null) {
        references(item.hurl(), owner);
        found.addAll(NameScanner.inAsserts(item.hurl(), owner));
      }
    }
  }

  private void step(MacroStep step, Owner owner) {
    step.texts().forEach(text -> references(text, owner));
    if (step.body() instanceof MacroStep.Inline inline) {
      found.addAll(NameScanner.inHurl(inline.hurl(), inline.tree(), owner));
    }

    actorParams.arguments(step).forEach(it -> NameScanner.actor(it).ifPresent(found::add));
    target(step);
    step.with().rows().forEach(row -> value(row.value(), owner));
    binds(step.bind(), owner);
    for (Table.Item row : step.saveAs().rows()) {
      add(new Symbol(Kind.GLOBAL, row.key().text(), null), row.key().span(), Role.DECLARATION);
      found.add(savedCapture(row.key(), owner));
    }
  }

  private void target(MacroStep step) {
    if (step.body() instanceof MacroStep.Ref ref) {
      Target target = ref.target();
      Symbol unknown = new Symbol(Kind.FRAGMENT, target.name(), null);
      add(fragments.find(target).map(Symbol::of).orElse(unknown), target.nameSpan(), Role.USE);
    } else if (step.body() instanceof MacroStep.Use use) {
      use(use.target(), step.with());
    }
  }

  private void use(Target target, Table with) {
    List<Macro> callees = catalogs.stream().flatMap(it -> it.find(target).stream()).toList();
    if (callees.isEmpty()) {
      add(new Symbol(Kind.MACRO, target.name(), null), target.nameSpan(), Role.USE);
    }
    for (Macro callee : callees) {
      add(Symbol.of(callee), target.nameSpan(), Role.USE);
      with.rows().forEach(row -> param(row.key(), Owner.of(callee), Role.ARGUMENT));
    }
  }

  private void binds(Table table, Owner owner) {
    for (Table.Item row : table.rows()) {
      found.add(bindKey(row.key(), owner));
      value(row.value(), owner);
    }
  }

  private void value(MappedText value, Owner owner) {
    references(value, owner);
    found.addAll(NameScanner.reads(value, owner));
  }

  private void references(@Nullable MappedText text, Owner owner) {
    if (text != null) {
      found.addAll(NameScanner.references(text, List.of(owner)));
    }
  }

  private void param(Name name, Owner macro, Role role) {
    add(new Symbol(Kind.PARAM, name.text(), macro), name.span(), role);
  }

  private void add(Symbol symbol, Span span, Role role) {
    if (!span.isEmpty()) {
      found.add(new Occurrence(symbol, pack.source().at(span), role));
    }
  }
}
