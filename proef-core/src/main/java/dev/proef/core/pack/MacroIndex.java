package dev.proef.core.pack;

import dev.proef.core.reuse.FrozenMap;
import dev.proef.core.reuse.SharedMultimap;
import dev.proef.core.text.FileId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What takes all of a suite's packs to work out. Of two macros with one name, the first counts,
 * unless it is a built-in one that gives way. An edit costs as much as the macros that it changes.
 */
final class MacroIndex {
  private final FrozenMap<FileId, Pack> packs;

  /** The file of each macro of a name. */
  private final SharedMultimap<String, FileId> declared;

  /** For each name after a {@code use}, the macros that it stands in. */
  private final SharedMultimap<String, String> users;

  /** For each name of several macros, the file of the one that counts. */
  private final Map<String, FileId> repeated;

  /** The names after a {@code use} that no macro has. */
  private final Set<String> unknown;

  private final List<FileId> hiding = new ArrayList<>();

  /** Takes packs in load order. */
  static MacroIndex of(Map<FileId, Pack> packs) {
    return new MacroIndex(
        FrozenMap.of(packs),
        List.of(),
        packs.values().stream().flatMap(pack -> pack.unplacedMacros().stream()).toList(),
        null);
  }

  /** With new versions of some packs; those of other suites are passed over. */
  MacroIndex with(Map<FileId, Pack> edited) {
    Map<FileId, Pack> own = new HashMap<>();
    List<Macro> gone = new ArrayList<>();
    List<Macro> come = new ArrayList<>();
    edited.forEach(
        (file, pack) -> {
          Pack old = packs.get(file);
          if (old != null) {
            own.put(file, pack);
            gone.addAll(old.unplacedMacrosNotIn(pack));
            come.addAll(pack.unplacedMacrosNotIn(old));
          }
        });
    return own.isEmpty() ? this : new MacroIndex(packs.with(own), gone, come, this);
  }

  private MacroIndex(
      FrozenMap<FileId, Pack> packs,
      List<Macro> gone,
      List<Macro> come,
      @Nullable MacroIndex before) {
    this.packs = packs;
    declared =
        (before == null ? new SharedMultimap<String, FileId>() : before.declared)
            .with(
                changes -> {
                  gone.forEach(macro -> changes.remove(macro.name().text(), macro.file()));
                  come.forEach(macro -> changes.add(macro.name().text(), macro.file()));
                });
    users =
        (before == null ? new SharedMultimap<String, String>() : before.users)
            .with(
                changes -> {
                  gone.forEach(macro -> eachUse(macro, changes::remove));
                  come.forEach(macro -> eachUse(macro, changes::add));
                });
    repeated = new HashMap<>(before == null ? Map.of() : before.repeated);
    for (List<Macro> macros : List.of(gone, come)) {
      macros.forEach(macro -> repeated.remove(macro.name().text()));
    }
    for (List<Macro> macros : List.of(gone, come)) {
      macros.forEach(macro -> repeated.computeIfAbsent(macro.name().text(), this::firstOfSeveral));
    }
    unknown = new HashSet<>(before == null ? Set.of() : before.unknown);
    for (List<Macro> macros : List.of(gone, come)) {
      for (Macro macro : macros) {
        review(macro.name().text());
        eachUse(macro, (name, user) -> review(name));
      }
    }
    Set<FileId> contested = new HashSet<>();
    repeated.keySet().forEach(name -> contested.addAll(declared.get(name)));
    contested.remove(Builtins.ID);
    for (Pack pack : packs.values()) {
      if (pack.hidesMacros()
          || (!contested.isEmpty() && contested.contains(pack.id()) && losesPattern(pack))) {
        hiding.add(pack.id());
      }
    }
  }

  private void review(String name) {
    if (users.get(name).isEmpty() || !declared.get(name).isEmpty()) {
      unknown.remove(name);
    } else {
      unknown.add(name);
    }
  }

  private static void eachUse(Macro macro, BiConsumer<String, String> action) {
    for (MacroStep.Use use : macro.bodies(MacroStep.Use.class)) {
      action.accept(use.target().name(), macro.name().text());
    }
  }

  private @Nullable FileId firstOfSeveral(String name) {
    List<FileId> files = new ArrayList<>(declared.get(name));
    if (files.size() < 2) {
      return null;
    }
    MacroBlock builtin = Builtins.PACK.block(name);
    if (builtin != null && Builtins.givesWay(builtin.macro())) {
      files.remove(Builtins.ID);
    }
    return Collections.min(files, Comparator.comparingInt(packs::position));
  }

  private boolean losesPattern(Pack pack) {
    return pack.blocks().stream()
        .anyMatch(block -> block.unplaced().match() != null && !counts(block));
  }

  private boolean counts(MacroBlock block) {
    String name = block.unplaced().name().text();
    return !repeated.containsKey(name) || block.equals(block(name));
  }

  /** In load order. */
  FrozenMap<FileId, Pack> packs() {
    return packs;
  }

  Set<String> names() {
    return declared.keys();
  }

  Set<String> unknownNames() {
    return unknown;
  }

  /** The macro that a name stands for. */
  @Nullable MacroBlock block(String name) {
    List<FileId> files = declared.get(name);
    FileId file = files.size() == 1 ? files.get(0) : repeated.get(name);
    return file == null ? null : Objects.requireNonNull(packs.get(file)).block(name);
  }

  /** Those that count, in load order. */
  Stream<MacroBlock> blocks() {
    return packs.values().stream().flatMap(pack -> pack.blocks().stream()).filter(this::counts);
  }

  /** The packs in which a mistake may have hidden a macro or a pattern. */
  List<FileId> hiding() {
    return hiding;
  }

  Set<String> withUsers(Set<String> names) {
    Set<String> reached = new HashSet<>(names);
    List<String> queue = new ArrayList<>(names);
    for (int i = 0; i < queue.size(); i++) {
      users.get(queue.get(i)).stream().filter(reached::add).forEach(queue::add);
    }
    return reached;
  }
}
