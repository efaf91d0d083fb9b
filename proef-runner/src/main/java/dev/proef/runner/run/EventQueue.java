package dev.proef.runner.run;

import dev.proef.core.diag.Severity;
import dev.proef.core.event.ExitCode;
import dev.proef.core.event.RunEvent;
import dev.proef.core.event.RunListener;
import dev.proef.core.event.RunSummary;
import dev.proef.core.event.Verdict;
import dev.proef.runner.project.DaemonThreads;
import dev.proef.runner.project.ProefException;
import dev.proef.runner.redact.Redaction;
import dev.proef.runner.redact.Redactor;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * The one door between a run and its listeners. An event is redacted by the thread that publishes
 * it, and delivered by one other thread. When that falls behind, publishers wait.
 */
public final class EventQueue implements AutoCloseable {
  private static final int MAX_WAITING = 2048;

  /** An attempt holds whole bodies, and counts as one more event for each so many bytes. */
  private static final int BYTES_PER_EVENT = 8 << 10;

  /** How long events gather. Waking the listeners for each would cost more than a request. */
  private static final long GATHER_MS = 15;

  /** Who hears of an attempt. A property's cases are many, and only one of them is reported. */
  enum Audience {
    ALL,
    EVERY_CASE,
    ONE_CASE;

    boolean includes(RunListener listener) {
      return this == ALL || listener.wantsEveryCase() == (this == EVERY_CASE);
    }
  }

  private final Redactor redactor;
  private final Redaction redaction;
  private final List<RunListener> listeners;
  private final boolean wantsAttempts;
  private final long startNanos = System.nanoTime();
  private final Thread courier;
  private final Set<RunListener> failed = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Set<String> warned = ConcurrentHashMap.newKeySet();
  private final List<String> failures = new ArrayList<>();

  private List<Runnable> waiting = new ArrayList<>();
  private int weight;
  private boolean closed;

  /**
   * @param maskNames whether a scenario's name is masked too
   */
  public EventQueue(Redactor redactor, boolean maskNames, List<RunListener> listeners) {
    this.redactor = redactor;
    this.redaction = new Redaction(redactor, maskNames);
    this.listeners = List.copyOf(listeners);
    this.wantsAttempts = listeners.stream().anyMatch(RunListener::wantsAttempts);
    this.courier = DaemonThreads.start("proef-events", this::deliverAll);
  }

  boolean wantsAttempts() {
    return wantsAttempts;
  }

  /** Milliseconds since the run began. */
  public long now() {
    return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNanos);
  }

  /** Queues an event, and returns it as listeners will see it. */
  public RunEvent publish(RunEvent event) {
    return enqueue(redact(event), Audience.ALL);
  }

  RunEvent redact(RunEvent event) {
    return redaction.apply(event);
  }

  RunEvent enqueue(RunEvent redacted, Audience audience) {
    if (redacted instanceof RunEvent.AttemptFinished && !wantsAttempts) {
      return redacted;
    }
    synchronized (this) {
      while (weight >= MAX_WAITING && !closed) {
        Uninterruptibly.on(this, 0);
      }
      if (!closed) {
        add(() -> deliver(redacted, audience), weightOf(redacted));
      }
    }
    return redacted;
  }

  /**
   * Has the delivering thread write an artifact, so that no request waits for the disk and no later
   * event is heard before it is there. Returns false if that thread has enough to do.
   */
  synchronized boolean offer(PendingFiles artifact) {
    if (closed || weight >= MAX_WAITING / 2) {
      return false;
    }
    add(
        () ->
            artifact
                .write()
                .filter(warned::add)
                .ifPresent(why -> deliver(redact(warning(why)), Audience.ALL)),
        1 + artifact.length() / BYTES_PER_EVENT);
    return true;
  }

  private void add(Runnable work, int itsWeight) {
    waiting.add(work);
    weight += itsWeight;
    // Signal only when the delivering thread has to wake. Otherwise blocked publishers would keep
    // waking each other and starve it.
    if (waiting.size() == 1 || weight >= MAX_WAITING) {
      notifyAll();
    }
  }

  private static int weightOf(RunEvent event) {
    return event instanceof RunEvent.AttemptFinished it
        ? 1 + (int) (it.attempt().bytes() / BYTES_PER_EVENT)
        : 1;
  }

  /** Publishes a warning, unless this one has been published before. */
  public void warnOnce(String message) {
    if (warned.add(message)) {
      publish(warning(message));
    }
  }

  private static RunEvent warning(String message) {
    return new RunEvent.Notice(Severity.WARNING, message);
  }

  /** Returns when every event has been delivered. */
  @Override
  public void close() {
    synchronized (this) {
      closed = true;
      notifyAll();
    }
    Uninterruptibly.forEndOf(courier);
  }

  /** A summary with a reason for each listener that has failed. For other threads, once closed. */
  public RunSummary withFailures(RunSummary summary) {
    return summary.with(
        failures.stream()
            .map(why -> new Verdict.Reason(Verdict.Kind.REPORT, ExitCode.SYSTEM_ERROR, why))
            .toList());
  }

  private void deliverAll() {
    for (List<Runnable> batch = next(); !batch.isEmpty(); batch = next()) {
      batch.forEach(Runnable::run);
      tellEach(RunListener::idle);
    }
  }

  private void deliver(RunEvent event, Audience audience) {
    tellEach(
        listener -> {
          if (event instanceof RunEvent.RunFinished last) {
            listener.runFinished(new RunEvent.RunFinished(withFailures(last.summary())));
          } else if (audience.includes(listener)) {
            listener.onEvent(event);
          }
        });
  }

  private synchronized List<Runnable> next() {
    while (waiting.isEmpty() && !closed) {
      Uninterruptibly.on(this, 0);
    }
    if (!closed && weight < MAX_WAITING) {
      Uninterruptibly.on(this, GATHER_MS);
    }
    List<Runnable> batch = waiting;
    waiting = new ArrayList<>();
    weight = 0;
    notifyAll();
    return batch;
  }

  private void tellEach(Consumer<RunListener> call) {
    for (RunListener listener : listeners) {
      try {
        call.accept(listener);
      } catch (RuntimeException | Error e) {
        if (failed.add(listener)) {
          failures.add(redactor.mask(describe(listener, e)));
        }
      }
    }
  }

  private static String describe(RunListener listener, Throwable failure) {
    if (failure instanceof ProefException explained) {
      return explained.getMessage();
    } else if (failure instanceof UncheckedIOException io && io.getCause() != null) {
      return io.getMessage() + ": " + ProefException.reason(io.getCause());
    }
    return listener.getClass().getSimpleName() + " failed: " + failure;
  }
}
