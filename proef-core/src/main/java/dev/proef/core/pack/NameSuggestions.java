package dev.proef.core.pack;

import dev.proef.core.diag.Diagnostic;
import dev.proef.core.diag.Spelling;
import dev.proef.core.reuse.Lazy;
import dev.proef.core.text.CodePoints;
import dev.proef.core.text.Location;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The names that an unknown {@code use} or {@code ref} may have meant. Each search reads them all,
 * so only a suite's first unknown targets get any.
 */
final class NameSuggestions {
  private static final int MOST_TARGETS = 100;

  private final Lazy<Set<Location>> first;
  private final MacroIndex index;
  private final Map<String, Optional<String>> macros = new ConcurrentHashMap<>();
  private final Lazy<List<String>> fragments;

  NameSuggestions(Catalog catalog, MacroIndex index) {
    this.index = index;
    first = new Lazy<>(() -> firstUnknown(catalog));
    fragments =
        new Lazy<>(() -> catalog.fragments().all().stream().map(it -> it.name().text()).toList());
  }

  /** The error of an unknown {@code use}, with what it may have meant. */
  Diagnostic macro(Diagnostic error, Target target, Macro user) {
    if (index.unknownNames().size() > MOST_TARGETS && !first.get().contains(place(user, target))) {
      return error;
    }
    return macros
        .computeIfAbsent(target.name(), this::nearestMacro)
        .map(name -> error.suggesting(target.name(), List.of(name)))
        .orElseGet(() -> error.withMessage(error.message() + Spelling.known(index.names())));
  }

  /** A tie goes to the first by name. Most slips are one edit, which is quick to look for. */
  private Optional<String> nearestMacro(String written) {
    for (int edits : new int[] {1, Spelling.MAX_EDITS}) {
      List<String> near = new ArrayList<>();
      index
          .names()
          .forEach(
              name -> {
                if (Spelling.distance(written, name, edits) <= edits) {
                  near.add(name);
                }
              });
      if (!near.isEmpty()) {
        near.sort(CodePoints.ORDER);
        return Spelling.nearest(written, near);
      }
    }
    return Optional.empty();
  }

  /** The same for a {@code ref}. */
  Diagnostic fragment(Diagnostic error, Target target, Macro user) {
    return first.get().contains(place(user, target))
        ? error.suggesting(target.name(), fragments.get())
        : error;
  }

  private static Set<Location> firstUnknown(Catalog catalog) {
    Set<Location> unknown = new HashSet<>();
    for (Pack pack : catalog.packs()) {
      for (MacroBlock block : pack.blocks()) {
        for (MacroStep step :
            catalog.resolves(block.unplaced()) ? List.<MacroStep>of() : block.macro().allSteps()) {
          if (catalog.isUnknown(step)) {
            unknown.add(block.macro().at(step.anchor()));
          }
          if (unknown.size() == MOST_TARGETS) {
            return unknown;
          }
        }
      }
    }
    return unknown;
  }

  private static Location place(Macro user, Target target) {
    return user.at(target.written().span());
  }
}
