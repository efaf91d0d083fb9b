package dev.proef.runner.run;

import dev.proef.core.analysis.Prepared;
import dev.proef.core.emit.Artifact;
import dev.proef.core.emit.ArtifactStep;
import dev.proef.core.engine.Budget;
import dev.proef.core.engine.Cancellation;
import dev.proef.core.engine.Session;
import dev.proef.core.engine.Value;
import dev.proef.core.event.ExitCode;
import dev.proef.core.event.Fault;
import dev.proef.core.event.Finding;
import dev.proef.core.event.PropertyResult;
import dev.proef.core.event.RunEvent;
import dev.proef.core.event.ScenarioResult;
import dev.proef.core.event.Status;
import dev.proef.core.event.StepResult;
import dev.proef.core.hurl.Entry;
import dev.proef.core.lower.LoweredStep;
import dev.proef.core.lower.Trace;
import dev.proef.runner.project.DiagnosticsException;
import dev.proef.runner.project.Globals;
import dev.proef.runner.project.ProefException;
import dev.proef.runner.property.Search;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One scenario from lowering to its result. A worker executes it while the pool's thread watches
 * it; what both touch is synchronized.
 */
final class ScenarioRun {
  private static final String GUARDED = "skipped by `when:` guard";
  private static final String AFTER_FAILURE = "not run (an earlier step failed)";
  private static final String CANCELLED = "not run (run cancelled)";

  private final RunContext context;
  private final Stop stop;
  private final Queued queued;
  private final SortedMap<Integer, StepResult> results = new TreeMap<>();
  private final BitSet started = new BitSet();
  private final Map<Integer, Set<Finding>> findings = new HashMap<>();
  private final @Nullable List<RunEvent> held;
  private @Nullable PropertyRun cases;
  private @Nullable PropertyResult property;
  private Trace trace = new Trace(null, List.of());
  private @Nullable Watchdog watchdog;
  private @Nullable Artifact artifact;
  private @Nullable Fault fault;
  private @Nullable String faultMessage;
  private boolean cancelled;
  private boolean over;

  ScenarioRun(RunContext context, Stop stop, Queued queued) {
    this(context, stop, queued, null);
  }

  /**
   * @param held takes the events of one case of a property, in place of the listeners
   */
  ScenarioRun(RunContext context, Stop stop, Queued queued, @Nullable List<RunEvent> held) {
    this.held = held;
    this.context = context;
    this.stop = stop;
    this.queued = queued;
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
      fail(e.exitCode() == ExitCode.USER_ERROR ? Fault.USER : Fault.SYSTEM, e.getMessage());
    } catch (OutOfMemoryError e) {
      fail(Fault.SYSTEM, "out of memory; give Java more with -Xmx, or use fewer jobs");
    } catch (RuntimeException | Error e) {
      StackTraceElement[] trace = e.getStackTrace();
      fail(Fault.SYSTEM, "proef has a bug: " + e + (trace.length == 0 ? "" : " at " + trace[0]));
    }
    return conclude();
  }

  /** The result of a scenario that has to be given up. Its worker is then no longer heard. */
  synchronized Optional<ScenarioResult> watch() {
    if (cases != null) {
      Optional<ScenarioResult> abandoned = cases.watch();
      abandoned.ifPresent(this::endAs);
      return abandoned.map(result -> conclude());
    }
    if (watchdog == null || !watchdog.givesUp(System.nanoTime())) {
      return Optional.empty();
    }
    watchdog.expiry().ifPresentOrElse(why -> fail(Fault.SYSTEM, why), () -> cancelled = true);
    return Optional.of(conclude());
  }

  private void prepareAndRun() {
    Globals.View globals = context.globals().view();
    Prepared prepared =
        context.snapshot().prepare(queued.scenario(), globals.texts(), context.runId());
    Artifact ready =
        prepared
            .artifact()
            .orElseThrow(
                () -> new DiagnosticsException(prepared.errors(), context.snapshot()::source));
    if (ready.trace().isProperty()) {
      runCases(new PropertyRun(context, stop, queued, globals));
    } else {
      run(ready, globals, context.globals()::promote);
    }
  }

  /** Searches the cases, and then goes through the one to report as if it were this scenario. */
  private void runCases(PropertyRun all) {
    synchronized (this) {
      cases = all;
    }
    Search.Finished<PropertyRun.Ran> finished = all.search();
    PropertyRun.Ran shown = finished.shown();
    writeFiles(shown.artifact());
    for (RunEvent event : shown.events()) {
      if (event instanceof RunEvent.StepFinished step) {
        report(step.result());
      } else {
        publish(event);
      }
    }
    synchronized (this) {
      trace = shown.artifact().trace();
      property = finished.property();
      endAs(shown.result());
    }
  }

  private synchronized void endAs(ScenarioResult result) {
    fault = result.fault();
    faultMessage = result.faultMessage();
    cancelled = result.status() == Status.SKIPPED;
  }

  private void run(Artifact ready, Globals.View globals, Consumer<Map<String, Value>> promote) {
    synchronized (this) {
      trace = ready.trace();
    }
    Variables variables = new Variables(context.redactor(), globals.values(), secretsOf(ready));
    String assetRoot = writeFiles(ready).toString();
    Origins origins = new Origins(context.snapshot(), ready);

    try (Session session = context.engine().open(context.http(), assetRoot)) {
      Probe probe = new Probe(context, queued.info(), origins, session, variables, this::unwatched);
      int first = 0;
      for (List<ArtifactStep> batch : ready.batches()) {
        new Batch(origins, session, variables, probe, first, batch).run();
        first += batch.size();
      }
      probe.ended();
    } finally {
      promote.accept(variables.promotions());
    }
  }

  private Map<String, String> secretsOf(Artifact ready) {
    Map<String, String> values = new HashMap<>();
    ready
        .secrets()
        .forEach(
            (variable, name) -> {
              String value = context.secrets().get(name);
              if (value == null) {
                // Only a saved global can bring this about, and an API must not pick our secrets.
                throw ProefException.user(
                    "a global asks for the secret `" + name + "`, which the suite does not use");
              }
              values.put(variable, value);
            });
    return values;
  }

  /** Returns the asset root. Only a scenario with assets fails for want of its files. */
  private Path writeFiles(Artifact ready) {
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
    try {
      files.write(ready);
      synchronized (this) {
        artifact = ready;
      }
    } catch (IOException e) {
      context
          .events()
          .warnOnce(ProefException.cannot("write artifacts to", files.directory(), e).getMessage());
    }
    return assetRoot;
  }

  private synchronized void publish(RunEvent event) {
    if (held != null) {
      held.add(event);
    } else if (!over) {
      long before = System.nanoTime();
      Judging judging = context.judging();
      if (judging != null && event instanceof RunEvent.AttemptFinished attempt) {
        judging.publish(
            attempt,
            context.events(),
            findings.computeIfAbsent(attempt.step().index(), step -> new LinkedHashSet<>()));
      } else {
        context.events().publish(event);
      }
      if (watchdog != null) {
        watchdog.extend(System.nanoTime() - before);
      }
    }
  }

  /** Runs a wait that counts against no time limit. */
  private void unwatched(Runnable wait) {
    Watchdog dog;
    synchronized (this) {
      dog = watchdog;
      watchdog = null;
    }
    long before = System.nanoTime();
    wait.run();
    synchronized (this) {
      if (dog != null) {
        dog.extend(System.nanoTime() - before);
      }
      watchdog = dog;
    }
  }

  private synchronized StepResult withFindings(StepResult own) {
    Set<Finding> found = findings.get(own.step().index());
    return found == null ? own : own.withFindings(List.copyOf(found));
  }

  private synchronized void report(StepResult own) {
    StepResult result = withFindings(own);
    results.put(result.step().index(), result);
    publish(new RunEvent.StepFinished(queued.info(), result));
  }

  private synchronized void fail(Fault whose, @Nullable String message) {
    if (fault == null) {
      fault = whose;
      faultMessage = whose == Fault.TEST ? null : message;
    }
  }

  private synchronized ScenarioResult conclude() {
    over = true;
    watchdog = null;
    List<StepResult> steps = List.copyOf(results.values());
    if (fault != null) {
      String replay =
          artifact == null
              ? null
              : Replay.of(artifact, context.artifacts().directory(), context.http());
      int failed =
          steps.stream()
              .filter(step -> step.status() == Status.FAILED)
              .mapToInt(step -> step.step().index())
              .max()
              .orElse(Integer.MAX_VALUE);
      return new ScenarioResult(
          queued.info(),
          Status.FAILED,
          steps,
          null,
          fault,
          faultMessage,
          replay,
          trace.upTo(failed),
          property);
    }
    boolean warned = steps.stream().anyMatch(step -> step.status() == Status.WARNED);
    Status status = cancelled ? Status.SKIPPED : warned ? Status.WARNED : Status.PASSED;
    return new ScenarioResult(
        queued.info(),
        status,
        steps,
        cancelled ? ScenarioResult.CANCELLED : null,
        null,
        null,
        null,
        List.of(),
        property);
  }

  /** Why the scenario's own steps go no further, if they do not. */
  private synchronized Optional<String> halt() {
    cancelled |= fault == null && stop.isRequested();
    return fault != null
        ? Optional.of(AFTER_FAILURE)
        : cancelled ? Optional.of(CANCELLED) : Optional.empty();
  }

  /** Steps that run under one watchdog, and end at the first failure. */
  private final class Batch {
    private final Origins origins;
    private final Session session;
    private final Variables variables;
    private final Probe probe;
    private final int first;
    private final int end;
    private final ArtifactStep.@Nullable Cleanup cleanup;
    private final List<ArtifactStep> steps;

    Batch(
        Origins origins,
        Session session,
        Variables variables,
        Probe probe,
        int first,
        List<ArtifactStep> steps) {
      this.origins = origins;
      this.session = session;
      this.variables = variables;
      this.probe = probe;
      this.first = first;
      this.end = first + steps.size();
      this.cleanup = steps.get(0).cleanup();
      this.steps = steps;
    }

    void run() {
      Optional<String> obstacle = cleanup == null ? halt() : obstacleTo(cleanup);
      if (obstacle.isPresent()) {
        skip(first, end, obstacle.get());
        return;
      }
      publish(new RunEvent.BatchStarted(queued.info(), steps.size()));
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
      watchWith(dog);
      // Cleanup is what an interrupt must leave time for.
      Cancellation interrupt = cleanup == null ? stop.interrupt() : new Cancellation();
      try (Cancellation.Registration unused = interrupt.onCancel(dog.token()::cancel)) {
        variables.startBatch();
        runRequests(dog);
      } finally {
        watchWith(null);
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
            skip(host, host + 1, dog.token().isCancelled() ? CANCELLED : null);
          }
          skip(host + 1, next, RequestRun.REQUEST_NOT_RUN);
        }
      }
    }

    /** Returns whether the batch goes on. */
    private boolean runRequest(int host, int next, Watchdog dog) {
      RequestRun request =
          new RequestRun(context, queued.info(), origins, ScenarioRun.this::publish, host, next);
      request.run(session, variables.world(), dog.token(), probe);
      started.set(host, next, !request.cancelled() || request.attempted());
      Optional<String> warning = variables.keep(request.captures(), lowered(host).saveAs());
      if (request.cancelled()) {
        synchronized (ScenarioRun.this) {
          dog.expiry().ifPresentOrElse(why -> fail(Fault.SYSTEM, why), () -> cancelled = true);
          skip(host, next, dog.expiry().orElse(CANCELLED));
        }
        return false;
      }
      boolean mayFail = cleanup != null || lowered(host).optional();
      List<StepResult> judged = request.results(mayFail ? Status.WARNED : Status.FAILED, warning);
      for (StepResult result : judged) {
        probe.judged(withFindings(result));
        report(result);
      }
      if (request.failed() && !mayFail) {
        fail(
            request.fault(),
            judged.stream()
                .filter(step -> step.status() == Status.FAILED)
                .map(StepResult::detail)
                .collect(Collectors.joining("; ")));
      }
      return !request.failed();
    }

    private Optional<String> obstacleTo(ArtifactStep.Cleanup condition) {
      if (started.get(condition.from(), condition.to()).isEmpty()) {
        return Optional.of("not run (there is nothing to clean up)");
      }
      return condition.needs().entrySet().stream()
          .filter(need -> !variables.wasCaptured(need.getKey()))
          .findFirst()
          .map(need -> "not run (`" + need.getValue() + "` was never captured)");
    }

    private void watchWith(@Nullable Watchdog dog) {
      synchronized (ScenarioRun.this) {
        watchdog = dog;
      }
    }

    private void skip(int from, int to, @Nullable String detail) {
      for (int index = from; index < to; index++) {
        report(StepResult.skipped(origins.step(index), detail));
      }
    }

    private LoweredStep lowered(int index) {
      return steps.get(index - first).lowered();
    }
  }
}
