package dev.proef.runner.run;

import dev.proef.core.analysis.PreparedScenario;
import dev.proef.core.emit.Artifact;
import dev.proef.core.emit.ArtifactStep;
import dev.proef.core.engine.Attempt;
import dev.proef.core.engine.Budget;
import dev.proef.core.engine.Cancellation;
import dev.proef.core.engine.Session;
import dev.proef.core.engine.Value;
import dev.proef.core.event.ExitCode;
import dev.proef.core.event.Fault;
import dev.proef.core.event.RunEvent;
import dev.proef.core.event.ScenarioResult;
import dev.proef.core.event.StepResult;
import dev.proef.core.hurl.Entry;
import dev.proef.core.lower.LoweredStep;
import dev.proef.runner.checkpoint.DebugHooks;
import dev.proef.runner.checkpoint.Inspection;
import dev.proef.runner.project.DiagnosticsException;
import dev.proef.runner.project.Globals;
import dev.proef.runner.project.ProefException;
import dev.proef.runner.property.PropertySearch;
import dev.proef.runner.redact.ArtifactRedaction;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One scenario, or one case of a property, from lowering to its result. */
final class ScenarioRun {
  private static final String GUARDED = "skipped by `when:` guard";

  /** The latest attempt, and a step of the call that made it. */
  private record Sent(ArtifactStep step, Attempt attempt) {
    boolean isOfCall(ArtifactStep other) {
      return step.lowered().sentence().equals(other.lowered().sentence())
          && Objects.equals(step.lowered().row(), other.lowered().row())
          && Arrays.equals(bounds(step), bounds(other));
    }

    private static int[] bounds(ArtifactStep step) {
      ArtifactStep.Cleanup cleanup = step.cleanup();
      return cleanup == null ? new int[0] : new int[] {cleanup.from(), cleanup.to()};
    }
  }

  private final RunContext context;
  private final StopSignals stop;
  private final Job job;
  private final ScenarioState state;
  private final BitSet started = new BitSet();
  private @Nullable Sent sent;
  private @Nullable ReplayGaps gaps;
  private volatile @Nullable PropertyRun cases;

  /**
   * @param held takes the events of one case of a property, in place of the listeners
   */
  ScenarioRun(RunContext context, StopSignals stop, Job job, @Nullable List<RunEvent> held) {
    this.context = context;
    this.stop = stop;
    this.job = job;
    this.state = new ScenarioState(context, stop, job, held);
  }

  /** Never throws: a bug of ours fails this scenario, and the run goes on. */
  ScenarioResult execute() {
    return guarded(this::prepareAndRun);
  }

  /** Runs one case of a property, whose captures never become globals. */
  ScenarioResult executeCase(Artifact ready, Globals.View globals) {
    return guarded(() -> run(ready, globals, promotions -> {}));
  }

  private ScenarioResult guarded(Runnable work) {
    try {
      work.run();
    } catch (ProefException e) {
      state.fail(e.exitCode() == ExitCode.USER_ERROR ? Fault.USER : Fault.SYSTEM, e.getMessage());
    } catch (OutOfMemoryError e) {
      state.fail(Fault.SYSTEM, "out of memory; give Java more with -Xmx, or use fewer jobs");
    } catch (RuntimeException | Error e) {
      StackTraceElement[] trace = e.getStackTrace();
      state.fail(
          Fault.SYSTEM, "proef has a bug: " + e + (trace.length == 0 ? "" : " at " + trace[0]));
    }
    return state.conclude();
  }

  /** The result of a scenario that has to be given up. Its worker is then no longer heard. */
  Optional<ScenarioResult> watch() {
    PropertyRun property = cases;
    return property == null ? state.watch() : property.watch().map(state::abandonAs);
  }

  /** Absent until something has run. */
  @Nullable ReplayGaps gaps() {
    return gaps;
  }

  private void prepareAndRun() {
    Globals.View globals = context.globals().view();
    PreparedScenario prepared = job.preparation().prepare(globals.texts(), context.runId());
    Artifact ready =
        prepared
            .artifact()
            .orElseThrow(
                () -> new DiagnosticsException(prepared.errors(), context.snapshot()::source));
    if (ready.trace().isProperty()) {
      runCases(new PropertyRun(context, stop, job, ready.scenario(), globals));
    } else {
      run(ready, globals, context.globals()::promote);
    }
  }

  private void runCases(PropertyRun all) {
    cases = all;
    PropertySearch.Finished<PropertyRun.Ran> finished = all.search();
    PropertyRun.Ran shown = finished.shown();
    gaps = shown.gaps();
    state.notReplayed(gaps == null ? List.of() : gaps.all());
    writeFiles(shown.artifact());
    state.adopt(all.withEveryFinding(shown), finished.property(), all.sentAnything());
  }

  private void run(Artifact ready, Globals.View globals, Consumer<Map<String, Value>> promote) {
    state.follow(ready.trace());
    RunVariables variables = new RunVariables(context, ready, globals);
    String assetRoot = writeFiles(ready).toString();
    Origins origins = new Origins(context.snapshot(), ready);
    ReplayGaps unsent = new ReplayGaps(ready);
    gaps = unsent;

    try (Session session = context.engine().open(context.http(), assetRoot);
        ScenarioLogins logins =
            new ScenarioLogins(context.logins(), job.info(), state, origins, session, variables)) {
      DebugHooks hooks =
          new DebugHooks(
              context.gate().orElse(null),
              job.info(),
              ready,
              origins::placeOfLine,
              new Inspection(context.redactor(), session, variables.world(), variables::globals),
              state::unwatched);
      int first = 0;
      for (List<ArtifactStep> batch : ready.batches()) {
        new Batch(origins, session, variables, logins, hooks, first, batch).run();
        first += batch.size();
      }
      hooks.ended();
    } finally {
      promote.accept(variables.promotions());
      state.notReplayed(unsent.all());
      if (unsent.changesArtifact()) {
        writeFiles(ready);
      }
    }
  }

  /** Returns the asset root. Only a scenario with assets fails for want of its files. */
  private Path writeFiles(Artifact plain) {
    if (context.snapshot().fragmentFile(plain.id().file()).isPresent()) {
      // A .hurl file is its own artifact, and its files lie beside it.
      return context.artifacts().names().path(plain.id().file()).resolveSibling("");
    }
    ArtifactRedaction masked = ArtifactRedaction.of(plain, context.redactor());
    Artifact ready = masked.artifact();
    ArtifactFiles files = context.artifacts();
    Path assetRoot = files.directory();
    try {
      assetRoot = files.assetRoot(ready);
      files.stage(ready);
    } catch (IOException e) {
      if (!ready.assets().isEmpty()) {
        throw ProefException.cannot("copy the scenario's files to", assetRoot, e);
      }
    }
    Map<String, String> texts = new LinkedHashMap<>(masked.files());
    ReplayGaps unsent = gaps;
    if (unsent != null && unsent.changesArtifact()) {
      texts.computeIfPresent(ready.slug() + ".hurl", (name, hurl) -> unsent.commentedOut(hurl));
    }
    state.leave(ready, new PendingFiles(texts, files));
    return assetRoot;
  }

  /** Steps that run under one watchdog, and end at the first failure. */
  private final class Batch {
    private final Origins origins;
    private final Session session;
    private final RunVariables variables;
    private final ScenarioLogins logins;
    private final DebugHooks hooks;
    private final int first;
    private final int end;
    private final ArtifactStep.@Nullable Cleanup cleanup;
    private final List<ArtifactStep> steps;

    Batch(
        Origins origins,
        Session session,
        RunVariables variables,
        ScenarioLogins logins,
        DebugHooks hooks,
        int first,
        List<ArtifactStep> steps) {
      this.origins = origins;
      this.session = session;
      this.variables = variables;
      this.hooks = hooks;
      this.logins = logins;
      this.first = first;
      this.end = first + steps.size();
      this.cleanup = steps.get(0).cleanup();
      this.steps = steps;
    }

    void run() {
      Optional<String> obstacle = cleanup == null ? state.halt() : obstacleTo(cleanup);
      if (obstacle.isPresent()) {
        skip(first, end, obstacle.get());
        return;
      }
      state.publish(new RunEvent.BatchStarted(job.info(), steps.size()));
      List<Entry> entries = new ArrayList<>();
      for (int index = first; index < end; index++) {
        if (!lowered(index).skipped()) {
          entries.addAll(steps.get(index - first).entries());
        } else if (!lowered(index).isExpect()) {
          skip(index, index + 1, GUARDED);
        }
      }
      Watchdog dog =
          new Watchdog(
              Budget.of(entries, Duration.ofMillis(context.http().timeoutMs())), System.nanoTime());
      state.watchWith(dog);
      // Cleanup steps ignore the interrupt, so that they still run after Ctrl-C.
      Cancellation interrupt = cleanup == null ? stop.interrupt() : new Cancellation();
      try (Cancellation.Registration unused = interrupt.onCancel(dog.token()::cancel)) {
        variables.startBatch();
        runRequests(dog);
      } finally {
        state.watchWith(null);
      }
    }

    private void runRequests(Watchdog dog) {
      boolean going = true;
      for (int host = first, next = first + 1; host < end; host = next++) {
        while (next < end && lowered(next).isExpect()) {
          next++;
        }
        if (going && !lowered(host).skipped()) {
          going = runRequest(host, next, dog);
        } else {
          if (!lowered(host).skipped()) {
            skip(host, host + 1, dog.token().isCancelled() ? ScenarioState.CANCELLED : null);
          }
          skip(host + 1, next, RequestRun.REQUEST_NOT_RUN);
        }
      }
    }

    /** Returns whether the batch goes on. */
    private boolean runRequest(int host, int next, Watchdog dog) {
      boolean login = lowered(host).sender().login();
      ScenarioLogins.Next todo =
          login ? logins.before(host, dog.token()) : ScenarioLogins.Next.SEND;
      if (todo == ScenarioLogins.Next.CANCEL) {
        state.cutShortBy(dog);
      }
      if (todo != ScenarioLogins.Next.SEND) {
        return todo == ScenarioLogins.Next.GO_ON;
      }
      RequestRun request =
          new RequestRun(
              context, job.info(), origins, Objects.requireNonNull(gaps), state, host, next);
      ArtifactStep step = steps.get(host - first);
      request.run(
          session,
          variables.world(),
          dog.token(),
          hooks,
          sent != null && sent.isOfCall(step) ? sent.attempt : null);
      started.set(host, next, request.attempted() && !login);
      Attempt latest = request.latest();
      sent = latest == null || login ? null : new Sent(step, latest);
      Optional<String> warning = variables.keep(request.captures(), lowered(host).saveAs());
      if (request.failed()) {
        variables.missed(step);
      }
      if (request.cancelled()) {
        synchronized (state) {
          state.cutShortBy(dog);
          skip(host, next, dog.expiry().orElse(ScenarioState.CANCELLED));
        }
        return false;
      }
      List<StepResult> judged = request.results(warning);
      if (login) {
        logins.after(host, next, request, judged);
      }
      for (StepResult result : judged) {
        hooks.judged(state.judged(result));
        state.report(result);
      }
      request.fault().ifPresent(fault -> state.fail(fault, ScenarioState.failuresOf(judged)));
      return !request.failed();
    }

    private Optional<String> obstacleTo(ArtifactStep.Cleanup condition) {
      if (started.get(condition.from(), condition.to()).isEmpty()) {
        return Optional.of("not run (there is nothing to clean up)");
      }
      Optional<String> unsent = logins.obstacleTo(lowered(first).sender());
      if (unsent.isPresent()) {
        return unsent;
      }
      return condition.needs().entrySet().stream()
          .filter(need -> !variables.wasCaptured(need.getKey()))
          .findFirst()
          .map(need -> "not run (`" + need.getValue() + "` was never captured)");
    }

    private void skip(int from, int to, @Nullable String detail) {
      for (int index = from; index < to; index++) {
        // A login is written wherever a replay needs it, and is told of only where it counts.
        if (lowered(index).sender().login()) {
          continue;
        }
        if (!lowered(index).skipped()) {
          variables.missed(steps.get(index - first));
        }
        state.report(StepResult.skipped(origins.step(index), detail));
      }
    }

    private LoweredStep lowered(int index) {
      return steps.get(index - first).lowered();
    }
  }
}
