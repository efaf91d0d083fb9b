package dev.proef.core.engine;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A request to stop, which any thread may make once. Waiting code registers a callback. */
public final class Cancellation {
  /** Withdraws a callback. */
  public interface Registration extends AutoCloseable {
    @Override
    void close();
  }

  private final Map<Object, Runnable> callbacks = new LinkedHashMap<>();
  private boolean cancelled;

  public synchronized boolean isCancelled() {
    return cancelled;
  }

  /** Runs every callback on the calling thread. Later calls do nothing. */
  public void cancel() {
    List<Runnable> due;
    synchronized (this) {
      cancelled = true;
      due = List.copyOf(callbacks.values());
      callbacks.clear();
    }
    due.forEach(Runnable::run);
  }

  /**
   * Runs {@code callback} on cancellation, at once if that has happened. It must neither block nor
   * throw. A child token is {@code parent.onCancel(child::cancel)}.
   */
  public Registration onCancel(Runnable callback) {
    Object key = new Object();
    synchronized (this) {
      if (!cancelled) {
        callbacks.put(key, callback);
        return () -> withdraw(key);
      }
    }
    callback.run();
    return () -> {};
  }

  private synchronized void withdraw(Object key) {
    callbacks.remove(key);
  }
}
