package dev.proef.lsp.server.navigation;

import dev.proef.core.openapi.Contract;
import dev.proef.core.openapi.Operation;
import dev.proef.core.text.FileId;
import dev.proef.core.text.Location;
import dev.proef.core.text.Source;
import dev.proef.lsp.ide.contract.OperationCalls;
import dev.proef.lsp.server.protocol.AnalysisLoop;
import dev.proef.lsp.server.protocol.Client;
import dev.proef.lsp.server.workspace.Document;
import dev.proef.lsp.server.workspace.OpenProject;
import dev.proef.lsp.server.workspace.Workspace;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.eclipse.lsp4j.CodeLens;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.TextDocumentSyncKind;

/**
 * The count of scenarios above each operation of an OpenAPI document. Only the configuration says
 * which files those are, so the editor is asked to send them as they become known.
 */
public final class OperationLenses {
  private final Client client;
  private final Workspace workspace;
  private final Map<OpenProject, OperationCalls> calls = new HashMap<>();
  private final Map<OpenProject, Contract> announced = new HashMap<>();
  private final Set<String> patterns = new HashSet<>();

  public OperationLenses(Client client, AnalysisLoop loop, Workspace workspace) {
    this.client = client;
    this.workspace = workspace;
    Set<OpenProject> changed = new HashSet<>();
    workspace.onChange((project, files) -> changed.add(project));
    loop.whenIdle(
        () -> {
          changed.forEach(this::follow);
          changed.clear();
          return false;
        });
  }

  /** None for a file that is no project's contract. */
  public List<CodeLens> lenses(String uri) {
    return workspace.findInContract(uri).stream()
        .flatMap(document -> callers(document).entrySet().stream())
        .map(it -> UsageLenses.lens(it.getValue().size(), "scenario", uri, it.getKey()))
        .toList();
  }

  /** The scenarios that call the operation whose lens starts at a position. */
  List<Location> at(Document document, Position position) {
    return callers(document).entrySet().stream()
        .filter(it -> it.getKey().getStart().equals(position))
        .flatMap(it -> it.getValue().stream())
        .toList();
  }

  private Map<Range, List<Location>> callers(Document document) {
    Map<String, List<Location>> callers =
        calls
            .computeIfAbsent(document.project(), key -> new OperationCalls())
            .of(document.project().analysis());
    Map<Range, List<Location>> found = new LinkedHashMap<>();
    for (Operation operation : asTyped(document).operations()) {
      Location place = operation.element().location();
      if (place.file().equals(document.id())) {
        found
            .computeIfAbsent(document.range(place.span()), key -> new ArrayList<>())
            .addAll(callers.getOrDefault(operation.name(), List.of()));
      }
    }
    return found;
  }

  /** A project has its contract as saved, and a lens must stay on its line during an edit. */
  private static Contract asTyped(Document document) {
    Contract saved = document.snapshot().api().orElseThrow().contract();
    if (saved.source(document.id()).orElseThrow().text().equals(document.source().text())) {
      return saved;
    }
    Function<FileId, Optional<Source>> sources =
        file -> file.equals(document.id()) ? Optional.of(document.source()) : saved.source(file);
    return Contract.read(
        sources.apply(saved.file()).orElseThrow(),
        file -> sources.apply(file).orElseThrow(() -> new IOException("it is not saved")).text());
  }

  private void follow(OpenProject project) {
    Contract contract = project.isOpen() ? project.snapshot().inputs().contract() : null;
    if (contract == null) {
      calls.remove(project);
      announced.remove(project);
      return;
    }
    if (!contract.equals(announced.put(project, contract))) {
      contract.operations().stream()
          .map(it -> it.element().location().file().name())
          .distinct()
          .forEach(name -> ask("**/" + name.replaceAll("[\\[\\]{}*]", "?")));
    }
    if (calls.containsKey(project)) {
      client.refresh("codeLens");
    }
  }

  private void ask(String pattern) {
    if (!patterns.add(pattern)) {
      return;
    }
    List<Map<String, String>> files = List.of(Map.of("scheme", "file", "pattern", pattern));
    if (client.supports("textDocument.synchronization.dynamicRegistration")) {
      client.register("textDocument/didOpen", pattern, Map.of("documentSelector", files));
      client.register("textDocument/didClose", pattern, Map.of("documentSelector", files));
      client.register(
          "textDocument/didChange",
          pattern,
          Map.of("documentSelector", files, "syncKind", TextDocumentSyncKind.Incremental));
    }
    if (client.supports("textDocument.codeLens.dynamicRegistration")) {
      client.register("textDocument/codeLens", pattern, Map.of("documentSelector", files));
    }
  }
}
