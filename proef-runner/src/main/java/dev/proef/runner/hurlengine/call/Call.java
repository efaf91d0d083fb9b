package dev.proef.runner.hurlengine.call;

import dev.proef.core.engine.Failure;
import dev.proef.core.event.Exchange;
import dev.proef.runner.http.Url;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * What came of one request. Nothing in it is masked.
 *
 * @param exchanges every hop and challenge; without a failure, the last has the final response
 * @param redirects the answered hops with the final one last, without authentication challenges
 * @param urls the URL of each of the {@code redirects}
 * @param curl the request as a command for a POSIX shell; absent if it could not be built
 */
public record Call(
    List<Exchange> exchanges,
    List<Exchange> redirects,
    List<Url> urls,
    Supplier<Optional<String>> curl,
    Optional<Failure> failure) {
  public Call {
    exchanges = List.copyOf(exchanges);
    redirects = List.copyOf(redirects);
    urls = List.copyOf(urls);
  }

  /** One that never got as far as a request. */
  public static Call unsent(Optional<Failure> failure) {
    return new Call(List.of(), List.of(), List.of(), Optional::empty, failure);
  }
}
