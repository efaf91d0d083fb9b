package dev.proef.runner.run;

import dev.proef.core.diag.Severity;
import dev.proef.core.event.RunEvent;
import dev.proef.core.event.ScenarioResult;
import dev.proef.runner.project.DaemonThreads;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Runs a queue of scenarios strictly in order, on a bounded number of threads. The calling thread
 * is the watchdog.
 */
public final class WorkerPool {
  private static final long WATCH_MS = 200;

  private final RunContext context;
  private final StopSignals stop;
  private final Deque<Job> queue;
  private final long maxFail;
  private final UnaryOperator<ScenarioResult> resolve;
  private final CountDownLatch unfinished;
  private final List<ScenarioResult> results = new ArrayList<>();
  private final Map<ScenarioRun, Integer> running = new HashMap<>();
  private final BitSet busySlots = new BitSet();
  private boolean exclusiveRunning;
  private long failures;

  private WorkerPool(
      RunContext context,
      StopSignals stop,
      List<Job> queue,
      long maxFail,
      UnaryOperator<ScenarioResult> resolve) {
    this.context = context;
    this.stop = stop;
    this.queue = new ArrayDeque<>(queue);
    this.maxFail = maxFail;
    this.resolve = resolve;
    this.unfinished = new CountDownLatch(queue.size());
  }

  /**
   * Returns when every scenario has its result, redacted, in the order of completion.
   *
   * @param maxFail the failure that stops the rest
   * @param resolve gives the result to publish for the one that a scenario got
   */
  public static List<ScenarioResult> run(
      RunContext context,
      StopSignals stop,
      List<Job> queue,
      int jobs,
      long maxFail,
      UnaryOperator<ScenarioResult> resolve) {
    WorkerPool pool = new WorkerPool(context, stop, queue, maxFail, resolve);
    for (int i = 0; i < jobs; i++) {
      pool.startWorker();
    }
    while (!pool.awaitEnd()) {
      pool.watch();
    }
    return pool.results;
  }

  private void startWorker() {
    DaemonThreads.start("proef-worker", this::work);
  }

  private void work() {
    for (ScenarioRun run = take(); run != null; run = take()) {
      if (!finish(run, run.execute())) {
        return;
      }
    }
  }

  private synchronized @Nullable ScenarioRun take() {
    while (!queue.isEmpty()) {
      Job head = queue.element();
      if (head.skip() != null || stop.isRequested()) {
        String reason = head.skip() != null ? head.skip() : ScenarioResult.CANCELLED;
        record(ScenarioResult.skipped(queue.remove().info(), reason));
      } else if (exclusiveRunning || (head.exclusive() && !running.isEmpty())) {
        Uninterruptibly.on(this, 0);
      } else {
        return start(queue.remove());
      }
    }
    return null;
  }

  private ScenarioRun start(Job next) {
    ScenarioRun run = new ScenarioRun(context, stop, next, null);
    int slot = busySlots.nextClearBit(0);
    busySlots.set(slot);
    running.put(run, slot);
    exclusiveRunning = next.exclusive();
    EventQueue events = context.events();
    events.publish(new RunEvent.ScenarioStarted(next.info(), events.now(), slot, next.exclusive()));
    return run;
  }

  /** Returns false when the watchdog has given this scenario up, and replaced its thread. */
  private synchronized boolean finish(ScenarioRun run, ScenarioResult result) {
    Integer slot = running.remove(run);
    if (slot == null) {
      return false;
    }
    busySlots.clear(slot);
    exclusiveRunning = false;
    if (result.failed() && !result.excused() && ++failures == maxFail) {
      stop.drain();
      String message = "stopping: --max-fail " + maxFail + " is reached";
      context.events().publish(new RunEvent.Notice(Severity.HINT, message));
    }
    record(result);
    notifyAll();
    return true;
  }

  private void record(ScenarioResult result) {
    EventQueue events = context.events();
    RunEvent told =
        events.publish(new RunEvent.ScenarioFinished(resolve.apply(result), events.now()));
    results.add(((RunEvent.ScenarioFinished) told).result());
    unfinished.countDown();
  }

  private boolean awaitEnd() {
    try {
      return unfinished.await(WATCH_MS, TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      stop.interrupt().cancel();
      return false;
    }
  }

  private synchronized void watch() {
    for (ScenarioRun run : List.copyOf(running.keySet())) {
      Optional<ScenarioResult> abandoned = run.watch();
      if (abandoned.isPresent()) {
        finish(run, abandoned.get());
        startWorker();
      }
    }
  }
}
