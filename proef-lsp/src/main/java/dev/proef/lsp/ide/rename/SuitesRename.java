package dev.proef.lsp.ide.rename;

import dev.proef.core.diag.Fix;
import dev.proef.core.text.FileId;
import dev.proef.core.text.Location;
import dev.proef.lsp.ide.symbol.Occurrence;
import dev.proef.lsp.ide.symbol.Symbol;
import dev.proef.lsp.ide.symbol.Symbols;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Carries a rename through all suites of a project, which share its configuration, fragments, setup
 * and globals.
 */
final class SuitesRename {
  private final String old;
  private final String name;
  private final Set<Location> places = new LinkedHashSet<>();
  private final Set<Fix.Edit> edits = new HashSet<>();
  private final Map<Symbols, Set<Location>> done = new HashMap<>();
  private boolean global;

  private SuitesRename(String old, String name) {
    this.old = old;
    this.name = name;
  }

  static List<Fix.Edit> edits(
      Symbols own, Supplier<List<Symbols>> others, Occurrence subject, String name) {
    SuitesRename rename = new SuitesRename(subject.name(), name);
    rename.add(own, subject);
    List<Symbols> suites = Stream.concat(others.get().stream(), Stream.of(own)).toList();
    // What one suite adds in a shared file may reach further in another.
    for (int known = 0; suites.size() > 1 && known < rename.places.size(); ) {
      known = rename.places.size();
      suites.forEach(suite -> rename.links(suite).forEach(link -> rename.add(suite, link)));
    }
    return rename.edits.stream().sorted(Fix.Edit.ORDER).toList();
  }

  private void add(Symbols suite, Occurrence subject) {
    Set<Location> own = done.computeIfAbsent(suite, any -> new HashSet<>());
    if (!own.add(subject.location())) {
      return;
    }
    edits.addAll(NameRename.edits(suite, subject, name));
    for (Occurrence member : suite.family(subject)) {
      own.add(member.location());
      places.add(member.location());
      global |= member.kind() == Symbol.Kind.GLOBAL;
    }
  }

  /** Where a suite has the name in a place that is renamed, or has it from the saved globals. */
  private List<Occurrence> links(Symbols suite) {
    Set<FileId> files = new TreeSet<>(suite.snapshot().inputs().texts().keySet());
    if (!global) {
      files.retainAll(places.stream().map(Location::file).collect(Collectors.toSet()));
    }
    return files.stream()
        .flatMap(file -> suite.in(file).stream())
        .filter(it -> it.role().spellsName() && it.name().equals(old))
        .filter(it -> places.contains(it.location()) || (global && isGlobal(suite, it)))
        .toList();
  }

  private static boolean isGlobal(Symbols suite, Occurrence it) {
    return it.kind() == Symbol.Kind.GLOBAL
        || (it.kind() == Symbol.Kind.VARIABLE && suite.declarations(it).isEmpty());
  }
}
