package dev.proef.core.analysis;

import dev.proef.core.gen.Generators;
import dev.proef.core.pack.Actor;
import dev.proef.core.pack.Catalog;
import dev.proef.core.pack.Macro;
import dev.proef.core.pack.MacroStep;
import dev.proef.core.pack.Pack;
import dev.proef.core.pattern.SentencePattern;
import dev.proef.core.reuse.SharedMultimap;
import dev.proef.core.text.FileId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Decides which checks an update has made stale. */
final class Invalidation {
  private final Snapshot after;
  private final Set<FileId> changed;
  private final boolean everything;
  private final boolean declarations;
  private final boolean globals;
  private final boolean assets;

  /**
   * Whether a name is no longer captured anywhere, so that reading it is wrong even after a gap.
   */
  private final boolean lostCapture;

  private final Set<String> macros = new HashSet<>();

  /** The packs and fragment files that declare something affected. */
  private final Set<FileId> declaring = new HashSet<>();

  /** The packs in which any macro may be affected. */
  private final Set<FileId> wholly = new HashSet<>();

  private final Set<SentencePattern> newPatterns = new HashSet<>();

  Invalidation(Snapshot before, Snapshot after, Set<FileId> changed) {
    Inputs old = before.inputs();
    Inputs now = after.inputs();
    this.after = after;
    this.changed = changed;
    everything =
        !before.config().equals(after.config())
            || !Objects.equals(old.profile(), now.profile())
            || !old.environment().equals(now.environment())
            || !old.runId().equals(now.runId())
            || !Objects.equals(old.contract(), now.contract())
            || movesPhases(old.layout(), now.layout());
    declarations = !before.declarations().equals(after.declarations());
    assets = !old.assets().equals(now.assets());
    globals = !old.globals().equals(now.globals());
    lostCapture = declarations && !everything && losesCapture(before, after);
    if (declarations && !everything) {
      findAffected(before);
    }
  }

  /** Whether a change is confined to the files that were edited. */
  boolean isLocal() {
    return !everything && !declarations && !globals && !assets;
  }

  /** The patterns that may now claim sentences which were bound to other macros. */
  Set<SentencePattern> newPatterns() {
    return newPatterns;
  }

  /** The files whose checks no longer hold, beside those that were edited. */
  SortedSet<FileId> affected(Checks checks) {
    if (everything) {
      return new TreeSet<>(checks.files());
    }
    Set<FileId> files = new HashSet<>(declaring);
    files.addAll(wholly);
    macros.forEach(name -> files.addAll(checks.callers(name)));
    for (FileId file : checks.sensitive()) {
      if (unsettles(file, Objects.requireNonNull(checks.get(file)))) {
        files.add(file);
      }
    }
    files.removeIf(file -> checks.get(file) == null);
    return new TreeSet<>(files);
  }

  /** What is left of a scenario's outcome: itself, if it was clean and still holds. */
  ScenarioOutcome remainder(ScenarioOutcome outcome) {
    if (everything) {
      return outcome.without(outcome.proven());
    }
    boolean holds =
        outcome.clean()
            && !((globals || declarations) && outcome.readsGlobals())
            && !(assets && outcome.readsAssets())
            && Collections.disjoint(macros, outcome.macros());
    return holds ? outcome : outcome.without(lostCapture ? outcome.proven() : macros);
  }

  /**
   * Takes the macros that have to be checked again from those of a pack in which nothing was found.
   */
  void forget(FileId pack, Set<String> clean) {
    if (everything || wholly.contains(pack)) {
      clean.clear();
    } else {
      macros.forEach(clean::remove);
    }
  }

  private boolean unsettles(FileId file, FileCheck check) {
    if ((globals && check.readsGlobals()) || (assets && check.readsAssets())) {
      return true;
    }
    // A check with an unresolved name goes stale on any change of declarations, since a new name
    // could resolve it or become its suggestion.
    return declarations
        && (!check.complete()
            || check.readsGlobals()
            || check.pointsInto(changed)
            || (!after.featureIds().contains(file) && !check.diagnostics().isEmpty()));
  }

  private void findAffected(Snapshot before) {
    Declarations now = after.declarations();
    Set<String> direct = new HashSet<>(now.changedMacros());
    Mentions mentions = now.mentions();
    Set<FileId> near = mentions.files(Mentions.Kind.REFERS, now.changedFragments());
    near.addAll(changed);
    for (Pack pack : near.stream().map(now.packs()::get).filter(Objects::nonNull).toList()) {
      boolean touched = changed.contains(pack.id());
      for (Macro macro :
          now.changedFragments().isEmpty() ? List.<Macro>of() : pack.unplacedMacros()) {
        if (macro.bodies(MacroStep.Ref.class).stream()
            .anyMatch(ref -> now.changedFragments().contains(ref.target().name()))) {
          direct.add(macro.name().text());
          touched = true;
        }
      }
      // Editing any macro can make the pack's own `bind` valid or invalid, and that affects every
      // macro of the pack that has a `ref`.
      if (touched
          && !pack.bind().isEmpty()
          && isBindSound(before, pack.id()) != isBindSound(after, pack.id())) {
        pack.unplacedMacros().stream()
            .filter(Macro::hasRef)
            .forEach(macro -> direct.add(macro.name().text()));
      }
    }
    for (Phase phase : Phase.values()) {
      Catalog old = before.catalog(phase);
      Catalog catalog = after.catalog(phase);
      // Any macro that leads into a circle can decide where that is reported.
      if (direct.stream().anyMatch(name -> old.runsAway(name) || catalog.runsAway(name))) {
        wholly.addAll(mentions.files(Mentions.Kind.USES, mentions.names(Mentions.Kind.USES)));
      }
      macros.addAll(catalog.withUsers(direct));
      if (old.incomplete() != catalog.incomplete()
          || !Set.copyOf(old.generators().names())
              .equals(Set.copyOf(catalog.generators().names()))) {
        catalog.packs().stream()
            .filter(pack -> pack.source().text().contains("gen:"))
            .forEach(pack -> wholly.add(pack.id()));
      }
      if (!old.generators().meansTheSameAs(catalog.generators())) {
        macros.add(Generators.KEY);
        catalog.packs().stream()
            .filter(pack -> !pack.generators().isEmpty())
            .forEach(pack -> declaring.add(pack.id()));
      }
      if (!actorTexts(old).equals(actorTexts(catalog))) {
        macros.add(Actor.KEY);
      }
      // Any macro may be a login, and few packs have actors.
      catalog.packs().stream()
          .filter(pack -> !pack.actors().isEmpty())
          .forEach(pack -> declaring.add(pack.id()));
      for (String name : now.changedMacros()) {
        Optional<SentencePattern> pattern = catalog.unplacedMacro(name).flatMap(Macro::pattern);
        if (!pattern.equals(old.unplacedMacro(name).flatMap(Macro::pattern))) {
          pattern.ifPresent(newPatterns::add);
        }
      }
    }
    declaring.addAll(mentions.files(Mentions.Kind.DECLARES_MACRO, macros));
    declaring.addAll(mentions.files(Mentions.Kind.DECLARES_FRAGMENT, now.changedFragments()));
  }

  /** Text that differs whenever the meaning of an actor does. */
  private static List<String> actorTexts(Catalog catalog) {
    List<String> texts = new ArrayList<>();
    for (Actor actor : catalog.cast().all()) {
      Pack pack = catalog.packOf(actor.login());
      String text = pack.source().text();
      boolean whole = pack.usesAliases() || actor.login().malformed();
      texts.add(whole ? text : actor.span().of(text));
    }
    return texts;
  }

  private static boolean losesCapture(Snapshot before, Snapshot after) {
    SharedMultimap<String, FileId> now = after.mentions().index(Mentions.Kind.CAPTURES);
    return now.differingKeys(before.mentions().index(Mentions.Kind.CAPTURES)).stream()
        .anyMatch(name -> now.get(name).isEmpty());
  }

  private static boolean isBindSound(Snapshot snapshot, FileId file) {
    Catalog catalog = snapshot.catalogOf(file);
    return catalog.pack(file).map(catalog::isBindSound).orElse(false);
  }

  private static boolean movesPhases(Layout before, Layout after) {
    return Stream.of(Phase.SETUP, Phase.TEARDOWN)
        .anyMatch(phase -> !before.suite(phase).equals(after.suite(phase)));
  }
}
