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

  /** The features with a sentence that matches a macro. */
  Set<FileId> callers(String macro) {
    return byMacro.getOrDefault(macro, Set.of());
  }

  /** The files whose checks depend on more than their own text and the macros that they call. */
  Set<FileId> sensitive() {
    return Collections.unmodifiableSet(sensitive);
  }

  /** The macros that have callers; the same instance for as long as that holds. */
  SharedMultimap<String, Boolean> called() {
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
    for (String macro : check.macros()) {
      Set<FileId> callers = byMacro.computeIfAbsent(macro, name -> new HashSet<>(4));
      if (callers.add(file) && callers.size() == 1) {
        flip(macro);
      }
    }
  }

  @Nullable FileCheck remove(FileId file) {
    FileCheck old = byFile.remove(file);
    sensitive.remove(file);
    for (String macro : old == null ? Set.<String>of() : old.macros()) {
      Set<FileId> callers = Objects.requireNonNull(byMacro.get(macro));
      if (callers.remove(file) && callers.isEmpty()) {
        byMacro.remove(macro);
        flip(macro);
      }
    }
    return old;
  }

  private void flip(String macro) {
    if (!flipped.remove(macro)) {
      flipped.add(macro);
    }
  }
}
