package dev.proef.lsp.ide.symbol;

import dev.proef.core.analysis.Mentions;
import dev.proef.core.analysis.Phase;
import dev.proef.core.analysis.Snapshot;
import dev.proef.core.bind.Vocabulary;
import dev.proef.core.bind.WordFilter;
import dev.proef.core.pack.ActorParams;
import dev.proef.core.pack.Catalog;
import dev.proef.core.pack.Macro;
import dev.proef.core.pack.MacroStep;
import dev.proef.core.pack.Pack;
import dev.proef.core.pattern.SentencePattern;
import dev.proef.core.text.FileId;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * How two snapshots differ in what one file's occurrences depend on in the others, so that editing
 * a body spares them. It reads only the macros that changed, and those that use them.
 */
public final class ExportChange {
  private record Signature(
      Owner macro, Optional<SentencePattern> pattern, boolean rows, Set<String> actors) {}

  private final Set<Owner> gone = new HashSet<>();
  private final Set<SentencePattern> added = new HashSet<>();

  /** The packs in which a name may mean something else. */
  private final Set<FileId> packs = new HashSet<>();

  /** The macros that came, went or moved, or whose params name other actors. */
  private final Set<String> renamed = new HashSet<>();

  private boolean actors;

  public ExportChange(Snapshot before, Snapshot after) {
    for (Phase phase : Phase.values()) {
      if (!before.catalog(phase).equals(after.catalog(phase))) {
        compare(before.catalog(phase), after.catalog(phase), after.mentions());
      }
    }
    if (!before.fragments().equals(after.fragments())) {
      Set<String> moved = new HashSet<>();
      for (Snapshot own : List.of(before, after)) {
        Snapshot other = own.equals(before) ? after : before;
        own.fragments().files().stream()
            .filter(
                file ->
                    other
                        .fragmentFile(file.id())
                        .filter(it -> it.source().equals(file.source()))
                        .isEmpty())
            .flatMap(file -> file.fragments().stream())
            .forEach(fragment -> moved.add(fragment.name().text()));
      }
      moved.removeIf(
          name ->
              before
                  .fragments()
                  .named(name)
                  .map(Symbol::of)
                  .equals(after.fragments().named(name).map(Symbol::of)));
      packs.addAll(after.mentions().files(Mentions.Kind.REFERS, moved));
    }
  }

  private void compare(Catalog before, Catalog after, Mentions mentions) {
    Set<String> changed = new HashSet<>();
    addNamesNotIn(before, after, changed);
    addNamesNotIn(after, before, changed);
    ActorParams oldParams = new ActorParams(before);
    ActorParams newParams = new ActorParams(after);
    for (String name : after.withUsers(changed)) {
      Optional<Signature> old = signature(before, name, oldParams);
      Optional<Signature> now = signature(after, name, newParams);
      if (old.equals(now)) {
        continue;
      }
      old.filter(it -> it.pattern.isPresent()).ifPresent(it -> gone.add(it.macro));
      now.flatMap(Signature::pattern).ifPresent(added::add);
      if (!old.map(Signature::actors)
          .orElse(Set.of())
          .equals(now.map(Signature::actors).orElse(Set.of()))) {
        actors = true;
        now.ifPresent(it -> packs.add(it.macro.file()));
        renamed.add(name);
      } else if (!old.map(Signature::macro).equals(now.map(Signature::macro))) {
        renamed.add(name);
      }
    }
    packs.addAll(mentions.files(Mentions.Kind.USES, renamed));
  }

  private void addNamesNotIn(Catalog own, Catalog other, Set<String> names) {
    List<Pack> others = other.packs();
    int index = 0;
    for (Pack pack : own.packs()) {
      if (index >= others.size() || !others.get(index).equals(pack)) {
        Pack version = other.pack(pack.id()).orElse(null);
        pack.unplacedMacrosNotIn(version).forEach(macro -> names.add(macro.name().text()));
        if (version == null) {
          packs.add(pack.id());
        }
      }
      index++;
    }
  }

  private static Optional<Signature> signature(Catalog catalog, String name, ActorParams params) {
    return catalog
        .unplacedMacro(name)
        .map(it -> new Signature(Owner.of(it), it.pattern(), it.rows(), params.of(it)));
  }

  /** Whether other params than before name an actor. */
  public boolean changesActors() {
    return actors;
  }

  /** Whether each name in a pack means what it did. */
  public boolean spares(FileId pack) {
    return !packs.contains(pack);
  }

  /** Whether each {@code use} of a macro finds what it did. */
  public boolean sparesUses(Macro macro) {
    return macro.bodies(MacroStep.Use.class).stream()
        .noneMatch(use -> renamed.contains(use.target().name()));
  }

  /** Tests whether a feature that was bound before may bind otherwise after. */
  Predicate<BoundFeature> outdated() {
    if (gone.isEmpty() && added.isEmpty()) {
      return feature -> false;
    }
    Predicate<WordFilter> mayMatch = WordFilter.mayMatch(added);
    Predicate<String> matches = Vocabulary.anyOf(added);
    return feature ->
        feature.callsAny(gone)
            || (!added.isEmpty()
                && mayMatch.test(feature.words())
                && feature.calls().anyMatch(it -> matches.test(it.step().text())));
  }
}
