package dev.proef.lsp.server.run;

import dev.proef.core.analysis.Snapshot;
import dev.proef.core.engine.Cancellation;
import dev.proef.core.event.RunEvent;
import dev.proef.core.event.RunListener;
import dev.proef.core.event.Verdict;
import dev.proef.core.feature.Scenario;
import dev.proef.core.text.FileId;
import dev.proef.lsp.server.protocol.AnalysisLoop;
import dev.proef.lsp.server.protocol.Client;
import dev.proef.lsp.server.protocol.Refusal;
import dev.proef.lsp.server.workspace.OpenProject;
import dev.proef.runner.launch.HurlFileLaunch;
import dev.proef.runner.launch.Launch;
import dev.proef.runner.project.DaemonThreads;
import dev.proef.runner.run.Selection;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Starts runs, each on its own thread, and brings their events back to the analysis thread. */
public final class EditorRuns implements AutoCloseable {
  /** Events hold whole bodies, so a run may get only this far ahead of the analysis thread. */
  private static final int EVENTS_IN_FLIGHT = 256;

  /** How long teardown may take once the editor is gone. */
  private static final long GRACE_SECONDS = 3;

  private final Client client;
  private final AnalysisLoop loop;
  private final List<RunObserver> observers = new ArrayList<>();
  private final Map<EditorRun, Thread> live = new LinkedHashMap<>();
  private final Semaphore room = new Semaphore(EVENTS_IN_FLIGHT);
  private int started;

  public EditorRuns(Client client, AnalysisLoop loop) {
    this.client = client;
    this.loop = loop;
  }

  public void listen(RunObserver observer) {
    observers.add(observer);
  }

  /** Whether the editor trusts the workspace enough to send its requests. */
  public boolean allowed() {
    return client.option("trusted", true);
  }

  /**
   * @throws Refusal in an untrusted workspace
   */
  public void requireTrust() {
    if (!allowed()) {
      throw new Refusal("nothing runs until you trust this workspace");
    }
  }

  /**
   * Runs scenarios of a project as the editor shows them, saved or not.
   *
   * @throws Refusal in an untrusted workspace; any other refusal is the run's outcome
   */
  public EditorRun start(
      OpenProject project,
      OpenProject.Frozen frozen,
      List<Scenario> scenarios,
      @Nullable String token) {
    Cancellation cancellation = new Cancellation();
    Launch launch =
        Launch.of(frozen.files(), frozen.snapshot())
            .select(Selection.of(scenarios.stream().map(Scenario::id).toList()))
            .cancellation(cancellation)
            .forEditor();
    return start(
        new EditorRun.Order(project, frozen.snapshot(), scenarios, token),
        cancellation,
        events -> EditorRun.Outcome.of(launch.listener(events), frozen.files(), loop::report));
  }

  /**
   * Sends one of a .hurl file's {@link HurlRequests}.
   *
   * @throws Refusal in an untrusted workspace; any other refusal is the run's outcome
   */
  EditorRun send(
      OpenProject project, OpenProject.Frozen frozen, Scenario requests, SendMemories memories) {
    requireTrust();
    Snapshot snapshot = frozen.snapshot();
    FileId file = requests.id().file();
    HurlFileLaunch launch =
        new HurlFileLaunch(
            frozen.files(),
            snapshot,
            snapshot.fragmentFile(file).orElseThrow(),
            memories.of(project, file, snapshot.inputs().profile()));
    Cancellation cancellation = new Cancellation();
    return start(
        new EditorRun.Order(project, snapshot, List.of(requests), null),
        cancellation,
        events ->
            EditorRun.Outcome.of(
                () -> launch.run(requests, events, cancellation), frozen.files(), loop::report));
  }

  /**
   * As above, for a run that the caller makes, such as the debugger's.
   *
   * @param cancellation stops the work
   * @param work is called on the run's thread, and tells the listener of every event
   */
  public EditorRun start(
      EditorRun.Order order,
      Cancellation cancellation,
      Function<RunListener, EditorRun.Outcome> work) {
    requireTrust();
    EditorRun run = new EditorRun(++started, order, cancellation);
    Thread thread =
        DaemonThreads.named("proef-run-" + run.id()).newThread(() -> execute(run, work));
    live.put(run, thread);
    tell(observer -> observer.started(run));
    thread.start();
    return run;
  }

  /** Whether the run was still going. */
  public boolean cancel(int id) {
    Optional<EditorRun> run = live.keySet().stream().filter(it -> it.id() == id).findFirst();
    run.ifPresent(EditorRun::cancel);
    return run.isPresent();
  }

  public void cancelAll() {
    live.keySet().forEach(EditorRun::cancel);
  }

  /** Cancels what still runs, once the loop has ended. */
  @Override
  public void close() {
    cancelAll();
    room.release(Integer.MAX_VALUE / 2);
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(GRACE_SECONDS);
    try {
      for (Thread thread : live.values()) {
        TimeUnit.NANOSECONDS.timedJoin(thread, deadline - System.nanoTime());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void execute(EditorRun run, Function<RunListener, EditorRun.Outcome> work) {
    EditorRun.Outcome whole = work.apply(relay(run));
    EditorRun.Outcome outcome = run.hasSuite() ? whole : whole.without(Verdict.Kind.SELECTION);
    loop.execute(
        () -> {
          live.remove(run);
          run.project().rereadGlobals();
          tell(observer -> observer.finished(run, outcome));
          run.finish(outcome);
        });
  }

  private RunListener relay(EditorRun run) {
    return new RunListener() {
      @Override
      public boolean wantsAttempts() {
        return true;
      }

      @Override
      public void onEvent(RunEvent event) {
        room.acquireUninterruptibly();
        loop.execute(
            () -> {
              room.release();
              tell(observer -> observer.event(run, event));
            });
      }
    };
  }

  private void tell(Consumer<RunObserver> message) {
    observers.forEach(observer -> loop.guard(() -> message.accept(observer)));
  }
}
