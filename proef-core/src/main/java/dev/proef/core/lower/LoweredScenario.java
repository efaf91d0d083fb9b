package dev.proef.core.lower;

import dev.proef.core.diag.Diagnostic;
import dev.proef.core.feature.Scenario;
import dev.proef.core.gen.Generators;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;

/**
 * A scenario's steps, as far as they could be lowered.
 *
 * @param cleanups in the order in which they run
 * @param secrets those that were referenced, but for a bind that is just one
 * @param globals those that were referenced
 * @param macros the names of those that its sentences match; for a property, {@link Generators#KEY}
 *     too
 * @param complete whether every sentence was lowered
 * @param obstacles errors elsewhere that kept a sentence from being lowered
 */
public record LoweredScenario(
    Scenario scenario,
    List<LoweredStep> steps,
    List<Cleanup> cleanups,
    SortedSet<String> secrets,
    SortedSet<String> globals,
    Set<String> macros,
    boolean complete,
    List<Diagnostic> obstacles,
    DrawTrace trace,
    Assumptions assumptions) {
  /** Its steps, then those of its cleanups. */
  public List<LoweredStep> allSteps() {
    List<LoweredStep> all = new ArrayList<>(steps);
    cleanups.forEach(cleanup -> all.addAll(cleanup.steps()));
    return all;
  }

  /** The cleanup of the invocation that gave the steps {@code [from, to)}. */
  public record Cleanup(int from, int to, List<LoweredStep> steps) {}
}
