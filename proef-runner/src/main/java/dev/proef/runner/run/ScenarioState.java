package dev.proef.runner.run;

import dev.proef.core.emit.Artifact;
import dev.proef.core.event.Fault;
import dev.proef.core.event.Finding;
import dev.proef.core.event.PropertyResult;
import dev.proef.core.event.RunEvent;
import dev.proef.core.event.ScenarioResult;
import dev.proef.core.event.Status;
import dev.proef.core.event.StepResult;
import dev.proef.core.lower.DrawTrace;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What has become of a scenario so far, which it tells the listeners. A worker adds to it while the
 * pool's thread watches it.
 */
final class ScenarioState {
  static final String CANCELLED = "not run (run cancelled)";
  private static final String AFTER_FAILURE = "not run (an earlier step failed)";
  static final String NOTHING_SENT = "no request was sent, so nothing was checked";

  private final RunContext context;
  private final StopSignals stop;
  private final Job job;
  private final SortedMap<Integer, StepResult> results = new TreeMap<>();
  private final Map<Integer, Set<Finding>> findings = new HashMap<>();
  private final @Nullable List<RunEvent> held;
  private @Nullable PropertyResult property;
  private DrawTrace trace = new DrawTrace(null, List.of(), false);
  private @Nullable Watchdog watchdog;
  private @Nullable Artifact artifact;
  private @Nullable PendingFiles files;
  private List<String> replayGaps = List.of();
  private @Nullable Fault fault;
  private @Nullable String faultMessage;
  private boolean cancelled;
  private boolean sent;
  private volatile boolean over;

  /**
   * @param held takes the events of one case of a property, in place of the listeners
   */
  ScenarioState(RunContext context, StopSignals stop, Job job, @Nullable List<RunEvent> held) {
    this.context = context;
    this.stop = stop;
    this.job = job;
    this.held = held;
  }

  boolean isOver() {
    return over;
  }

  synchronized void follow(DrawTrace lines) {
    trace = lines;
  }

  /** Has the artifact written, in place of any earlier one. */
  void leave(Artifact ready, PendingFiles its) {
    PendingFiles earlier;
    synchronized (this) {
      earlier = files;
      artifact = ready;
      files = its;
    }
    if (earlier != null) {
      earlier.write();
    }
    // The cases of a property share their files, and a debugger may show them at once.
    if (held != null || context.gate().isPresent() || !context.events().offer(its)) {
      its.write().ifPresent(context.events()::warnOnce);
    }
  }

  /** See {@link ReplayGaps}. */
  synchronized void notReplayed(List<String> gaps) {
    replayGaps = gaps;
  }

  synchronized void watchWith(@Nullable Watchdog dog) {
    watchdog = dog;
  }

  /** The result, if the watchdog has given up on the scenario. */
  synchronized Optional<ScenarioResult> watch() {
    if (watchdog == null || !watchdog.givesUp(System.nanoTime())) {
      return Optional.empty();
    }
    cutShortBy(watchdog);
    return Optional.of(conclude());
  }

  synchronized void cutShortBy(Watchdog dog) {
    dog.expiry().ifPresentOrElse(why -> fail(Fault.SYSTEM, why), () -> cancelled = true);
  }

  /** The result of a property, one of whose cases was given up. */
  synchronized ScenarioResult abandonAs(ScenarioResult ofCase) {
    endAs(ofCase);
    return conclude();
  }

  /**
   * Goes through one case of a property as if it were this scenario.
   *
   * @param anySent whether any case sent a request
   */
  synchronized void adopt(PropertyRun.Ran shown, PropertyResult ofAll, boolean anySent) {
    for (RunEvent event : shown.events()) {
      if (event instanceof RunEvent.StepFinished step) {
        report(step.result());
      } else if (event instanceof RunEvent.AttemptFinished attempt && !over) {
        context.events().enqueue(context.events().redact(attempt), EventQueue.Audience.ONE_CASE);
      } else {
        publish(event);
      }
    }
    trace = shown.artifact().trace();
    property = ofAll;
    sent = anySent;
    endAs(shown.result());
  }

  private void endAs(ScenarioResult result) {
    fault = result.fault();
    faultMessage = result.faultMessage();
    cancelled = ScenarioResult.CANCELLED.equals(result.reason());
  }

  void publish(RunEvent event) {
    tell(
        event,
        () -> {
          if (held == null) {
            context.events().publish(event);
          }
        });
  }

  /**
   * @param attempt which may hold no more than its exchanges, if no listener wants it
   * @param whole gives all of it, for a finding's example
   */
  void publishAttempt(RunEvent.AttemptFinished attempt, Supplier<RunEvent.AttemptFinished> whole) {
    JudgingListener judging = context.judging();
    EventQueue events = context.events();
    EventQueue.Audience audience =
        held == null ? EventQueue.Audience.ALL : EventQueue.Audience.EVERY_CASE;
    tell(
        attempt,
        () -> {
          if (judging == null) {
            events.enqueue(events.redact(attempt), audience);
          } else {
            judging.publish(
                attempt,
                whole,
                events,
                audience,
                findings.computeIfAbsent(attempt.step().index(), step -> new LinkedHashSet<>()));
          }
        });
  }

  /** Waiting for the listeners counts against no time limit. */
  private synchronized void tell(RunEvent event, Runnable publishing) {
    if (over) {
      return;
    }
    long before = System.nanoTime();
    if (held != null) {
      held.add(event);
    }
    publishing.run();
    if (watchdog != null) {
      watchdog.extend(System.nanoTime() - before);
    }
  }

  /** Runs a wait that counts against no time limit. */
  void unwatched(Runnable wait) {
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

  /**
   * A result as its findings and {@link StepRules} leave it. A case of a property is ruled on once
   * it is the one shown.
   */
  synchronized StepResult judged(StepResult own) {
    Set<Finding> found = findings.get(own.step().index());
    StepResult result = found == null ? own : own.withFindings(List.copyOf(found));
    return held != null
        ? result
        : StepRules.apply(context.snapshot().settings(), job.info(), result);
  }

  synchronized void report(StepResult own) {
    StepResult result = judged(own);
    results.put(result.step().index(), result);
    sent |= result.status() != Status.SKIPPED;
    publish(new RunEvent.StepFinished(job.info(), result));
  }

  synchronized void fail(Fault whose, @Nullable String message) {
    if (fault == null) {
      fault = whose;
      faultMessage = whose == Fault.TEST ? null : message;
    }
  }

  /** What the failed ones among some steps say. */
  static String failuresOf(List<StepResult> steps) {
    return steps.stream()
        .filter(it -> it.status() == Status.FAILED)
        .map(StepResult::detail)
        .collect(Collectors.joining("; "));
  }

  synchronized ScenarioResult conclude() {
    over = true;
    watchdog = null;
    List<StepResult> steps = List.copyOf(results.values());
    Set<Status> met = EnumSet.noneOf(Status.class);
    for (StepResult step : steps) {
      met.add(step.status());
    }
    if (met.contains(Status.FAILED)) {
      fail(Fault.TEST, null);
    }
    if (fault != null) {
      String replay =
          artifact == null || files == null || files.write().isPresent()
              ? null
              : ReplayCommand.of(
                  artifact, context.artifacts().directory(), context.http(), replayGaps);
      int failed =
          steps.stream()
              .filter(step -> step.status() == Status.FAILED)
              .mapToInt(step -> step.step().index())
              .max()
              .orElse(Integer.MAX_VALUE);
      return new ScenarioResult(
          job.info(),
          Status.FAILED,
          steps,
          null,
          fault,
          faultMessage,
          replay,
          trace.upTo(failed),
          property);
    }
    boolean warned = met.contains(Status.WARNED);
    String reason = cancelled ? ScenarioResult.CANCELLED : sent ? null : NOTHING_SENT;
    Status status = reason != null ? Status.SKIPPED : warned ? Status.WARNED : Status.PASSED;
    return new ScenarioResult(
        job.info(), status, steps, reason, null, null, null, List.of(), property);
  }

  /** Why the scenario's own steps go no further, if they do not. */
  synchronized Optional<String> halt() {
    cancelled |= fault == null && stop.isRequested();
    return fault != null
        ? Optional.of(AFTER_FAILURE)
        : cancelled ? Optional.of(CANCELLED) : Optional.empty();
  }
}
