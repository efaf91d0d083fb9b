package dev.proef.lsp.server.testing;

import dev.proef.core.diag.Diagnostic;
import dev.proef.core.event.RunEvent;
import dev.proef.core.event.ScenarioResult;
import dev.proef.core.feature.ScenarioId;
import dev.proef.core.text.FileId;
import dev.proef.lsp.server.protocol.Client;
import dev.proef.lsp.server.protocol.Refusal;
import dev.proef.lsp.server.run.Run;
import dev.proef.lsp.server.run.RunObserver;
import dev.proef.lsp.server.run.Runs;
import dev.proef.lsp.server.testing.RunPlaces.Failure;
import dev.proef.lsp.server.workspace.OpenProject;
import dev.proef.lsp.server.workspace.Workspace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Starts and cancels an explorer's runs, and tells it of every run, a lens's too. */
final class RunFeed implements RunObserver {
  record Start(
      @Nullable String project,
      @Nullable List<ScenarioRef> scenarios,
      @Nullable String environment,
      @Nullable String token) {}

  record Cancel(int run) {}

  record Started(
      String kind,
      int run,
      @Nullable String environment,
      @Nullable String token,
      List<ScenarioRef> scenarios) {}

  record ScenarioStarted(String kind, int run, ScenarioRef scenario) {}

  record ScenarioFinished(
      String kind,
      int run,
      ScenarioRef scenario,
      String phase,
      String status,
      @Nullable String fault,
      @Nullable String reason,
      double durationMs,
      List<RunPlaces.Step> steps,
      List<Failure> failures) {}

  record Notice(String kind, int run, String message) {}

  record Finished(String kind, int run, List<Failure> failures) {}

  /** A suite that is broken throughout has an error for every sentence. */
  private static final int ERRORS_SHOWN = 20;

  private final Client client;
  private final Workspace workspace;
  private final Runs runs;
  private final Map<Integer, Run> live = new HashMap<>();
  private @Nullable String startingToken;

  RunFeed(Client client, Workspace workspace, Runs runs) {
    this.client = client;
    this.workspace = workspace;
    this.runs = runs;
  }

  int start(Start params) {
    if (params.scenarios == null) {
      throw Refusal.invalidParams("proef/run needs `scenarios`");
    }
    OpenProject project =
        workspace.projects().stream()
            .filter(it -> TestTree.uri(it).equals(params.project))
            .findFirst()
            .orElseThrow(() -> new Refusal("no project is at " + params.project));
    Map<String, FileId> files = new HashMap<>();
    List<ScenarioId> scenarios = new ArrayList<>();
    for (ScenarioRef ref : params.scenarios) {
      scenarios.add(new ScenarioId(files.computeIfAbsent(ref.uri(), this::file), ref.name()));
    }
    startingToken = params.token;
    try {
      return runs.start(project, scenarios, params.environment).id();
    } finally {
      startingToken = null;
    }
  }

  /** Whether the run was still going. */
  boolean cancel(Cancel params) {
    Run run = live.get(params.run);
    if (run != null) {
      run.cancel();
    }
    return run != null;
  }

  @Override
  public void started(Run run) {
    live.put(run.id(), run);
    List<ScenarioRef> scenarios =
        run.scenarios().stream().map(id -> ScenarioRef.of(run.project(), id)).toList();
    String environment = run.snapshot().inputs().profile();
    send(new Started("started", run.id(), environment, startingToken, scenarios));
  }

  @Override
  public void event(Run run, RunEvent event) {
    if (event instanceof RunEvent.ScenarioStarted started) {
      ScenarioRef scenario = ScenarioRef.of(run.project(), started.scenario().id());
      send(new ScenarioStarted("scenarioStarted", run.id(), scenario));
    } else if (event instanceof RunEvent.ScenarioFinished finished) {
      send(describe(run, finished.result()));
    } else if (event instanceof RunEvent.Notice notice) {
      send(new Notice("notice", run.id(), notice.message()));
    }
  }

  @Override
  public void finished(Run run, Run.Outcome outcome) {
    live.remove(run.id());
    List<Failure> failures =
        outcome.diagnostics().stream()
            .filter(Diagnostic::isError)
            .limit(ERRORS_SHOWN)
            .map(new RunPlaces(run)::failure)
            .toList();
    if (failures.isEmpty() && outcome.refusal() != null) {
      failures = List.of(Failure.plain(outcome.refusal(), null));
    }
    send(new Finished("finished", run.id(), failures));
  }

  private static ScenarioFinished describe(Run run, ScenarioResult result) {
    RunPlaces places = new RunPlaces(run);
    return new ScenarioFinished(
        "scenarioFinished",
        run.id(),
        ScenarioRef.of(run.project(), result.scenario().id()),
        lowerCase(result.scenario().phase()),
        result.status().id(),
        result.fault() == null ? null : lowerCase(result.fault()),
        result.reason(),
        RunPlaces.millis(result.cost()),
        result.steps().stream().map(places::step).toList(),
        places.failures(result));
  }

  private static String lowerCase(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  private FileId file(String uri) {
    return workspace.find(uri).orElseThrow(() -> new Refusal(uri + " is in no suite")).id();
  }

  private void send(Object event) {
    client.notify("proef/runEvent", event);
  }
}
