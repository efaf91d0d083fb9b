package dev.proef.lsp.server.workspace;

import com.google.gson.JsonObject;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.text.FileId;
import dev.proef.core.text.Source;
import dev.proef.lsp.server.protocol.AnalysisLoop;
import dev.proef.lsp.server.protocol.Client;
import dev.proef.lsp.server.protocol.Router;
import dev.proef.runner.project.Discovery;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.jspecify.annotations.Nullable;

/**
 * Checks stale files between messages, one at a time, and publishes each file's diagnostics once
 * they are complete.
 *
 * <p>An editor may drop what is published for an older version, and the marks that an edit touches.
 * So a file that has diagnostics gets them again for each version, and the news that it has none
 * names no version. A file that stays clean causes no message.
 */
public final class Publisher {
  /** How many diagnostics one file shows; editors slow down long before they run out. */
  private static final int MOST_PER_FILE = 1000;

  /**
   * @param related the files that its related locations point into
   */
  private record Published(
      String uri,
      @Nullable Integer version,
      List<org.eclipse.lsp4j.Diagnostic> diagnostics,
      Set<FileId> related) {}

  private final Client client;
  private final AnalysisLoop loop;
  private final Workspace workspace;
  private final List<BiFunction<OpenProject, FileId, List<Diagnostic>>> sources = new ArrayList<>();
  private final Map<Path, Published> published = new HashMap<>();
  private final Set<Path> due = new LinkedHashSet<>();
  private final List<CompletableFuture<Object>> waiting = new ArrayList<>();
  private final List<Runnable> afterChecks = new ArrayList<>();
  private @Nullable OpenProject lastEdited;

  public Publisher(Router router, Client client, AnalysisLoop loop, Workspace workspace) {
    this.client = client;
    this.loop = loop;
    this.workspace = workspace;
    workspace.onChange(this::changed);
    workspace.onReading(
        project -> {
          due.addAll(published.keySet());
          workspace.buffers().all().forEach(buffer -> due.add(buffer.real()));
        });
    workspace.onBuffer(this::bufferChanged);
    router.notification(
        "textDocument/didOpen",
        org.eclipse.lsp4j.DidOpenTextDocumentParams.class,
        params ->
            workspace.buffers().file(params.getTextDocument().getUri()).ifPresent(this::opened));
    router.deferredRequest(
        "proef/whenIdle",
        JsonObject.class,
        none -> {
          waiting.add(new CompletableFuture<>());
          return waiting.get(waiting.size() - 1);
        });
    loop.whenIdle(this::work);
  }

  /** Adds diagnostics that analysis does not give. Call {@link #refresh} when they change. */
  public void addSource(BiFunction<OpenProject, FileId, List<Diagnostic>> source) {
    sources.add(source);
  }

  /** Runs a task whenever the editor is quiet and every check is up to date. */
  public void whenChecked(Runnable task) {
    afterChecks.add(task);
  }

  /** Publishes a file's diagnostics soon, if they turn out to have changed. */
  public void refresh(OpenProject project, FileId file) {
    due.add(project.path(file));
  }

  /** Publishes now what {@link #refresh} was called for. */
  public void flush() {
    while (!due.isEmpty()) {
      publishDue();
    }
  }

  private void changed(OpenProject project, Set<FileId> files) {
    lastEdited = project.isOpen() ? project : null;
    published.forEach(
        (path, shown) -> {
          if (!Collections.disjoint(shown.related, files)) {
            due.add(path);
          }
        });
  }

  private void bufferChanged(Path real) {
    // A .hurl file has warnings that it gets only while it is open.
    if (published.containsKey(real) || workspace.owner(real).isEmpty() || Discovery.isHurl(real)) {
      due.add(real);
    }
  }

  /** An editor may have dropped what it was told about a file that was not open then. */
  private void opened(Path real) {
    Published shown = published.get(real);
    if (shown != null) {
      published.put(real, new Published(shown.uri, null, List.of(), shown.related));
      due.add(real);
    }
  }

  private boolean work() {
    Optional<OpenProject> busy =
        Stream.concat(Stream.ofNullable(lastEdited), workspace.withLoneHurl().stream())
            .filter(project -> project.analysis().hasWork())
            .findFirst();
    if (busy.isPresent()) {
      check(busy.get());
      return true;
    }
    if (workspace.isSearching()) {
      return false;
    }
    afterChecks.forEach(loop::guard);
    if (!due.isEmpty()) {
      loop.guard(this::publishDue);
      return true;
    }
    waiting.forEach(request -> request.complete(null));
    waiting.clear();
    return false;
  }

  private void check(OpenProject project) {
    loop.guard(() -> project.analysis().checkNext().forEach(file -> publish(project.path(file))));
  }

  private void publishDue() {
    Path real = due.iterator().next();
    due.remove(real);
    workspace
        .owner(real)
        .ifPresent(project -> project.id(real).ifPresent(project.analysis()::checked));
    publish(real);
  }

  private void publish(Path real) {
    Optional<Buffer> buffer = workspace.buffers().of(real);
    Integer version = buffer.map(Buffer::version).orElse(null);
    Optional<OpenProject> owner = workspace.owner(real);
    if (owner.isPresent()) {
      due.remove(real);
    }
    Optional<Published> now =
        owner
            .map(project -> ofProject(project, project.id(real).orElseThrow(), version))
            .or(() -> buffer.filter(any -> !workspace.isSearching()).map(this::ofStray))
            .filter(it -> !it.diagnostics.isEmpty());
    Published before = now.isPresent() ? published.put(real, now.get()) : published.remove(real);
    if (before != null && !now.map(Published::uri).equals(Optional.of(before.uri))) {
      client.notify(
          "textDocument/publishDiagnostics", new PublishDiagnosticsParams(before.uri, List.of()));
    }
    if (now.isPresent() && !now.get().equals(before)) {
      client.notify(
          "textDocument/publishDiagnostics",
          new PublishDiagnosticsParams(now.get().uri, now.get().diagnostics, version));
    }
  }

  private Published ofProject(OpenProject project, FileId file, @Nullable Integer version) {
    List<Diagnostic> found =
        Stream.concat(
                project.analysis().diagnostics(file).stream(),
                sources.stream().flatMap(source -> source.apply(project, file).stream()))
            .limit(MOST_PER_FILE)
            .toList();
    return new Published(
        project.uri(file),
        version,
        found.stream().map(it -> LspDiagnostics.of(it, project, client)).toList(),
        found.stream()
            .flatMap(it -> it.related().stream())
            .map(related -> related.location().file())
            .collect(Collectors.toSet()));
  }

  private Published ofStray(Buffer buffer) {
    Source source = buffer.source();
    Optional<Diagnostic> hint = StrayFeatures.hint(buffer, source, workspace.around(buffer.real()));
    return new Published(
        buffer.uri(),
        buffer.version(),
        hint.map(it -> LspDiagnostics.of(it, source)).stream().toList(),
        Set.of());
  }
}
