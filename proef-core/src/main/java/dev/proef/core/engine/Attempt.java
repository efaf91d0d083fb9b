package dev.proef.core.engine;

import dev.proef.core.event.Exchange;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * One try of an entry. Nothing in it is masked.
 *
 * @param retry 0 for a first try, also on each round of {@code repeat}
 * @param exchanges every hop of a redirect chain, the final one last; none if nothing was sent
 * @param curl writes the request as a curl command, which most attempts never show; absent if it
 *     could not be built
 * @param duration the time spent transferring, without delays
 * @param asserts one for each of the entry's asserts, in the order of the text
 * @param error what ended the attempt outside any assert: the request, the transport or a capture
 */
public record Attempt(
    int retry,
    List<Exchange> exchanges,
    Supplier<Optional<String>> curl,
    Duration duration,
    List<Captured> captures,
    List<AssertResult> asserts,
    Optional<Failure> error) {
  public Attempt {
    exchanges = List.copyOf(exchanges);
    captures = List.copyOf(captures);
    asserts = List.copyOf(asserts);
  }

  /** The failed asserts, then the error. */
  public List<Failure> failures() {
    List<Failure> failures = new ArrayList<>();
    for (AssertResult each : asserts) {
      if (each.failure().isPresent()) {
        failures.add(each.failure().get());
      }
    }
    if (error.isPresent()) {
      failures.add(error.get());
    }
    return failures;
  }

  public boolean passed() {
    return failures().isEmpty();
  }
}
