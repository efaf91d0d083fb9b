package dev.proef.lsp.ide.symbol;

import dev.proef.core.analysis.Snapshot;
import dev.proef.core.feature.Step;
import dev.proef.core.pack.Actor;
import dev.proef.core.pack.BindScope;
import dev.proef.core.pack.Catalog;
import dev.proef.core.pack.Expectation;
import dev.proef.core.pack.Macro;
import dev.proef.core.pack.MacroStep;
import dev.proef.core.pack.Pack;
import dev.proef.core.pack.StepEffect;
import dev.proef.core.pack.Table;
import dev.proef.core.pack.UseGraph;
import dev.proef.core.reuse.Reachable;
import dev.proef.core.text.FileId;
import dev.proef.core.text.Location;
import dev.proef.core.text.MappedText;
import dev.proef.lsp.ide.symbol.BoundFeature.Call;
import dev.proef.lsp.ide.symbol.BoundFeature.Script;
import dev.proef.lsp.ide.symbol.Occurrence.Role;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;

/**
 * Where the values of one Hurl variable come from. It walks each macro once, and then each scenario
 * over what its macros leave behind, so that two captures named {@code id} stay apart unless some
 * step can read either.
 */
final class Flow {
  /** What a run of steps does with the variable. */
  private final class Walk {
    /** The reads that may come before it supplies the variable itself. */
    final Set<Occurrence> open = new LinkedHashSet<>();

    /** The suppliers whose value may hold at its end. */
    final Set<Occurrence> live = new LinkedHashSet<>();

    /** Whether it surely replaces an earlier value. */
    boolean supplies;

    void read(Occurrence read) {
      link(suppliers, read, live);
      if (!supplies) {
        open.add(read);
      }
    }

    void supply(Collection<Occurrence> values, boolean surely) {
      if (surely) {
        live.clear();
        supplies = true;
      }
      live.addAll(values);
    }

    void take(Occurrence mention) {
      if (mention.role().declares()) {
        supply(List.of(mention), true);
      } else {
        read(mention);
      }
    }

    void run(Walk inner, boolean surely) {
      inner.open.forEach(this::read);
      supply(inner.live, surely && inner.supplies);
    }

    /** An argument may be read anywhere in the macro that gets it. */
    void pass(Occurrence argument, Walk callee) {
      read(argument);
      link(suppliers, argument, callee.live);
    }
  }

  private final Symbols symbols;
  private final String name;
  private final List<Occurrence> occurrences;
  private final List<Occurrence> captures;
  private final Map<Symbol, List<Occurrence>> declared = new HashMap<>();
  private final Map<Owner, Walk> walks = new HashMap<>();
  private final Map<Location, Set<Occurrence>> suppliers = new HashMap<>();
  private final Map<Location, Set<Occurrence>> readers = new HashMap<>();

  /** The reads that some scenario reaches before anything supplies them. */
  private final Set<Location> unsupplied = new HashSet<>();

  private int depth;

  /**
   * @param occurrences those of every variable and global with this name
   */
  Flow(Symbols symbols, String name, List<Occurrence> occurrences) {
    this.symbols = symbols;
    this.name = name;
    this.occurrences = occurrences;
    for (Occurrence it : occurrences) {
      if (it.role().declares()) {
        declared.computeIfAbsent(it.symbol(), symbol -> new ArrayList<>()).add(it);
      }
    }
    captures =
        occurrences.stream()
            .filter(it -> it.kind() == Symbol.Kind.VARIABLE && it.role() == Role.DECLARATION)
            .toList();
    Set<FileId> spelling = new LinkedHashSet<>();
    occurrences.forEach(it -> spelling.add(it.file()));
    // No pack has a part in this unless its steps may run what is written in those files.
    Snapshot snapshot = symbols.snapshot();
    List<Pack> packs = snapshot.packs(Reachable.from(spelling, snapshot::usersOf));
    packs.forEach(pack -> pack.macros().forEach(this::walk));
    packs.forEach(pack -> pack.actors().forEach(this::walk));
    walkFeatures(spelling);
  }

  /** A scenario adds nothing unless it reads the variable itself, or a macro leaves a read open. */
  private void walkFeatures(Set<FileId> spelling) {
    Set<Owner> reading = new HashSet<>(walks.keySet());
    reading.removeIf(macro -> Objects.requireNonNull(walks.get(macro)).open.isEmpty());
    for (FileId file : reading.isEmpty() ? spelling : symbols.snapshot().featureIds()) {
      boolean spelled = spelling.contains(file);
      symbols
          .feature(file)
          .filter(it -> spelled || it.callsAny(reading))
          .ifPresent(it -> walk(it, spelled));
    }
  }

  List<Occurrence> occurrences() {
    return occurrences;
  }

  /**
   * The captures, bind keys, options and globals whose value a read can see. One that nothing
   * supplies yet, as in a macro that no scenario uses, is taken to mean the declarations beside it,
   * or else any capture of its name.
   */
  List<Occurrence> suppliers(Occurrence read) {
    List<Occurrence> found = new ArrayList<>(suppliers.getOrDefault(read.location(), Set.of()));
    if (unsupplied.contains(read.location())) {
      found.addAll(declared.getOrDefault(new Symbol(Symbol.Kind.GLOBAL, name, null), List.of()));
    }
    return found.isEmpty() ? declared.getOrDefault(read.symbol(), captures) : found;
  }

  /** The placeholders in the fragments that a bind key is in scope for. */
  Set<Occurrence> readers(Occurrence bindKey) {
    return readers.getOrDefault(bindKey.location(), Set.of());
  }

  private void walk(BoundFeature feature, boolean spelled) {
    for (Script script : feature.scripts()) {
      Walk scenario = new Walk();
      for (Call call : script.calls()) {
        List<Occurrence> arguments =
            spelled ? reads(call.step(), FeatureNames.owner(feature, script)) : List.of();
        arguments.forEach(scenario::read);
        for (Owner macro : call.macros()) {
          Walk callee = walks.get(macro);
          if (callee != null) {
            arguments.forEach(argument -> scenario.pass(argument, callee));
            scenario.run(callee, call.macros().size() == 1);
          }
        }
      }
      scenario.open.forEach(read -> unsupplied.add(read.location()));
    }
  }

  /** Her headers read what her login leaves, and no scenario does. */
  private void walk(Actor actor) {
    Walk own = new Walk();
    own.run(walk(actor.login()), true);
    reads(actor.headers(), Owner.of(actor.login())).forEach(own::read);
  }

  private Walk walk(Macro macro) {
    Owner owner = Owner.of(macro);
    Walk known = walks.get(owner);
    if (known != null || depth > UseGraph.MAX_DEPTH) {
      return known == null ? new Walk() : known;
    }
    // A macro that reaches itself finds this empty walk.
    walks.put(owner, new Walk());
    depth++;
    Walk body = new Walk();
    macro.steps().forEach(step -> step(macro, step, body));
    for (Expectation item : macro.expectations()) {
      for (MappedText text : item.bodyTexts()) {
        if (text.text().contains(name)) {
          named(NameScanner.reads(text, owner)).forEach(body::read);
        }
      }
      if (item.hurl() != null && item.hurl().text().contains(name)) {
        named(NameScanner.inAsserts(item.hurl(), owner)).forEach(body::read);
      }
    }
    // A cleanup sees what the steps left, and later steps see nothing of the cleanup.
    Walk cleanup = new Walk();
    macro.cleanup().forEach(step -> step(macro, step, cleanup));
    cleanup.open.forEach(body::read);

    Walk whole = new Walk();
    reads(macro.defaults(), owner).forEach(argument -> whole.pass(argument, body));
    whole.run(body, true);
    depth--;
    walks.put(owner, whole);
    return whole;
  }

  private void step(Macro macro, MacroStep step, Walk outer) {
    Owner owner = Owner.of(macro);
    Catalog catalog = symbols.snapshot().catalogOf(macro.file());
    StepEffect effect = StepEffect.of(step, catalog);
    Walk own = new Walk();
    List<Occurrence> mentions = mentions(effect, owner);
    if (effect.fragment() != null) {
      binds(catalog.packOf(macro), macro, step, mentions, own);
    }
    mentions.forEach(own::take);
    Walk callee = effect.callee() == null ? new Walk() : walk(effect.callee());
    reads(step.with(), owner).forEach(argument -> own.pass(argument, callee));
    own.run(callee, true);
    Walk round = new Walk();
    effect.inner().forEach(inner -> step(macro, inner, round));
    own.run(round, effect.runsInner());
    step.saveAs().get(name).ifPresent(row -> own.read(PackNames.savedCapture(row.key(), owner)));
    outer.run(own, !step.optional() && step.when() == null);
  }

  /** Every bind in scope is set before the request: secrets first, the others in name order. */
  private void binds(Pack pack, Macro macro, MacroStep step, List<Occurrence> fragment, Walk walk) {
    Function<BindScope.Key, Owner> owner =
        key -> key.scope() == BindScope.PACK ? Owner.of(pack.id()) : Owner.of(macro);
    List<Occurrence> reads = fragment.stream().filter(it -> it.role() == Role.USE).toList();
    List<BindScope.Key> keys = BindScope.keys(pack, macro, step);
    List<BindScope.Key> inForce = BindScope.winners(keys, BindScope.Key::name);
    for (BindScope.Key key : keys) {
      if (key.name().equals(name)) {
        Occurrence supplier = PackNames.bindKey(key.row().key(), owner.apply(key));
        link(readers, supplier, reads);
        if (inForce.contains(key) && BindScope.secret(key.row().value()).isPresent()) {
          walk.take(supplier);
        }
      }
    }
    for (BindScope.Key key : inForce) {
      named(NameScanner.reads(key.row().value(), owner.apply(key))).forEach(walk::read);
      if (key.name().equals(name)) {
        walk.take(PackNames.bindKey(key.row().key(), owner.apply(key)));
      }
    }
  }

  private List<Occurrence> mentions(StepEffect effect, Owner macro) {
    MappedText text = effect.text();
    if (text == null
        || effect.entries().stream().noneMatch(it -> it.span().of(text.text()).contains(name))) {
      return List.of();
    }
    Owner owner = effect.fragment() == null ? macro : Owner.of(effect.fragment().file());
    return named(NameScanner.variables(text, effect.accesses(), owner));
  }

  private List<Occurrence> reads(Step step, Owner owner) {
    return named(
        step.texts().stream().flatMap(it -> NameScanner.reads(it, owner).stream()).toList());
  }

  private List<Occurrence> reads(Table table, Owner owner) {
    return named(
        table.rows().stream()
            .flatMap(it -> NameScanner.reads(it.value(), owner).stream())
            .toList());
  }

  private List<Occurrence> named(List<Occurrence> mentions) {
    return mentions.isEmpty()
        ? mentions
        : mentions.stream().filter(it -> it.name().equals(name)).toList();
  }

  private static void link(
      Map<Location, Set<Occurrence>> links, Occurrence from, Collection<Occurrence> to) {
    if (!to.isEmpty()) {
      links.computeIfAbsent(from.location(), it -> new LinkedHashSet<>()).addAll(to);
    }
  }
}
