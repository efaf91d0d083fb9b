package dev.proef.lsp.ide.rename;

import java.util.Optional;
import java.util.function.Function;

/** What came of asking for something that may be refused. */
public sealed interface Attempt<T> {
  record Done<T>(T value) implements Attempt<T> {}

  /**
   * @param reason a sentence for the author
   */
  record Refused<T>(String reason) implements Attempt<T> {}

  default <U> Attempt<U> then(Function<T, Attempt<U>> next) {
    return this instanceof Done<T> done
        ? next.apply(done.value)
        : new Refused<>(((Refused<T>) this).reason);
  }

  /** A value, unless there is an objection to it. */
  static <T> Attempt<T> unless(Optional<String> objection, T value) {
    return objection.<Attempt<T>>map(Refused::new).orElseGet(() -> new Done<>(value));
  }
}
