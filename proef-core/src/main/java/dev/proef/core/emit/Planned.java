package dev.proef.core.emit;

import dev.proef.core.lower.LoweredScenario;
import dev.proef.core.lower.LoweredStep;
import dev.proef.core.text.CodePoints;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A lowered step, with the changes that its neighbours make to its text. */
final class Planned {
  final LoweredStep step;

  final int batch;

  /** Its place in its batch. */
  final int index;

  /** The cleanup that it belongs to, if any. */
  final LoweredScenario.@Nullable Cleanup cleanup;

  /** The variables that it reads under another name. */
  final Map<String, String> renames = new HashMap<>();

  /** The further names under which each of its captures is kept. */
  final Map<String, List<String>> aliases = new HashMap<>();

  /** See {@link ArtifactStep.Cleanup#needs()}. */
  final SortedMap<String, String> needs = new TreeMap<>(CodePoints.ORDER);

  Planned(LoweredStep step, LoweredScenario.@Nullable Cleanup cleanup, int batch, int index) {
    this.batch = batch;
    this.index = index;
    this.step = step;
    this.cleanup = cleanup;
  }

  /** The variables that it sets: by capture, by {@code variable:} option and by literal bind. */
  Set<String> assigned() {
    Set<String> names = new HashSet<>(step.payload().captures());
    step.payload()
        .tree()
        .entries()
        .forEach(
            entry ->
                entry.definitions().forEach(definition -> names.add(definition.name().text())));
    step.binds().stream()
        .filter(bind -> bind.secret() == null)
        .forEach(bind -> names.add(bind.name()));
    return names;
  }
}
