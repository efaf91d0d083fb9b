package dev.proef.core.analysis;

import dev.proef.core.hurl.Entry;
import dev.proef.core.pack.Actor;
import dev.proef.core.pack.Fragment;
import dev.proef.core.pack.FragmentFile;
import dev.proef.core.pack.Macro;
import dev.proef.core.pack.MacroStep;
import dev.proef.core.pack.Pack;
import dev.proef.core.reuse.Lazy;
import dev.proef.core.reuse.SharedMultimap;
import dev.proef.core.text.FileId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;

/** The names that a project's packs and fragment files mention, and where. */
public final class Mentions {
  /** What a mention does with a name. */
  public enum Kind {
    DECLARES_MACRO,
    DECLARES_FRAGMENT,
    USES,
    REFERS,
    SAVES,
    CAPTURES
  }

  private final Map<Kind, Lazy<SharedMultimap<String, FileId>>> indexes = new EnumMap<>(Kind.class);

  Mentions(Map<FileId, Pack> packs, Map<FileId, FragmentFile> fragmentFiles) {
    for (Kind kind : Kind.values()) {
      indexes.put(
          kind,
          new Lazy<>(
              () ->
                  new SharedMultimap<String, FileId>()
                      .with(
                          index -> {
                            packs
                                .values()
                                .forEach(
                                    pack ->
                                        in(pack, pack.unplacedMacros(), kind)
                                            .forEach(name -> index.add(name, pack.id())));
                            fragmentFiles
                                .values()
                                .forEach(
                                    file ->
                                        in(file, kind).forEach(name -> index.add(name, file.id())));
                          })));
    }
  }

  /** Changes each index by what the edited files no longer mention, or newly do. */
  Mentions(
      Map<FileId, Pack> packs,
      Map<FileId, FragmentFile> fragmentFiles,
      Declarations before,
      Collection<FileId> edited) {
    this(packs, fragmentFiles);
    Map<Kind, SharedMultimap<String, FileId>> known = new EnumMap<>(Kind.class);
    // Only an index that is built already is reused: a lazy one would keep the old trees in memory.
    before
        .mentions()
        .indexes
        .forEach(
            (kind, index) -> {
              if (index.isKnown()) {
                known.put(kind, index.get());
              }
            });
    for (FileId file : edited) {
      Pack old = before.packs().get(file);
      Pack now = packs.get(file);
      if (old != null && now != null) {
        List<Macro> gone = old.unplacedMacrosNotIn(now);
        List<Macro> come = now.unplacedMacrosNotIn(old);
        known.replaceAll(
            (kind, index) -> replaced(index, file, in(old, gone, kind), in(now, come, kind)));
      }
      FragmentFile was = before.fragmentFiles().get(file);
      FragmentFile is = fragmentFiles.get(file);
      if (was != null && is != null) {
        known.replaceAll((kind, index) -> replaced(index, file, in(was, kind), in(is, kind)));
      }
    }
    known.forEach((kind, index) -> indexes.put(kind, Lazy.of(index)));
  }

  /** The names mentioned so. */
  public Set<String> names(Kind kind) {
    return index(kind).keys();
  }

  /**
   * The file of each such mention, by name. Edits that leave them alone mostly give the same
   * instance.
   */
  public SharedMultimap<String, FileId> index(Kind kind) {
    return Objects.requireNonNull(indexes.get(kind)).get();
  }

  /** The files that mention any of some names so. */
  public Set<FileId> files(Kind kind, Collection<String> names) {
    Set<FileId> found = new HashSet<>();
    for (String name : names) {
      found.addAll(index(kind).get(name));
    }
    return found;
  }

  private static SharedMultimap<String, FileId> replaced(
      SharedMultimap<String, FileId> index, FileId file, List<String> gone, List<String> come) {
    return gone.equals(come)
        ? index
        : index.with(
            changes -> {
              gone.forEach(name -> changes.remove(name, file));
              come.forEach(name -> changes.add(name, file));
            });
  }

  /** In some of a pack's macros, and in its actors. */
  private static List<String> in(Pack pack, List<Macro> macros, Kind kind) {
    List<String> names = new ArrayList<>();
    for (Macro macro : macros) {
      if (kind == Kind.DECLARES_MACRO) {
        names.add(macro.name().text());
      } else {
        macro.allSteps().forEach(step -> collect(step, kind, names::add));
      }
    }
    for (Actor actor : pack.actors()) {
      actor.login().steps().forEach(step -> collect(step, kind, names::add));
    }
    return names;
  }

  private static List<String> in(FragmentFile file, Kind kind) {
    List<String> names = new ArrayList<>();
    for (Fragment fragment : file.fragments()) {
      if (kind == Kind.DECLARES_FRAGMENT) {
        names.add(fragment.name().text());
      } else if (kind == Kind.CAPTURES) {
        names.addAll(Entry.captured(List.of(fragment.entry())));
      }
    }
    return names;
  }

  private static void collect(MacroStep step, Kind kind, Consumer<String> names) {
    if (kind == Kind.SAVES) {
      step.saveAs().rows().forEach(row -> names.accept(row.key().text()));
    } else if (kind == Kind.USES && step.body() instanceof MacroStep.Use use) {
      names.accept(use.target().name());
    } else if (kind == Kind.REFERS && step.body() instanceof MacroStep.Ref ref) {
      names.accept(ref.target().name());
    } else if (kind == Kind.CAPTURES && step.body() instanceof MacroStep.Inline block) {
      Entry.captured(block.tree().entries()).forEach(names);
    }
  }
}
