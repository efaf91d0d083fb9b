package dev.proef.lsp.server.run;

import dev.proef.core.analysis.Snapshot;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.event.RunEvent;
import dev.proef.core.event.ScenarioResult;
import dev.proef.core.feature.FeatureFile;
import dev.proef.core.feature.Scenario;
import dev.proef.core.feature.ScenarioId;
import dev.proef.core.text.FileId;
import dev.proef.lsp.ide.results.LastResult;
import dev.proef.lsp.ide.results.ResultPage;
import dev.proef.lsp.ide.results.Transcript;
import dev.proef.lsp.server.protocol.Client;
import dev.proef.lsp.server.workspace.OpenProject;
import dev.proef.lsp.server.workspace.Publisher;
import dev.proef.lsp.server.workspace.Workspace;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The last result of each scenario, which shows as diagnostics until the scenario is edited. */
public final class Results implements RunObserver {
  /** How many scenarios keep their exchanges for the result page. */
  private static final int TRANSCRIPTS_KEPT = 200;

  private record Key(OpenProject project, ScenarioId scenario) {}

  private final Client client;
  private final Publisher publisher;
  private final Map<Key, LastResult> results = new HashMap<>();
  private final Map<Key, Transcript> transcripts = new LinkedHashMap<>();
  private List<Key> lastRun = List.of();

  public Results(Client client, Workspace workspace, Publisher publisher) {
    this.client = client;
    this.publisher = publisher;
    publisher.addSource(this::diagnostics);
    workspace.onChange(
        (project, files) -> {
          if (!project.isOpen()) {
            results.keySet().removeIf(key -> key.project.equals(project));
          }
        });
  }

  /** The result of a scenario that has run and has not been edited since. */
  public Optional<LastResult> of(OpenProject project, Scenario scenario) {
    return Optional.ofNullable(results.get(new Key(project, scenario.id())))
        .filter(last -> last.holdsFor(scenario));
  }

  List<ScenarioResult> of(OpenProject project, List<Scenario> scenarios) {
    return scenarios.stream()
        .flatMap(it -> of(project, it).stream())
        .map(LastResult::result)
        .toList();
  }

  /** The page for some scenarios of a project; empty when none of them has a result. */
  Optional<String> page(OpenProject project, List<ScenarioId> scenarios) {
    List<ScenarioResult> known =
        scenarios.stream()
            .flatMap(id -> Stream.ofNullable(results.get(new Key(project, id))))
            .map(LastResult::result)
            .toList();
    return known.isEmpty()
        ? Optional.empty()
        : Optional.of(
            ResultPage.of(known, id -> Optional.ofNullable(transcripts.get(new Key(project, id)))));
  }

  Optional<String> pageOfLastRun() {
    return lastRun.stream()
        .findFirst()
        .flatMap(any -> page(any.project, lastRun.stream().map(Key::scenario).toList()));
  }

  @Override
  public void event(Run run, RunEvent event) {
    if (event instanceof RunEvent.ScenarioStarted started) {
      Key key = new Key(run.project(), started.scenario().id());
      transcripts.remove(key);
      transcripts.put(key, new Transcript());
      if (transcripts.size() > TRANSCRIPTS_KEPT) {
        transcripts.remove(transcripts.keySet().iterator().next());
      }
    } else if (event instanceof RunEvent.AttemptFinished attempt) {
      Transcript transcript = transcripts.get(new Key(run.project(), attempt.scenario().id()));
      if (transcript != null) {
        transcript.add(attempt.step(), attempt.attempt());
      }
    } else if (event instanceof RunEvent.ScenarioFinished finished) {
      keep(run, finished.result());
    }
  }

  @Override
  public void finished(Run run, Run.Outcome outcome) {
    if (outcome.summary() != null) {
      lastRun =
          outcome.summary().results().stream()
              .map(result -> new Key(run.project(), result.scenario().id()))
              .toList();
    }
    // The command's answer follows, and an editor may look at its diagnostics right then.
    publisher.flush();
    if (client.supports("workspace.codeLens.refreshSupport")) {
      client.tell("workspace/codeLens/refresh", null);
    }
  }

  private void keep(Run run, ScenarioResult result) {
    ScenarioId id = result.scenario().id();
    Key key = new Key(run.project(), id);
    // A scenario that a cancelled run left out has learnt nothing new.
    if (!ScenarioResult.CANCELLED.equals(result.reason())) {
      run.snapshot()
          .feature(id.file())
          .flatMap(file -> file.scenario(id.name()))
          .ifPresent(ran -> results.put(key, new LastResult(result, ran, run.snapshot()::source)));
      publisher.refresh(run.project(), id.file());
    }
  }

  private List<Diagnostic> diagnostics(OpenProject project, FileId file) {
    if (results.isEmpty()) {
      return List.of();
    }
    Snapshot now = project.snapshot();
    Set<Diagnostic> found = new LinkedHashSet<>();
    for (Scenario scenario : now.feature(file).map(FeatureFile::scenarios).orElse(List.of())) {
      of(project, scenario)
          .ifPresent(
              last -> {
                // An editor's own view of results has failures, but no place for a finding on a
                // step that passed.
                if (!client.option("showsResults", false)) {
                  found.addAll(last.diagnostics(scenario, now::source));
                }
                found.addAll(last.findings(scenario, now::source));
              });
    }
    return List.copyOf(found);
  }
}
