package dev.proef.core.event;

import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One try of one Hurl entry.
 *
 * @param entry the entry's position in the artifact, from 0
 * @param retry 0 for the first try
 * @param place where its method line was written, in a pack or a fragment
 * @param exchanges in order, redirects included
 * @param captures values as text, in the order of capture
 * @param curl a command that sends the same request; absent when none could be built
 */
public record AttemptResult(
    int entry,
    int retry,
    @Nullable Place place,
    List<Exchange> exchanges,
    List<Check> checks,
    Map<String, String> captures,
    Duration duration,
    @Nullable String curl) {
  public AttemptResult {
    exchanges = List.copyOf(exchanges);
    checks = List.copyOf(checks);
    captures = Collections.unmodifiableMap(new LinkedHashMap<>(captures));
  }

  public boolean passed() {
    return checks.stream().allMatch(Check::passed);
  }
}
