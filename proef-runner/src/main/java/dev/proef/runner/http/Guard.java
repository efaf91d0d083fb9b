package dev.proef.runner.http;

import dev.proef.core.engine.Cancellation;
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
final class Guard {
  private static final ScheduledThreadPoolExecutor TIMER = timer();

  private final CountDownLatch aborted = new CountDownLatch(1);
  private @Nullable Closeable blocking;
  private @Nullable TransportException cause;

  /** Aborts after this time, unless the result is closed first. Zero never aborts. */
  Cancellation.Registration abortAfter(Duration limit, Supplier<String> what) {
    if (limit.isZero()) {
      return () -> {};
    }
    Future<?> alarm =
        TIMER.schedule(
            () -> abort(new TransportException(TransportException.Kind.TIMEOUT, what.get())),
            limit.toMillis(),
            TimeUnit.MILLISECONDS);
    return () -> alarm.cancel(false);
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
      // Nothing more is wanted from it.
    }
  }

  static Thread daemon(Runnable task, String name) {
    Thread thread = new Thread(task, name);
    thread.setDaemon(true);
    return thread;
  }

  private static ScheduledThreadPoolExecutor timer() {
    ScheduledThreadPoolExecutor timer =
        new ScheduledThreadPoolExecutor(1, task -> daemon(task, "proef-http-timer"));
    timer.setRemoveOnCancelPolicy(true);
    // An alarm that becomes the earliest wakes the timer's thread. With this tick ahead of them,
    // ordinary alarms never do, which saves a context switch on every request.
    var unused = timer.scheduleWithFixedDelay(() -> {}, 5, 5, TimeUnit.SECONDS);
    return timer;
  }
}
