package dev.proef.lsp.server.navigation;

import dev.proef.core.event.RunEvent;
import dev.proef.core.event.ScenarioResult;
import dev.proef.core.feature.Scenario;
import dev.proef.core.feature.ScenarioId;
import dev.proef.core.text.Span;
import dev.proef.lsp.ide.hints.Hint;
import dev.proef.lsp.ide.hints.Hints;
import dev.proef.lsp.server.protocol.Client;
import dev.proef.lsp.server.protocol.Positions;
import dev.proef.lsp.server.protocol.Router;
import dev.proef.lsp.server.run.Results;
import dev.proef.lsp.server.run.Run;
import dev.proef.lsp.server.run.RunObserver;
import dev.proef.lsp.server.workspace.Document;
import dev.proef.lsp.server.workspace.OpenProject;
import dev.proef.lsp.server.workspace.Workspace;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.lsp4j.InlayHint;
import org.eclipse.lsp4j.InlayHintKind;
import org.eclipse.lsp4j.InlayHintParams;
import org.eclipse.lsp4j.jsonrpc.messages.Either;

/** {@code textDocument/inlayHint}. It follows runs for the values that they capture. */
public final class HintHandler implements RunObserver {
  private record Key(OpenProject project, ScenarioId scenario) {}

  private record Running(Run run, ScenarioId scenario) {}

  private final Client client;
  private final Results results;
  private final Map<Running, Map<Integer, Map<String, String>>> capturing = new HashMap<>();
  private final Map<Key, Map<Integer, Map<String, String>>> captured = new HashMap<>();

  public HintHandler(Router router, Client client, Workspace workspace, Results results) {
    this.client = client;
    this.results = results;
    router.capabilities().setInlayHintProvider(true);
    router.request(
        "textDocument/inlayHint",
        InlayHintParams.class,
        params ->
            workspace
                .find(params.getTextDocument())
                .map(it -> hints(it, params))
                .orElse(List.of()));
    workspace.onChange(
        (project, files) -> {
          if (!project.isOpen()) {
            captured.keySet().removeIf(key -> key.project.equals(project));
          }
        });
  }

  @Override
  public void event(Run run, RunEvent event) {
    if (event instanceof RunEvent.AttemptFinished attempt
        && !attempt.attempt().captures().isEmpty()) {
      Map<String, String> values =
          capturing
              .computeIfAbsent(new Running(run, attempt.scenario().id()), key -> new HashMap<>())
              .computeIfAbsent(attempt.step().index(), step -> new LinkedHashMap<>());
      attempt
          .attempt()
          .captures()
          .forEach((name, value) -> values.put(name, Hints.shown(name, value)));
    } else if (event instanceof RunEvent.ScenarioFinished finished) {
      ScenarioId id = finished.result().scenario().id();
      var values = capturing.remove(new Running(run, id));
      // A scenario that was cut short keeps its earlier result, and so its earlier values.
      if (!ScenarioResult.CANCELLED.equals(finished.result().reason())) {
        captured.put(new Key(run.project(), id), values == null ? Map.of() : values);
      }
    }
  }

  @Override
  public void finished(Run run, Run.Outcome outcome) {
    if (client.supports("workspace.inlayHint.refreshSupport")) {
      client.tell("workspace/inlayHint/refresh", null);
    }
  }

  private List<InlayHint> hints(Document document, InlayHintParams params) {
    Span span = Positions.span(document.source(), params.getRange());
    return document.snapshot().feature(document.id()).stream()
        .flatMap(
            file ->
                Hints.in(document.snapshot(), file, span, it -> ran(document.project(), it))
                    .stream())
        .map(hint -> inlay(document, hint))
        .toList();
  }

  private Optional<Hints.Ran> ran(OpenProject project, Scenario scenario) {
    return results
        .of(project, scenario)
        .map(
            last ->
                new Hints.Ran(
                    last, captured.getOrDefault(new Key(project, scenario.id()), Map.of())));
  }

  private static InlayHint inlay(Document document, Hint hint) {
    InlayHint inlay =
        new InlayHint(
            Positions.position(document.source(), hint.offset()), Either.forLeft(hint.label()));
    if (hint.parameter()) {
      inlay.setKind(InlayHintKind.Parameter);
      inlay.setPaddingRight(true);
    } else {
      inlay.setPaddingLeft(true);
    }
    return inlay;
  }
}
