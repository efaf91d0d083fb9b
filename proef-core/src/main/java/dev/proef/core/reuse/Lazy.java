package dev.proef.core.reuse;

import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The value of a pure function, computed when first asked for. Every thread gets the same one. */
public final class Lazy<T> {
  /** Dropped once it has served, with all that it keeps alive. */
  private final AtomicReference<@Nullable Supplier<T>> compute;

  private final AtomicReference<@Nullable T> value = new AtomicReference<>();

  public Lazy(Supplier<T> compute) {
    this.compute = new AtomicReference<>(compute);
  }

  /** One that is known already. */
  public static <T> Lazy<T> of(T value) {
    Lazy<T> known = new Lazy<>(() -> value);
    known.get();
    return known;
  }

  public boolean isKnown() {
    return compute.get() == null;
  }

  public T get() {
    Supplier<T> pending = compute.get();
    if (pending != null) {
      value.compareAndSet(null, pending.get());
      compute.set(null);
    }
    return Objects.requireNonNull(value.get());
  }
}
