package dev.proef.core.analysis;

import dev.proef.core.reuse.SharedMultimap;
import dev.proef.core.text.FileId;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The checks that are up to date, filed under what they depend on. */
final class Checks {
  private final Map<FileId, FileCheck> byFile = new HashMap<>();
  private final Map<String, Set<FileId>> byMacro = new HashMap<>();

  /**
   * The macros that each removed check is still filed under, since its successor mostly calls the
   * same.
   */
  private final Map<FileId, Set<String>> lingering = new HashMap<>();

  private final Set<FileId> sensitive = new HashSet<>();

  private SharedMultimap<String, Boolean> called = new SharedMultimap<>();

  /** The names in which {@code called} is behind {@code byMacro}. */
  private final Set<String> flipped = new HashSet<>();

  @Nullable FileCheck get(FileId file) {
    return byFile.get(file);
  }

  Set<FileId> files() {
    return Collections.unmodifiableSet(byFile.keySet());
  }

  /** The features with a sentence that matches a macro, and perhaps some that have no check. */
  Set<FileId> callers(String macro) {
    return byMacro.getOrDefault(macro, Set.of());
  }

  /** The files whose checks depend on more than their own text and the macros that they call. */
  Set<FileId> sensitive() {
    return Collections.unmodifiableSet(sensitive);
  }

  /** The macros that have callers; the same instance for as long as that holds. */
  SharedMultimap<String, Boolean> called() {
    lingering.forEach((file, macros) -> macros.forEach(macro -> unfile(file, macro)));
    lingering.clear();
    if (!flipped.isEmpty()) {
      called =
          called.with(
              changes -> {
                for (String macro : flipped) {
                  if (!changes.remove(macro, true)) {
                    changes.add(macro, true);
                  }
                }
              });
      flipped.clear();
    }
    return called;
  }

  void put(FileId file, FileCheck check) {
    remove(file);
    byFile.put(file, check);
    if (!check.complete()
        || check.readsGlobals()
        || check.readsAssets()
        || !check.diagnostics().isEmpty()) {
      sensitive.add(file);
    }
    Set<String> filed = Objects.requireNonNullElse(lingering.remove(file), Set.of());
    if (filed.equals(check.macros())) {
      return;
    }
    int kept = 0;
    for (String macro : check.macros()) {
      if (filed.contains(macro)) {
        kept++;
      } else {
        Set<FileId> callers = byMacro.computeIfAbsent(macro, name -> new HashSet<>(4));
        if (callers.add(file) && callers.size() == 1) {
          flip(macro);
        }
      }
    }
    if (kept < filed.size()) {
      filed.stream()
          .filter(macro -> !check.macros().contains(macro))
          .forEach(macro -> unfile(file, macro));
    }
  }

  @Nullable FileCheck remove(FileId file) {
    FileCheck old = byFile.remove(file);
    sensitive.remove(file);
    if (old != null) {
      lingering.put(file, old.macros());
    }
    return old;
  }

  private void unfile(FileId file, String macro) {
    Set<FileId> callers = Objects.requireNonNull(byMacro.get(macro));
    if (callers.remove(file) && callers.isEmpty()) {
      byMacro.remove(macro);
      flip(macro);
    }
  }

  private void flip(String macro) {
    if (!flipped.remove(macro)) {
      flipped.add(macro);
    }
  }
}
