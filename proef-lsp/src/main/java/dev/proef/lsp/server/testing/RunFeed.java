package dev.proef.lsp.server.testing;

import dev.proef.core.event.RunEvent;
import dev.proef.core.feature.ScenarioId;
import dev.proef.core.text.FileId;
import dev.proef.lsp.server.protocol.Client;
import dev.proef.lsp.server.protocol.Refusal;
import dev.proef.lsp.server.run.Run;
import dev.proef.lsp.server.run.RunObserver;
import dev.proef.lsp.server.run.Runs;
import dev.proef.lsp.server.workspace.OpenProject;
import dev.proef.lsp.server.workspace.Workspace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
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
    for (ScenarioRef given : params.scenarios) {
      ScenarioRef ref = ScenarioRef.whole(given);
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
    event.deliverTo(messages(run).listener(this::send));
  }

  @Override
  public void finished(Run run, Run.Outcome outcome) {
    live.remove(run.id());
    send(messages(run).finished(outcome.refusal(), outcome.diagnostics()));
  }

  private static RunMessages messages(Run run) {
    return new RunMessages(run.id(), run.project()::uri, run.snapshot());
  }

  private FileId file(String uri) {
    return workspace.find(uri).orElseThrow(() -> new Refusal(uri + " is in no suite")).id();
  }

  private void send(Object event) {
    client.notify("proef/runEvent", event);
  }
}
