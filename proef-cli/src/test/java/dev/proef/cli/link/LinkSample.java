package dev.proef.cli.link;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;

/** Each form of lambda and of record, and what it gives. */
@SuppressWarnings("UnnecessaryLambda")
public final class LinkSample implements Supplier<List<Object>> {
  private record Empty() {}

  private record Every(
      boolean z, char c, byte b, short s, int i, long j, float f, double d, String text) {}

  private interface Named {
    Named NOBODY = () -> "nobody";

    String name();

    default Supplier<String> shouted() {
      return () -> name() + "!";
    }
  }

  private final class Inner {
    Supplier<String> secret() {
      return LinkSample.this::hidden;
    }
  }

  private String hidden() {
    return "hidden";
  }

  @Override
  public List<Object> get() {
    List<Object> seen = new ArrayList<>();
    lambdas(seen, 1L << 40, 0.5, 'x');
    List<Object> records =
        List.of(
            new Empty(),
            new Empty(),
            new Every(true, 'c', (byte) -1, (short) 2, 3, 1L << 40, 0f, Double.NaN, "t"),
            new Every(true, 'c', (byte) -1, (short) 2, 3, 1L << 40, 0f, Double.NaN, "t"),
            new Every(true, 'c', (byte) -1, (short) 2, 3, 1L << 40, -0f, Double.NaN, "t"),
            new Every(true, 'c', (byte) -1, (short) 2, 3, 1L << 41, 0f, Double.NaN, "t"),
            new Every(false, 'c', (byte) -1, (short) 2, 3, 1L << 40, 0f, Double.NaN, "t"),
            new Every(true, 'c', (byte) -1, (short) 2, 3, 1L << 40, 0f, Double.NaN, null));
    for (Object one : records) {
      seen.addAll(List.of(one.hashCode(), one.toString(), Objects.equals(one, null)));
      records.forEach(other -> seen.add(one.equals(other)));
    }
    return seen;
  }

  private void lambdas(List<Object> seen, long wide, double real, char letter) {
    Named early = () -> "early";
    seen.addAll(List.of(early.shouted().get(), Named.NOBODY.name(), new Inner().secret().get()));
    List<Supplier<Object>> suppliers =
        List.of(
            () -> "nothing captured",
            () -> wide + hidden() + real + letter,
            () -> real + hidden(),
            ArrayList::new,
            "bound"::length);
    suppliers.forEach(it -> seen.add(it.get()));
    seen.add(((ToLongFunction<String>) String::length).applyAsLong("widened"));
    seen.add(((ToIntFunction<Character>) Integer::signum).applyAsInt(letter));
    seen.add(((ToLongFunction<List<Integer>>) LinkSample::first).applyAsLong(List.of(7)));
    seen.add(((IntToDoubleFunction) Math::sqrt).applyAsDouble(2));
    seen.add(((IntFunction<String[]>) String[]::new).apply(2).length);
    seen.add(((IntFunction<String>) Objects::toString).apply(3));
    seen.add(((Function<Integer, Object>) AtomicLong::new).apply(4).toString());
    seen.add(((BiFunction<List<String>, Integer, String>) List::get).apply(List.of("a"), 0));
    seen.add(((Comparator<String>) String::compareTo).reversed().compare("a", "b"));
    AtomicLong sum = new AtomicLong();
    ((LongConsumer) sum::addAndGet).accept(wide);
    ((Consumer<Object>) seen::add).accept(sum.get());
  }

  private static <T> T first(List<T> items) {
    return items.get(0);
  }
}
