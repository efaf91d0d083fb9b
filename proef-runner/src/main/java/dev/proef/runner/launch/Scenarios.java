package dev.proef.runner.launch;

import dev.proef.core.analysis.LostSteps;
import dev.proef.core.analysis.Phase;
import dev.proef.core.analysis.PreparedScenario;
import dev.proef.core.analysis.Snapshot;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.event.Labels;
import dev.proef.core.event.Place;
import dev.proef.core.event.ScenarioInfo;
import dev.proef.core.feature.FeatureFile;
import dev.proef.core.feature.Scenario;
import dev.proef.core.tags.ReservedTags;
import dev.proef.core.tags.TagExpression;
import dev.proef.core.template.HiddenValue;
import dev.proef.core.text.Location;
import dev.proef.runner.project.DiagnosticsException;
import dev.proef.runner.project.ProefException;
import dev.proef.runner.run.Job;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The scenarios of a project by phase. */
public final class Scenarios {
  private Scenarios() {}

  /**
   * Those that run in a phase. A setup or teardown feature that lies in the main suite is no part
   * of it.
   *
   * @throws ProefException for a setup or teardown feature without any
   */
  public static List<Scenario> of(Snapshot snapshot, Phase phase) {
    List<Scenario> scenarios = new ArrayList<>();
    for (FeatureFile feature : snapshot.features(phase)) {
      if (phase != Phase.MAIN && feature.scenarios().isEmpty()) {
        throw ProefException.user(
            "the " + Labels.of(phase) + " feature " + feature.id() + " has no scenario");
      }
      if (phase != Phase.MAIN || snapshot.phaseOf(feature.id()) == Phase.MAIN) {
        scenarios.addAll(feature.scenarios());
      }
    }
    return scenarios;
  }

  /** Reserved and exclusive tags mean nothing in setup and teardown. */
  static List<Job> queue(
      Snapshot snapshot, CheckedScenarios checked, Phase phase, List<Scenario> scenarios) {
    boolean main = phase == Phase.MAIN;
    TagExpression exclusive = snapshot.settings().run().exclusiveTags();
    List<Job> queue = new ArrayList<>();
    for (Scenario scenario : scenarios) {
      List<String> tags = scenario.tags();
      Place heading =
          new Place(
              new Location(scenario.id().file(), scenario.block().heading().line()),
              scenario.line());
      queue.add(
          new Job(
              new ScenarioInfo(
                  scenario.id(),
                  scenario.key(),
                  phase,
                  heading,
                  tags,
                  snapshot.slug(scenario.id()),
                  main && ReservedTags.isQuarantined(tags)),
              (globals, runId) -> checked.prepare(snapshot, scenario, globals, runId),
              main ? ReservedTags.skipReason(tags).orElse(null) : null,
              main && exclusive != null && exclusive.matches(tags)));
    }
    return queue;
  }

  /**
   * The secrets that these scenarios use, unless they are parked.
   *
   * @throws DiagnosticsException with the errors that they reach, if there are any
   */
  static Set<String> secretsOf(Snapshot snapshot, List<Scenario> scenarios) {
    Set<String> secrets = new HashSet<>();
    Set<Diagnostic> errors = new LinkedHashSet<>(LostSteps.holdingUp(snapshot, scenarios));
    for (Scenario scenario : scenarios) {
      PreparedScenario prepared = snapshot.preparer().validate(scenario);
      errors.addAll(prepared.errors());
      prepared
          .artifact()
          .filter(any -> !snapshot.phaseOf(scenario.id().file()).parks(scenario))
          .ifPresent(
              artifact ->
                  artifact.secrets().values().stream()
                      .flatMap(HiddenValue::secretNames)
                      .forEach(secrets::add));
    }
    if (!errors.isEmpty()) {
      throw new DiagnosticsException(List.copyOf(errors), snapshot::source);
    }
    return secrets;
  }
}
