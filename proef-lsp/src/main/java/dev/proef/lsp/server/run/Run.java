package dev.proef.lsp.server.run;

import dev.proef.core.analysis.Snapshot;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.engine.Cancellation;
import dev.proef.core.event.RunSummary;
import dev.proef.core.feature.ScenarioId;
import dev.proef.lsp.server.workspace.OpenProject;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One run, of the text that the editor showed when it started. Other threads do the work. */
public final class Run {
  /**
   * How a run ended: with a summary, or else with the reason why it was refused.
   *
   * @param diagnostics the errors that stood in its way
   */
  public record Outcome(
      @Nullable RunSummary summary, @Nullable String refusal, List<Diagnostic> diagnostics) {}

  private final int id;
  private final OpenProject project;
  private final Snapshot snapshot;
  private final List<ScenarioId> scenarios;
  private final Cancellation cancellation = new Cancellation();
  private final CompletableFuture<Outcome> done = new CompletableFuture<>();

  Run(int id, OpenProject project, Snapshot snapshot, List<ScenarioId> scenarios) {
    this.id = id;
    this.project = project;
    this.snapshot = snapshot;
    this.scenarios = List.copyOf(scenarios);
  }

  /** Counts the runs of this server from 1. The id of its record is in its events. */
  public int id() {
    return id;
  }

  public OpenProject project() {
    return project;
  }

  /** What the places in its events refer to. */
  public Snapshot snapshot() {
    return snapshot;
  }

  /** The selection, without setup and teardown. */
  public List<ScenarioId> scenarios() {
    return scenarios;
  }

  /** Stops its requests. Teardown still runs, and the run then finishes as usual. */
  public void cancel() {
    cancellation.cancel();
  }

  /**
   * Completes on the analysis thread, after the observers have heard. Cancelling it cancels the
   * run.
   */
  public CompletableFuture<Outcome> done() {
    return then(outcome -> outcome);
  }

  /** The answer to a request that waits for this run. Cancelling it cancels the run. */
  public <T> CompletableFuture<T> then(Function<Outcome, T> answer) {
    CompletableFuture<T> reply = done.thenApply(answer);
    CompletableFuture<?> unused =
        reply.whenComplete(
            (result, failure) -> {
              if (reply.isCancelled()) {
                cancel();
              }
            });
    return reply;
  }

  Cancellation cancellation() {
    return cancellation;
  }

  void finish(Outcome outcome) {
    done.complete(outcome);
  }
}
