package dev.proef.lsp.server.run;

import dev.proef.core.event.RunEvent;
import dev.proef.core.feature.ScenarioId;
import dev.proef.lsp.server.protocol.Client;
import dev.proef.lsp.server.protocol.Daemons;
import dev.proef.lsp.server.protocol.Loop;
import dev.proef.lsp.server.protocol.Refusal;
import dev.proef.lsp.server.workspace.OpenProject;
import dev.proef.runner.launch.Launch;
import dev.proef.runner.project.DiagnosticsException;
import dev.proef.runner.project.ProefException;
import dev.proef.runner.project.ProjectFiles;
import dev.proef.runner.run.Selection;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Starts runs, each on its own thread, and brings their events back to the analysis thread. */
public final class Runs implements AutoCloseable {
  /** Events hold whole bodies, so a run may get only this far ahead of the analysis thread. */
  private static final int EVENTS_IN_FLIGHT = 256;

  /** How long teardown may take once the editor is gone. */
  private static final long GRACE_SECONDS = 3;

  private final Client client;
  private final Loop loop;
  private final List<RunObserver> observers = new ArrayList<>();
  private final Map<Run, Thread> live = new LinkedHashMap<>();
  private final Semaphore room = new Semaphore(EVENTS_IN_FLIGHT);
  private int started;

  public Runs(Client client, Loop loop) {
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
   * Runs scenarios of a project as the editor shows them, saved or not.
   *
   * @param environment a profile to use in place of the active one
   * @throws Refusal in an untrusted workspace; any other refusal is the run's outcome
   */
  public Run start(OpenProject project, List<ScenarioId> scenarios, @Nullable String environment) {
    if (!allowed()) {
      throw new Refusal("nothing runs until you trust this workspace");
    }
    OpenProject.Frozen frozen = project.freeze(environment);
    Run run = new Run(++started, project, frozen.snapshot(), scenarios);
    Thread thread =
        Daemons.named("proef-run-" + run.id()).newThread(() -> execute(run, frozen.files()));
    live.put(run, thread);
    tell(observer -> observer.started(run));
    thread.start();
    return run;
  }

  public void cancelAll() {
    live.keySet().forEach(Run::cancel);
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

  private void execute(Run run, ProjectFiles files) {
    Run.Outcome outcome = launch(run, files);
    loop.execute(
        () -> {
          live.remove(run);
          run.project().rereadGlobals();
          tell(observer -> observer.finished(run, outcome));
          run.finish(outcome);
        });
  }

  private Run.Outcome launch(Run run, ProjectFiles files) {
    try {
      Launch.Outcome outcome =
          Launch.of(files, run.snapshot())
              .select(Selection.of(Set.copyOf(run.scenarios())))
              .forEditor()
              .listener(new Relay(event -> relay(run, event)))
              .cancellation(run.cancellation())
              .run();
      return new Run.Outcome(outcome.summary(), null, List.of());
    } catch (DiagnosticsException e) {
      return new Run.Outcome(null, e.getMessage(), e.diagnostics());
    } catch (ProefException e) {
      return new Run.Outcome(null, e.getMessage(), List.of());
    } catch (RuntimeException | Error fault) {
      loop.report(fault);
      return new Run.Outcome(null, "proef met an internal error", List.of());
    }
  }

  private void relay(Run run, RunEvent event) {
    room.acquireUninterruptibly();
    loop.execute(
        () -> {
          room.release();
          tell(observer -> observer.event(run, event));
        });
  }

  private void tell(Consumer<RunObserver> message) {
    observers.forEach(observer -> loop.guard(() -> message.accept(observer)));
  }
}
