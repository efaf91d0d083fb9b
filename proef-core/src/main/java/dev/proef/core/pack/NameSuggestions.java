package dev.proef.core.pack;

import dev.proef.core.reuse.Lazy;
import dev.proef.core.text.CodePoints;
import dev.proef.core.text.Location;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The names that an unknown {@code use} or {@code ref} may have meant. Each search reads them all,
 * so only a suite's first unknown targets get any.
 */
final class NameSuggestions {
  private static final int MOST_TARGETS = 100;

  private final Lazy<Set<Location>> first;
  private final Lazy<List<String>> macros;
  private final Lazy<List<String>> fragments;

  NameSuggestions(Catalog catalog) {
    first = new Lazy<>(() -> firstUnknown(catalog));
    macros =
        new Lazy<>(
            () ->
                catalog.unplacedMacros().stream()
                    .map(macro -> macro.name().text())
                    .sorted(CodePoints.ORDER)
                    .toList());
    fragments =
        new Lazy<>(() -> catalog.fragments().all().stream().map(it -> it.name().text()).toList());
  }

  List<String> macros(Macro user, Target target) {
    return first.get().contains(place(user, target)) ? macros.get() : List.of();
  }

  List<String> fragments(Macro user, Target target) {
    return first.get().contains(place(user, target)) ? fragments.get() : List.of();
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
