package dev.proef.runner.http;

import dev.proef.core.engine.Cancellation;
import dev.proef.runner.project.DaemonThreads;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Ends one exchange from another thread, by closing what it is blocked on. A socket's own time-out
 * would cover neither writes nor a server that drips.
 */
final class ExchangeAborter {
  private static final ScheduledThreadPoolExecutor TIMER = timer();

  private final CountDownLatch aborted = new CountDownLatch(1);
  private final Stopwatch counted = new Stopwatch();
  private @Nullable Closeable blocking;
  private @Nullable TransportException cause;

  Stopwatch counted() {
    return counted;
  }

  /** Aborts after this much counted time, unless the result is closed first. Zero never aborts. */
  Cancellation.Registration abortAfter(Duration limit, Supplier<String> what) {
    if (limit.isZero()) {
      return () -> {};
    }
    Alarm alarm = new Alarm(limit, what);
    alarm.setIn(limit.toMillis());
    return alarm::turnOff;
  }

  private final class Alarm {
    private final long start = counted.nanos();
    private final Duration limit;
    private final Supplier<String> what;
    private @Nullable Future<?> pending;

    Alarm(Duration limit, Supplier<String> what) {
      this.limit = limit;
      this.what = what;
    }

    synchronized void setIn(long millis) {
      pending = TIMER.schedule(this::ring, millis, TimeUnit.MILLISECONDS);
    }

    synchronized void turnOff() {
      if (pending != null) {
        pending.cancel(false);
        pending = null;
      }
    }

    private synchronized void ring() {
      if (pending == null) {
        return;
      }
      long left = limit.minusNanos(counted.nanos() - start).toMillis();
      if (left > 0) {
        setIn(left);
      } else {
        abort(new TransportException(TransportException.Kind.TIMEOUT, what.get()));
      }
    }
  }

  void cancel() {
    abort(new TransportException(TransportException.Kind.CANCELLED, "cancelled"));
  }

  /** Names what to close on an abort, in place of the previous one. */
  synchronized void watch(Closeable resource) throws IOException {
    blocking = resource;
    if (cause != null) {
      resource.close();
      throw cause;
    }
  }

  synchronized Optional<TransportException> cause() {
    return Optional.ofNullable(cause);
  }

  synchronized void check() throws TransportException {
    if (cause != null) {
      throw cause;
    }
  }

  void sleep(long nanos) throws TransportException {
    try {
      if (aborted.await(nanos, TimeUnit.NANOSECONDS)) {
        check();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      cancel();
      check();
    }
  }

  private synchronized void abort(TransportException why) {
    if (cause == null) {
      cause = why;
      aborted.countDown();
      if (blocking != null) {
        discard(blocking);
      }
    }
  }

  static void discard(Closeable resource) {
    try {
      resource.close();
    } catch (IOException e) {
      // The resource is being abandoned, so a failure to close it changes nothing.
    }
  }

  private static ScheduledThreadPoolExecutor timer() {
    ScheduledThreadPoolExecutor timer =
        new ScheduledThreadPoolExecutor(1, DaemonThreads.named("proef-http-timer"));
    timer.setRemoveOnCancelPolicy(true);
    // An alarm that becomes the earliest wakes the timer's thread. With this tick ahead of them,
    // ordinary alarms never do, which saves a context switch on every request.
    var unused = timer.scheduleWithFixedDelay(() -> {}, 5, 5, TimeUnit.SECONDS);
    return timer;
  }
}
