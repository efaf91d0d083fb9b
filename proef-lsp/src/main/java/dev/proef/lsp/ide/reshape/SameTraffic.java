package dev.proef.lsp.ide.reshape;

import dev.proef.core.analysis.PreparedScenario;
import dev.proef.core.analysis.Snapshot;
import dev.proef.core.emit.Artifact;
import dev.proef.core.event.Place;
import dev.proef.core.feature.Scenario;
import dev.proef.core.feature.ScenarioId;
import dev.proef.core.gen.Choices;
import dev.proef.core.template.SavedGlobal;
import dev.proef.core.template.Values;
import dev.proef.core.text.FileId;
import dev.proef.lsp.ide.trial.EditTrial;
import dev.proef.lsp.ide.trial.RefusedEdit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Checks that each scenario which some edits reach sends and checks just what it did. */
final class SameTraffic {
  /** The first case of a property has the simplest values, which hide a difference. */
  private static final int CASES = 4;

  private final Snapshot before;
  private final EditTrial trial;
  private final Snapshot after;
  private final Map<String, SavedGlobal> globals;

  private SameTraffic(Snapshot before, EditTrial trial) {
    this.before = before;
    this.trial = trial;
    this.after = trial.after().snapshot();
    this.globals = new HashMap<>(before.values().globals());
    for (String name : before.savedNames()) {
      globals.putIfAbsent(name, SavedGlobal.of("saved-" + name));
    }
  }

  static void require(Snapshot before, EditTrial trial) {
    SameTraffic check = new SameTraffic(before, trial);
    Map<FileId, Map<ScenarioId, Scenario>> twins = new HashMap<>();
    for (Scenario old : trial.reached()) {
      Scenario now = twins.computeIfAbsent(old.id().file(), check::twins).get(old.id());
      if (now == null) {
        throw new RefusedEdit("That would change which scenarios " + old.id().file() + " has.");
      }
      check.compare(old, now);
    }
  }

  /** What each scenario of a feature becomes. */
  private Map<ScenarioId, Scenario> twins(FileId file) {
    List<Scenario> old = before.feature(file).orElseThrow().scenarios();
    List<Scenario> now = after.feature(file).orElseThrow().scenarios();
    Map<ScenarioId, Scenario> twins = new HashMap<>();
    for (int i = 0; old.size() == now.size() && i < old.size(); i++) {
      twins.put(old.get(i).id(), now.get(i));
    }
    return twins;
  }

  private void compare(Scenario old, Scenario now) {
    Values values = before.values().forRun(before.inputs().runId(), globals);
    PreparedScenario first = before.preparer().emit(old, values);
    if (first.artifact().isEmpty()) {
      throw new RefusedEdit(
          "The scenario at "
              + Place.of(before, old.location())
              + " cannot run, so proef cannot tell whether it would stay the same: "
              + first.errors().get(0).message()
              + ".");
    }
    requireSame(first, after.preparer().emit(now, values));
    boolean property = first.artifact().get().trace().isProperty();
    for (int number = 1; property && number < CASES; number++) {
      requireSame(drawn(before, old, number), drawn(after, now, number));
    }
  }

  private PreparedScenario drawn(Snapshot snapshot, Scenario scenario, int number) {
    return snapshot
        .preparer()
        .prepare(scenario, globals, snapshot.inputs().runId(), Choices.ofCase("trial", number), 0);
  }

  /** It names the place and never quotes a request, which may hold a credential. */
  private void requireSame(PreparedScenario then, PreparedScenario now) {
    if (then.artifact().isEmpty()) {
      return;
    }
    if (now.artifact().isEmpty()) {
      throw trial.causing(now.errors().get(0));
    }
    Artifact artifact = then.artifact().get();
    Place scenario = Place.of(before, artifact.scenario().location());
    List<Traffic.Sent> old = Traffic.of(before, artifact);
    List<Traffic.Sent> sent = Traffic.of(after, now.artifact().get());
    if (old.size() != sent.size()) {
      throw new RefusedEdit(
          "The scenario at " + scenario + " would send another number of requests.");
    }
    for (int i = 0; i < old.size(); i++) {
      boolean sameRequest = old.get(i).request().equals(sent.get(i).request());
      if (!sameRequest || !old.get(i).checks().equals(sent.get(i).checks())) {
        throw new RefusedEdit(
            "The request of the step at "
                + Place.of(before, old.get(i).sentence())
                + (sameRequest ? " would get other checks." : " would no longer be the same."));
      }
    }
    for (Artifact.Asset asset : artifact.assets()) {
      if (!now.artifact().get().assets().contains(asset)) {
        throw new RefusedEdit(
            "The scenario at " + scenario + " would no longer send " + asset.file() + ".");
      }
    }
  }
}
