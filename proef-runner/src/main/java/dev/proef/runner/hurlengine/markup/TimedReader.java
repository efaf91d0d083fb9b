package dev.proef.runner.hurlengine.markup;

import java.io.FilterReader;
import java.io.IOException;
import java.io.StringReader;
import java.lang.management.ManagementFactory;
import java.time.Duration;

/**
 * Feeds a parser, and stops one that has worked too long. HTML5's repairs take quadratic time on
 * more shapes than can be counted beforehand. It is processor time that counts, so a busy machine
 * changes no verdict.
 */
public final class TimedReader extends FilterReader {
  /** The processor's clock is slow to load, and most documents are done before this. */
  private static final long UNTIMED_NANOS = Duration.ofMillis(100).toNanos();

  /** Unchecked, so that no parser takes it for a mistake to recover from. */
  public static final class Overdue extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  private final long created = System.nanoTime();
  private final Duration limit;
  private long deadline;

  public TimedReader(String text, Duration limit) {
    super(new StringReader(text));
    this.limit = limit;
  }

  @Override
  public int read(char[] buffer, int offset, int length) throws IOException {
    if (System.nanoTime() - created > UNTIMED_NANOS) {
      long used = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
      if (deadline == 0) {
        deadline = used + limit.toNanos() - UNTIMED_NANOS;
      }
      if (used > deadline || Thread.currentThread().isInterrupted()) {
        throw new Overdue();
      }
    }
    return super.read(buffer, offset, length);
  }
}
