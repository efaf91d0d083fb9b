package dev.proef.runner.run;

import dev.proef.core.engine.Cancellation;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * The backstop for one batch that outlives all its time-outs. It cancels the batch, and gives up on
 * one that does not stop even then, such as a regex that never ends. Its owner guards it.
 */
final class Watchdog {
  private static final long GRACE_NANOS = Duration.ofSeconds(2).toNanos();

  private final Duration budget;
  private final Cancellation token = new Cancellation();
  private long deadline;
  private OptionalLong cancelledAt = OptionalLong.empty();
  private boolean expired;

  Watchdog(Duration budget, long nowNanos) {
    this.budget = budget;
    this.deadline = nowNanos + budget.toNanos();
  }

  Cancellation token() {
    return token;
  }

  /** Leaves out time that the batch was held up from outside. */
  void extend(long nanos) {
    deadline += nanos;
  }

  /** Cancels an overdue batch, and returns whether a cancelled one must be given up. */
  boolean givesUp(long nowNanos) {
    if (nowNanos - deadline > 0 && !token.isCancelled()) {
      expired = true;
      token.cancel();
    }
    if (token.isCancelled() && cancelledAt.isEmpty()) {
      cancelledAt = OptionalLong.of(nowNanos);
    }
    return cancelledAt.isPresent() && nowNanos - cancelledAt.getAsLong() > GRACE_NANOS;
  }

  /** Why the batch failed, if it ran out of time. */
  Optional<String> expiry() {
    return expired
        ? Optional.of(
            "stopped after "
                + budget.toSeconds()
                + " s, longer than all its time-outs and delays together")
        : Optional.empty();
  }
}
