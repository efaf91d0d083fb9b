package dev.proef.lsp.ide.results;

import dev.proef.core.analysis.Snapshot;
import dev.proef.core.text.Location;

/** Tells a macro's cleanup from the steps that it undoes. */
public final class CleanupSteps {
  private CleanupSteps() {}

  /** Whether a place lies in a macro's {@code cleanup:}. */
  public static boolean contain(Snapshot snapshot, Location location) {
    return snapshot.macrosOn(location.file(), location.span()).stream()
        .flatMap(macro -> macro.cleanup().stream())
        .anyMatch(it -> it.node().span().contains(location.span()));
  }
}
