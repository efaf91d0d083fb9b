package dev.proef.core.analysis;

import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The value of a pure function, computed when first asked for. Every thread gets the same one. */
final class Lazy<T> {
  private final Supplier<T> compute;
  private final AtomicReference<@Nullable T> value = new AtomicReference<>();

  Lazy(Supplier<T> compute) {
    this.compute = compute;
  }

  T get() {
    if (value.get() == null) {
      value.compareAndSet(null, compute.get());
    }
    return Objects.requireNonNull(value.get());
  }
}
