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
 * @param values where the request's values came from
 * @param curl a command that sends the same request; absent when none could be built
 * @param caller a number that the attempts of a run share if they send the same credentials, which
 *     masking makes look alike; 0 without any, and until the attempt is masked
 */
public record AttemptResult(
    int entry,
    int retry,
    @Nullable Place place,
    List<Exchange> exchanges,
    List<Check> checks,
    Map<String, String> captures,
    List<Provenance> values,
    Duration duration,
    @Nullable String curl,
    int caller) {
  private static final int CURL_ALLOWANCE = 16 << 10;

  public AttemptResult {
    exchanges = List.copyOf(exchanges);
    checks = List.copyOf(checks);
    values = List.copyOf(values);
    captures = Collections.unmodifiableMap(new LinkedHashMap<>(captures));
  }

  /** All that an oracle reads of an attempt. */
  public static AttemptResult bare(
      int entry, int retry, List<Exchange> exchanges, Duration duration) {
    return new AttemptResult(
        entry, retry, null, exchanges, List.of(), Map.of(), List.of(), duration, null, 0);
  }

  /**
   * The same attempt with no more than the first bytes of each body. A command that spells out a
   * far larger body is dropped, since part of one would send something else.
   */
  public AttemptResult cut(int limit) {
    return new AttemptResult(
        entry,
        retry,
        place,
        exchanges.stream().map(exchange -> exchange.cut(limit)).toList(),
        checks,
        captures,
        values,
        duration,
        curl != null && curl.length() > limit + CURL_ALLOWANCE ? null : curl,
        caller);
  }

  /** The size of its bodies and of its command, which are what can be large. */
  public long bytes() {
    long bytes = curl == null ? 0 : curl.length();
    for (Exchange exchange : exchanges) {
      bytes += exchange.request().body().size();
      bytes += exchange.response().map(it -> it.body().size()).orElse(0);
    }
    return bytes;
  }

  public boolean passed() {
    return checks.stream().allMatch(Check::passed);
  }
}
