package dev.proef.core.engine;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;

/** One scenario's variables. Only the thread that runs the scenario uses it. */
public final class World {
  private final Map<String, Value> globals;

  /** Lies over the globals, which all scenarios share. An empty value hides one. */
  private final Map<String, Optional<Value>> own = new HashMap<>();

  private final Set<String> secretNames = new HashSet<>();
  private final Consumer<String> onSecret;
  private Consumer<String> onChange = name -> {};
  private Predicate<String> isCredential = name -> false;
  private Consumer<String> onCredential = value -> {};
  private Function<String, Optional<String>> advice = name -> Optional.empty();

  /**
   * @param globals the saved globals, as they were when the scenario started; not copied
   * @param onSecret hears of each value that must be masked from now on, before any result that
   *     could hold it is reported
   */
  public World(Map<String, Value> globals, Consumer<String> onSecret) {
    this.globals = globals;
    this.onSecret = onSecret;
  }

  /** Has the values of some variables told as they are set, before any result is reported. */
  public void watchCredentials(Predicate<String> names, Consumer<String> listener) {
    isCredential = names;
    onCredential = listener;
  }

  /** Has the name of each variable told as it is set or removed. */
  public void watchChanges(Consumer<String> listener) {
    onChange = listener;
  }

  /** Sets what follows the news that a variable is not set, where more is known of why. */
  public void adviseWith(Function<String, Optional<String>> onUnset) {
    advice = onUnset;
  }

  public Optional<String> adviceOn(String unset) {
    return advice.apply(unset);
  }

  public boolean isCredential(String name) {
    return isCredential.test(name);
  }

  /** Tells of a value that a credential's variable has, or would have had. */
  public void noteCredential(Value value) {
    value.rendered().ifPresent(onCredential);
  }

  public Optional<Value> get(String name) {
    return own.getOrDefault(name, Optional.ofNullable(globals.get(name)));
  }

  /** A variable as a placeholder gives it. */
  public Optional<String> text(String name) {
    return get(name).flatMap(Value::rendered);
  }

  public void put(String name, Value value) {
    if (isCredential(name)) {
      noteCredential(value);
    }
    set(name, Optional.of(value));
  }

  public void remove(String name) {
    set(name, Optional.empty());
  }

  private void set(String name, Optional<Value> value) {
    own.put(name, value);
    secretNames.remove(name);
    onChange.accept(name);
  }

  /** Sets a secret or a redacted capture. */
  public void putSecret(String name, String value) {
    conceal(value);
    set(name, Optional.of(Value.of(value)));
    secretNames.add(name);
  }

  /** Has a value masked that no variable holds. */
  public void conceal(String value) {
    onSecret.accept(value);
  }

  public boolean isSecret(String name) {
    return secretNames.contains(name);
  }

  /** The names of the variables that are set, in order. */
  public SortedSet<String> names() {
    SortedSet<String> all = new TreeSet<>(globals.keySet());
    all.addAll(own.keySet());
    all.removeIf(name -> get(name).isEmpty());
    return all;
  }
}
