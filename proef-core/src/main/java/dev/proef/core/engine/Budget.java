package dev.proef.core.engine;

import dev.proef.core.hurl.Entry;
import dev.proef.core.hurl.Operand;
import dev.proef.core.hurl.Option;
import dev.proef.core.hurl.OptionKind;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** How long a batch of entries can take if every time-out holds: the watchdog's backstop. */
public final class Budget {
  private static final double MARGIN_MS = 5_000;
  private static final double CAP_MS = 4 * 60 * 60 * 1000;
  private static final double TEMPLATED_MIN_MS = 60_000;
  private static final double DEFAULT_INTERVAL_MS = 1_000;
  private static final Set<OptionKind> TIMING =
      Set.of(
          OptionKind.MAX_TIME,
          OptionKind.DELAY,
          OptionKind.RETRY,
          OptionKind.RETRY_INTERVAL,
          OptionKind.REPEAT);

  private Budget() {}

  /** The budget, given the time-out of a request that sets none itself. */
  public static Duration of(List<Entry> entries, Duration timeout) {
    // In floating point, so that no product of options can overflow.
    double total = MARGIN_MS;
    for (Entry entry : entries) {
      Map<OptionKind, Double> set = new EnumMap<>(OptionKind.class);
      for (Option option : entry.request().options()) {
        if (option.value() instanceof Operand.Time time) {
          set.put(option.kind(), (double) time.millis());
        } else if (option.value() instanceof Operand.Int count) {
          set.put(option.kind(), count.value().signum() < 0 ? CAP_MS : count.value().doubleValue());
        } else if (TIMING.contains(option.kind())) {
          return capped(Math.max(4.0 * timeout.toMillis(), TEMPLATED_MIN_MS));
        }
      }
      double retries = set.getOrDefault(OptionKind.RETRY, 0.0);
      double attempt =
          set.getOrDefault(OptionKind.MAX_TIME, (double) timeout.toMillis())
              + set.getOrDefault(OptionKind.DELAY, 0.0);
      double waits = set.getOrDefault(OptionKind.RETRY_INTERVAL, DEFAULT_INTERVAL_MS) * retries;
      total += (attempt * (retries + 1) + waits) * set.getOrDefault(OptionKind.REPEAT, 1.0);
    }
    return capped(total);
  }

  private static Duration capped(double millis) {
    return Duration.ofMillis((long) Math.min(millis, CAP_MS));
  }
}
