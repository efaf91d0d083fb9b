package dev.proef.runner.http;

import dev.proef.core.event.Exchange;
import java.time.Duration;
import java.time.Instant;
import java.util.function.LongSupplier;

/**
 * Which phase an exchange is in, and how long it has waited for the network in each. Our own work
 * is left out: a JVM's first request loads classes for longer than most APIs take to answer.
 */
final class PhaseTimer {
  enum Phase {
    DNS("looking up"),
    CONNECT("connecting to"),
    TLS("in the TLS handshake with"),
    SEND("sending the request to"),
    WAIT("waiting for a response from"),
    RECEIVE("receiving the response body from");

    private final String activity;

    Phase(String activity) {
      this.activity = activity;
    }
  }

  /** A call that returns sooner found its bytes ready, and so did not wait for the peer. */
  private static final long AT_ONCE_NANOS = 1_000_000;

  private static final int PHASES = Phase.values().length;

  private final Instant start = Instant.now();
  private final long[] nanos = new long[PHASES];
  private final LongSupplier clock;
  private long lastEnd;
  private long ownWork;
  private boolean underWay;
  private boolean answered;

  // The timer's thread reads it to say what timed out.
  private volatile Phase phase = Phase.SEND;

  PhaseTimer() {
    this(System::nanoTime);
  }

  PhaseTimer(LongSupplier clock) {
    this.clock = clock;
  }

  void enter(Phase next) {
    phase = next;
  }

  long now() {
    return clock.getAsLong();
  }

  /** Adds to the current phase. */
  @SuppressWarnings("EnumOrdinal")
  void count(long waitedNanos) {
    nanos[phase.ordinal()] += waitedNanos;
  }

  /** Starts a request, whose time runs from its first write. */
  void newRequest() {
    underWay = false;
    answered = false;
    ownWork = 0;
  }

  /**
   * Counts a read or a write that has just ended. Our work since the one before counts only if the
   * peer was at work too: until its first bytes, and whenever we go on to wait for it.
   */
  void moved(long began, boolean read) {
    long end = now();
    ownWork += underWay ? began - lastEnd : 0;
    count(end - began);
    if (!answered || end - began > AT_ONCE_NANOS) {
      count(ownWork);
      ownWork = 0;
    }
    lastEnd = end;
    underWay = true;
    answered |= read;
  }

  /** Such as {@code connecting to}, for a host to follow. */
  String activity() {
    return phase.activity;
  }

  Exchange.Timings timings() {
    return new Exchange.Timings(
        start,
        spent(Phase.DNS),
        spent(Phase.CONNECT),
        spent(Phase.TLS),
        spent(Phase.SEND),
        spent(Phase.WAIT),
        spent(Phase.RECEIVE));
  }

  @SuppressWarnings("EnumOrdinal")
  private Duration spent(Phase in) {
    return Duration.ofNanos(nanos[in.ordinal()]);
  }
}
