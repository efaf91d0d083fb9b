package dev.proef.core.emit;

import dev.proef.core.hurl.VariableAccess;
import dev.proef.core.lower.LoweredScenario;
import dev.proef.core.lower.LoweredStep;
import dev.proef.core.lower.StepVariable;
import dev.proef.core.text.CodePoints;
import dev.proef.core.text.Name;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A lowered step, with the changes that its neighbours make to its text. */
final class PlannedStep {
  /** A name that is read: in the value of a bind, or else in the step's text. */
  record Read(@Nullable String bind, Name name) {}

  final LoweredStep step;

  final int batch;

  /** Its place in its batch. */
  final int index;

  /** The cleanup that it belongs to, if any. */
  final LoweredScenario.@Nullable Cleanup cleanup;

  /** The variables that it reads under another name. */
  final Map<String, String> renames = new HashMap<>();

  /** The variables that single places read instead of their own. */
  final Map<Read, String> redirects = new HashMap<>();

  /** The further names under which each variable that it sets is kept. */
  final Map<String, Set<String>> aliases = new HashMap<>();

  /** See {@link ArtifactStep.Cleanup#needs()}. */
  final SortedMap<String, String> needs = new TreeMap<>(CodePoints.ORDER);

  /** Whether its batch holds nothing but one request step and its merged asserts. */
  final boolean alone;

  /** Whether it is sure not to run: by its {@code when}, or as a cleanup with nothing to undo. */
  boolean skipped;

  PlannedStep(
      LoweredStep step,
      LoweredScenario.@Nullable Cleanup cleanup,
      boolean alone,
      int batch,
      int index) {
    this.alone = alone;
    this.skipped = step.skipped();
    this.batch = batch;
    this.index = index;
    this.step = step;
    this.cleanup = cleanup;
  }

  boolean sends() {
    return !skipped && step.sends();
  }

  /** The variables that it sets: by capture, by {@code variable:} option and by literal bind. */
  Set<String> assigned() {
    Set<String> names = new HashSet<>();
    for (StepVariable it : StepVariable.suppliers(step)) {
      boolean secret = it.bind() != null && it.bind().secret() != null;
      if (step.skipped() ? it.kind() == VariableAccess.Kind.CAPTURE : !secret) {
        names.add(it.name().text());
      }
    }
    return names;
  }

  /** The variable that a placeholder reads in the artifact. */
  String variable(Read read) {
    String name = read.name().text();
    return redirects.getOrDefault(read, renames.getOrDefault(name, name));
  }

  /** The places that read what an earlier step left. */
  List<StepVariable> reads() {
    List<StepVariable> reads = new ArrayList<>();
    Set<String> own = new HashSet<>();
    for (StepVariable it : StepVariable.of(step)) {
      if (it.kind().supplies()) {
        own.add(it.name().text());
      } else if (!own.contains(it.name().text())) {
        reads.add(it);
      }
    }
    return reads;
  }
}
