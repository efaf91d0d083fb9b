package dev.proef.runner.http;

import dev.proef.runner.project.DaemonThreads;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/**
 * Finds the servers that gave more answers than they got requests. HTTP/1.1 pairs the two only by
 * their order, so after one answer too many each request reads that of the one before, and the last
 * answer is left over. Any thread may use it.
 */
final class StrayAnswers {
  /** Nearly every server hangs up as soon as we do, which ends the wait. */
  private static final Duration PATIENCE = Duration.ofMillis(200);

  /** What a sound server says unasked: of a body that it left unread, or of a silent client. */
  private static final Set<Integer> COMPLAINTS = Set.of(400, 408, 414, 431, 501, 505);

  private final ExecutorService listeners =
      Executors.newCachedThreadPool(DaemonThreads.named("proef-http-closer"));
  private final Set<String> origins = new ConcurrentSkipListSet<>();

  /** Hangs up at once, and hears the server out on another thread. */
  synchronized void closeAndListen(Http1Connection connection, Route route) {
    if (listeners.isShutdown()) {
      connection.wire().close();
    } else {
      connection.wire().stopSending();
      listeners.execute(() -> listen(connection, route));
    }
  }

  /** Waits for the last servers to hang up, and names those at fault, in order. */
  List<String> finish() {
    synchronized (this) {
      listeners.shutdown();
    }
    try {
      // Each listener keeps to its own limit, which this one only backs up.
      listeners.awaitTermination(10 * PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return List.copyOf(origins);
  }

  @SuppressWarnings("try")
  private void listen(Http1Connection connection, Route route) {
    ExchangeAborter guard = new ExchangeAborter();
    try (var limit = guard.abortAfter(PATIENCE, () -> "the server did not hang up")) {
      if (!COMPLAINTS.contains(connection.nextStatus(guard))) {
        origins.add(route.origin().toString());
      }
    } catch (IOException noAnswer) {
      // That is how it should be.
    } finally {
      connection.wire().close();
    }
  }
}
