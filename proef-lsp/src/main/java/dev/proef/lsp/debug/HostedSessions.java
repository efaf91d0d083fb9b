package dev.proef.lsp.debug;

import dev.proef.core.engine.Cancellation;
import dev.proef.core.event.RunListener;
import dev.proef.core.feature.Scenario;
import dev.proef.lsp.server.protocol.AnalysisLoop;
import dev.proef.lsp.server.protocol.Client;
import dev.proef.lsp.server.protocol.Refusal;
import dev.proef.lsp.server.protocol.Router;
import dev.proef.lsp.server.protocol.Uris;
import dev.proef.lsp.server.run.EditorRun;
import dev.proef.lsp.server.run.EditorRuns;
import dev.proef.lsp.server.workspace.Document;
import dev.proef.lsp.server.workspace.Startup;
import dev.proef.lsp.server.workspace.Workspace;
import dev.proef.runner.project.DaemonThreads;
import dev.proef.runner.project.ProefException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Debug sessions inside the language server, whose messages travel in {@code proef/debugMessage}.
 * Their runs are the server's own, so its lenses, hints and results show them.
 */
public final class HostedSessions implements AutoCloseable {
  private static final String MESSAGE = "proef/debugMessage";

  record Start(@Nullable String session, @Nullable String folder) {}

  /**
   * @param message a message of the Debug Adapter Protocol; absent when the client ends the session
   */
  record Carried(@Nullable String session, @Nullable String message) {}

  /** An adapter, and the thread on which it takes its messages in order. */
  private record Session(DebugAdapter adapter, ExecutorService thread) {
    void receive(String message) {
      thread.execute(() -> adapter.receive(message));
    }

    void end() {
      thread.execute(adapter::close);
      thread.shutdown();
    }
  }

  private final Client client;
  private final AnalysisLoop loop;
  private final Workspace workspace;
  private final EditorRuns runs;
  private final Startup startup;
  private final Map<String, Session> sessions = new HashMap<>();

  public HostedSessions(
      Router router,
      Client client,
      AnalysisLoop loop,
      Workspace workspace,
      EditorRuns runs,
      Startup startup) {
    this.client = client;
    this.loop = loop;
    this.workspace = workspace;
    this.runs = runs;
    this.startup = startup;
    router.request("proef/startDebugging", Start.class, this::start);
    router.notification(MESSAGE, Carried.class, this::receive);
  }

  @Override
  public void close() {
    sessions.values().forEach(Session::end);
  }

  private boolean start(Start params) {
    runs.requireTrust();
    String session = params.session;
    if (session == null || sessions.containsKey(session)) {
      throw Refusal.invalidParams("proef/startDebugging needs a new `session`");
    }
    Path folder =
        Optional.ofNullable(params.folder)
            .flatMap(Uris::path)
            .orElseThrow(
                () -> Refusal.invalidParams("proef/startDebugging needs the URI of a `folder`"));

    DebugAdapter adapter =
        new DebugAdapter(
            json ->
                message -> client.notify(MESSAGE, new Carried(session, json.serialize(message))),
            folder,
            startup,
            new Cancellation(),
            new Host());
    sessions.put(
        session,
        new Session(adapter, Executors.newSingleThreadExecutor(DaemonThreads.named("proef-dap"))));
    return true;
  }

  private void receive(Carried carried) {
    Session session = sessions.get(carried.session);
    if (session != null && carried.message != null) {
      session.receive(carried.message);
    } else if (session != null) {
      sessions.remove(carried.session);
      session.end();
    }
  }

  /** Called on a session's threads. A feature outside the workspace runs unobserved. */
  private final class Host implements RunHost {
    @Override
    public EditorRun.Outcome run(
        Debuggee debuggee,
        Cancellation cancellation,
        Function<RunListener, EditorRun.Outcome> work) {
      return CompletableFuture.supplyAsync(
              () ->
                  workspace
                      .find(debuggee.featureUri())
                      .map(file -> runs.start(debuggee.order(file.project()), cancellation, work)),
              loop)
          .join()
          .map(run -> run.done().join())
          .orElseGet(() -> RunHost.super.run(debuggee, cancellation, work));
    }

    @Override
    public void refused(LaunchArguments arguments, Path directory, ProefException why) {
      DebugClient.path(arguments.file())
          .map(path -> Uris.uri(directory.resolve(path).normalize()))
          .ifPresent(
              uri ->
                  loop.execute(
                      () -> workspace.find(uri).ifPresent(file -> refuse(file, arguments, why))));
    }

    private void refuse(Document file, LaunchArguments arguments, ProefException why) {
      List<Scenario> scenarios;
      try {
        scenarios =
            file.snapshot()
                .feature(file.id())
                .map(it -> Debuggee.select(it, arguments, file.snapshot()))
                .orElse(List.of());
      } catch (ProefException namesNoScenario) {
        return;
      }
      if (!scenarios.isEmpty()) {
        runs.start(
            new EditorRun.Order(file.project(), file.snapshot(), scenarios, arguments.token()),
            new Cancellation(),
            events -> EditorRun.Outcome.refused(why, why.getMessage()));
      }
    }
  }
}
