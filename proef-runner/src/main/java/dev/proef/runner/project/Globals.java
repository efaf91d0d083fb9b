package dev.proef.runner.project;

import dev.proef.core.analysis.StateFile;
import dev.proef.core.engine.Value;
import dev.proef.core.template.Credentials;
import dev.proef.core.template.SavedGlobal;
import dev.proef.core.template.SavedStructures;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The values that {@code saveAs} keeps between the scenarios and runs of one profile. Any thread
 * may use it.
 *
 * <p>The state file holds only scalars, so a list or an object is a text there. What else must be
 * known of a value is a member of its own, under a name that no capture can have.
 */
public final class Globals {
  private static final String MASKED = ":masked";

  /** Marks a string that only looks like a list or an object. */
  private static final String TEXT = ":text";

  private static final Value SET = Value.of(true);

  /** The globals at one moment, typed for {@code {{name}}} and as text for {@code ${global:…}}. */
  public record View(Map<String, Value> values, Map<String, SavedGlobal> texts) {
    // Map.copyOf crawls on many names that differ only in a number.
    public View {
      values = Collections.unmodifiableMap(values);
      texts = Collections.unmodifiableMap(texts);
    }
  }

  private final Path root;
  private final @Nullable String profile;
  private final Map<String, Value> members;
  private final Map<String, Value> promoted = new HashMap<>();
  private volatile Predicate<String> isCredential = name -> false;
  private Predicate<String> holdsCredential = text -> false;
  private View view;

  private Globals(Path root, @Nullable String profile, Map<String, Value> members) {
    this.root = root;
    this.profile = profile;
    this.members = members;
    this.view = viewOf(members);
  }

  /**
   * Reads the state file of a project's active profile.
   *
   * @throws ProefException when it is there and cannot be read
   */
  public static Globals load(Path root, @Nullable String profile) {
    Path file = root.resolve(StateFile.of(profile));
    try {
      return new Globals(root, profile, FlatJson.read(file));
    } catch (IOException e) {
      throw ProefException.system(
          "cannot read the saved globals in %s: %s; mend the file or delete it"
              .formatted(file, ProefException.reason(e)));
    }
  }

  /** The text that is kept of a capture. */
  public static String textOf(Value value) {
    if (value instanceof Value.Items list) {
      String bare =
          list.items().stream().map(Globals::textOf).collect(Collectors.joining(",", "[", "]"));
      // A string that holds a comma, or looks like a number, needs its quotes.
      String json = value.display();
      boolean sure = SavedStructures.asJson(bare).filter(json::equals).isPresent();
      return sure || !SavedStructures.isJson(json) ? bare : json;
    }
    return value instanceof Value.Bytes bytes
        ? HexFormat.of().formatHex(bytes.value())
        : value.rendered().orElseGet(value::display);
  }

  /**
   * Has the globals that hold a credential marked as masked, those that are there already too.
   *
   * @param names tells which globals some scenario sends as a credential
   * @param texts tells whether a text holds a credential that is known by now
   */
  public synchronized void knowCredentials(Predicate<String> names, Predicate<String> texts) {
    isCredential = names;
    holdsCredential = texts;
    view.values().forEach((name, value) -> markIfMasked(name, value, members));
    view = viewOf(members);
  }

  public boolean isCredential(String name) {
    return isCredential.test(name);
  }

  public synchronized View view() {
    return view;
  }

  /** Makes captures visible to the scenarios that start next. */
  public synchronized void promote(Map<String, Value> captures) {
    if (!captures.isEmpty()) {
      promoted.putAll(captures);
      Map<String, Value> values = new HashMap<>(view.values());
      Map<String, SavedGlobal> texts = new HashMap<>(view.texts());
      captures.forEach(
          (name, capture) -> {
            put(name, capture, members);
            values.put(name, Objects.requireNonNull(members.get(name)));
            texts.put(name, savedAs(name, members));
          });
      view = new View(values, texts);
    }
  }

  /** Adds this run's promotions to what the file holds by now, which another run may have saved. */
  public synchronized void save(Path lockFile) throws IOException {
    if (profile != null && promoted.isEmpty()) {
      return;
    }
    Path file = root.resolve(StateFile.of(profile));
    AtomicFile.locked(
        lockFile,
        () -> {
          SortedMap<String, Value> saved = FlatJson.read(file);
          viewOf(saved).values().forEach((name, value) -> markIfMasked(name, value, saved));
          promoted.forEach((name, value) -> put(name, value, saved));
          AtomicFile.writePrivate(file, FlatJson.write(saved));
          return saved;
        });
  }

  /** The way on, for a variable that is not set because it is a global of the default profile. */
  public Optional<String> adviceOn(String name) {
    try {
      return profile != null && FlatJson.read(root.resolve(StateFile.NAME)).containsKey(name)
          ? Optional.of(StateFile.advice(profile))
          : Optional.empty();
    } catch (IOException ofAnotherProfile) {
      return Optional.empty();
    }
  }

  private void put(String name, Value capture, Map<String, Value> into) {
    boolean scalar =
        capture instanceof Value.Null
            || capture instanceof Value.Bool
            || (capture instanceof Value.Int whole && whole.fitsLong())
            || (capture instanceof Value.Real real && Double.isFinite(real.value()));
    into.put(name, scalar ? capture : Value.of(textOf(capture)));
    into.remove(name + MASKED);
    into.remove(name + TEXT);
    markIfMasked(name, capture, into);
    if (capture instanceof Value.Text text && SavedStructures.asJson(text.value()).isPresent()) {
      into.put(name + TEXT, SET);
    }
  }

  private void markIfMasked(String name, Value value, Map<String, Value> in) {
    if (holdsCredential.test(textOf(value))) {
      in.put(name + MASKED, SET);
    }
  }

  private static View viewOf(Map<String, Value> members) {
    Map<String, Value> values = new HashMap<>();
    Map<String, SavedGlobal> texts = new HashMap<>();
    members.forEach(
        (name, value) -> {
          if (!name.endsWith(MASKED) && !name.endsWith(TEXT)) {
            values.put(name, value);
            texts.put(name, savedAs(name, members));
          }
        });
    return new View(values, texts);
  }

  private static SavedGlobal savedAs(String name, Map<String, Value> members) {
    Value value = Objects.requireNonNull(members.get(name));
    String text = spliced(value);
    boolean isJson =
        !(value instanceof Value.Text)
            || (!members.containsKey(name + TEXT) && SavedStructures.asJson(text).isPresent());
    boolean masked =
        members.containsKey(name + MASKED)
            || (Credentials.isCredentialName(name) && !Credentials.isOrdinary(text));
    return new SavedGlobal(text, isJson, masked);
  }

  private static String spliced(Value value) {
    String text = value instanceof Value.Null ? "" : textOf(value);
    boolean wholeFloat = value instanceof Value.Real && text.endsWith(".0");
    return wholeFloat ? text.substring(0, text.length() - 2) : text;
  }
}
