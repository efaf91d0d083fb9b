package dev.proef.core.analysis;

import dev.proef.core.diag.Diagnostic;
import dev.proef.core.text.FileId;
import java.util.List;
import java.util.Set;

/**
 * What checking one file found, and what the result depends on.
 *
 * @param diagnostics a feature's may lie in the packs or the configuration that it reaches
 * @param macros the names of those that its sentences match
 * @param secrets those that its scenarios need
 * @param steps how many its scenarios lower to
 * @param complete whether every scenario was lowered, so that no other name could matter
 */
public record FileCheck(
    List<Diagnostic> diagnostics,
    Set<String> macros,
    Set<String> secrets,
    int steps,
    int batches,
    boolean complete,
    boolean readsGlobals,
    boolean readsAssets) {
  static FileCheck of(List<Diagnostic> diagnostics) {
    return of(diagnostics, true);
  }

  /** For a file that has no scenarios; {@code resolved} says whether all that it names exists. */
  static FileCheck of(List<Diagnostic> diagnostics, boolean resolved) {
    return new FileCheck(
        List.copyOf(diagnostics),
        Set.of(),
        Set.of(),
        0,
        0,
        resolved && diagnostics.stream().noneMatch(Diagnostic::isError),
        false,
        false);
  }

  /** Whether a diagnostic has a position in a file, which an edit there would move. */
  boolean pointsInto(Set<FileId> files) {
    for (Diagnostic diagnostic : diagnostics) {
      if (files.contains(diagnostic.location().file())
          || diagnostic.related().stream()
              .anyMatch(related -> files.contains(related.location().file()))) {
        return true;
      }
    }
    return false;
  }
}
