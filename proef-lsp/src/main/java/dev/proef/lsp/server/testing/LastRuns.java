package dev.proef.lsp.server.testing;

import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import dev.proef.core.event.Check;
import dev.proef.core.event.Place;
import dev.proef.core.event.RunEvent;
import dev.proef.core.event.ScenarioResult;
import dev.proef.core.event.Status;
import dev.proef.core.event.StepResult;
import dev.proef.core.feature.ScenarioId;
import dev.proef.lsp.server.run.Run;
import dev.proef.lsp.server.run.RunObserver;
import dev.proef.lsp.server.testing.AttemptCache.Attempts;
import dev.proef.lsp.server.testing.AttemptCache.Kept;
import dev.proef.lsp.server.workspace.OpenProject;
import dev.proef.lsp.server.workspace.Workspace;
import dev.proef.runner.store.AttemptJson;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Each scenario's last run with its exchanges, for a client to ask for. */
final class LastRuns implements RunObserver {
  record LastRun(OpenProject project, RunPlaces places, ScenarioResult result, Attempts attempts) {}

  record StepView(RunPlaces.Step summary, List<JsonElement> attempts) {}

  record View(
      @Nullable String environment,
      String status,
      @Nullable String message,
      double durationMs,
      List<StepView> steps,
      int dropped,
      Map<String, String> files) {}

  private record Key(OpenProject project, ScenarioId scenario) {}

  private record Running(int run, ScenarioId scenario) {}

  private static final long CACHE_BYTES = 64L << 20;
  private static final int BODY_BYTES = 4 << 20;

  private final Workspace workspace;
  private final AttemptCache cache = new AttemptCache(CACHE_BYTES);
  private final Map<Running, Attempts> running = new HashMap<>();
  private final Map<Key, LastRun> finished = new HashMap<>();

  LastRuns(Workspace workspace) {
    this.workspace = workspace;
  }

  @Override
  public void event(Run run, RunEvent event) {
    if (event instanceof RunEvent.AttemptFinished attempt) {
      Running key = new Running(run.id(), attempt.scenario().id());
      Attempts attempts = running.computeIfAbsent(key, absent -> new Attempts());
      cache.add(attempts, attempt.step().index(), attempt.attempt());
    } else if (event instanceof RunEvent.ScenarioFinished scenario) {
      keep(run, scenario.result());
    }
  }

  Optional<LastRun> find(ScenarioRef given) {
    ScenarioRef ref = ScenarioRef.whole(given);
    return workspace
        .find(ref.uri())
        .map(file -> finished.get(new Key(file.project(), new ScenarioId(file.id(), ref.name()))));
  }

  @Nullable View result(ScenarioRef ref) {
    return find(ref).map(LastRuns::view).orElse(null);
  }

  private void keep(Run run, ScenarioResult result) {
    ScenarioId id = result.scenario().id();
    Attempts attempts =
        Objects.requireNonNullElseGet(running.remove(new Running(run.id(), id)), Attempts::new);
    if (result.steps().isEmpty() && ScenarioResult.CANCELLED.equals(result.reason())) {
      return;
    }
    if (result.status() == Status.PASSED) {
      cache.markPassed(attempts);
    }
    LastRun former =
        finished.put(
            new Key(run.project(), id),
            new LastRun(run.project(), new RunPlaces(run), result, attempts));
    if (former != null) {
      cache.release(former.attempts);
    }
  }

  private static View view(LastRun last) {
    Map<Integer, List<JsonElement>> byStep = new HashMap<>();
    Map<String, String> files = new TreeMap<>();
    for (Kept kept : last.attempts.kept()) {
      byStep
          .computeIfAbsent(kept.step(), step -> new ArrayList<>())
          .add(JsonParser.parseString(AttemptJson.of(kept.attempt(), BODY_BYTES)));
      for (Check check : kept.attempt().checks()) {
        Place place = check.place();
        if (place != null) {
          files.computeIfAbsent(place.file().path(), path -> last.project.uri(place.file()));
        }
      }
    }
    ScenarioResult result = last.result;
    List<StepView> steps = new ArrayList<>();
    for (StepResult step : result.steps()) {
      List<JsonElement> attempts = byStep.getOrDefault(step.step().index(), List.of());
      steps.add(new StepView(last.places.step(step), attempts));
    }
    boolean stepFailed = result.steps().stream().anyMatch(it -> it.status() == Status.FAILED);
    String reason = result.reason() != null || stepFailed ? result.reason() : result.faultMessage();
    return new View(
        last.places.snapshot().inputs().profile(),
        result.status().id(),
        result.propertyReport().isEmpty() ? reason : String.join("\n", result.propertyReport()),
        RunPlaces.millis(result.cost()),
        steps,
        last.attempts.dropped(),
        files);
  }
}
