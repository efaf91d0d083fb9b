package dev.proef.core.analysis;

import java.util.Collections;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What one scenario adds to its feature's {@link FileCheck}.
 *
 * @param clean whether it is complete and nothing at all was found in it
 * @param proven the macros in whose calls nothing was found when it was last lowered, and that have
 *     not changed since
 */
record ScenarioOutcome(
    Set<String> macros,
    Set<String> secrets,
    int steps,
    int batches,
    boolean complete,
    boolean clean,
    boolean readsGlobals,
    boolean readsAssets,
    Set<String> proven) {
  /** What stays of it when it has to be checked again, after some macros changed. */
  ScenarioOutcome without(Set<String> changed) {
    Set<String> left =
        Collections.disjoint(changed, proven)
            ? proven
            : proven.stream()
                .filter(it -> !changed.contains(it))
                .collect(Collectors.toUnmodifiableSet());
    return new ScenarioOutcome(Set.of(), Set.of(), 0, 0, false, false, false, false, left);
  }
}
