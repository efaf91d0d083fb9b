package dev.proef.runner.launch;

import dev.proef.core.analysis.Snapshot;
import dev.proef.core.emit.CredentialFlow;
import dev.proef.core.engine.Captured;
import dev.proef.core.engine.EntryResult;
import dev.proef.core.engine.Value;
import dev.proef.core.engine.World;
import dev.proef.core.hurl.Entry;
import dev.proef.core.hurl.HurlEnvironment;
import dev.proef.core.hurl.HurlFile;
import dev.proef.core.hurl.HurlString;
import dev.proef.core.hurl.Operand;
import dev.proef.core.hurl.VariableAccess;
import dev.proef.core.lower.BoundEntries;
import dev.proef.core.pack.FragmentFile;
import dev.proef.core.template.Credentials;
import dev.proef.core.text.CodePoints;
import dev.proef.core.text.Name;
import dev.proef.core.text.Source;
import dev.proef.runner.project.Globals;
import dev.proef.runner.project.ProjectFiles;
import java.math.BigInteger;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The variables of a request that is sent from a .hurl file. The first of these wins: what the file
 * itself has set, a macro that binds the request, the environment, a saved global.
 */
final class SendVariables {
  /** A {@code variable:} option or, without a value, a capture. */
  private record Setter(Entry entry, @Nullable Operand value) {}

  private final FragmentFile file;
  private final Map<String, String> environment;
  private final SendMemory memory;
  private final BoundVariables bound;
  private final Predicate<String> isCredential;
  private final Map<String, Value> globals;
  private final Map<String, TreeMap<Integer, Setter>> setters = new HashMap<>();
  private final Map<Integer, Entry> written = new HashMap<>();
  private final Set<String> setInThisRun = new HashSet<>();
  private final Set<String> beingRead = new HashSet<>();

  SendVariables(
      ProjectFiles files,
      Snapshot snapshot,
      FragmentFile file,
      Globals globals,
      SendMemory memory,
      String runId) {
    this.file = file;
    this.environment = snapshot.inputs().environment();
    this.memory = memory;
    this.globals = globals.view().values();
    this.bound =
        new BoundVariables(
            snapshot,
            file.id(),
            snapshot.values().forRun(runId, globals.view().texts()),
            files.project().root(),
            memory.redactor);
    HurlFile tree = file.tree();
    // A token is masked in the reply that hands it out, though only a later request sends it.
    CredentialFlow flow = CredentialFlow.of(tree);
    flow.literals().forEach(memory.redactor::addCredential);
    this.isCredential =
        name ->
            flow.variables().contains(name)
                || Credentials.isCredentialName(name)
                || (snapshot.savedNames().contains(name) && globals.isCredential(name));
    for (Entry entry : tree.entries()) {
      written.put(entry.span().start(), entry);
      entry.definitions().forEach(it -> note(it.name(), new Setter(entry, it.value())));
      entry.captureNames().forEach(it -> note(it, new Setter(entry, null)));
    }
  }

  private void note(Name name, Setter setter) {
    setters.computeIfAbsent(name.text(), any -> new TreeMap<>()).put(name.span().start(), setter);
  }

  Map<String, String> secrets() {
    return bound.secrets();
  }

  /**
   * The binds that an entry of the file gets its values from, in name order.
   *
   * @param whole whether the entries above it are sent first
   */
  Collection<BoundEntries.Given> bindsOf(Entry entry, boolean whole) {
    Map<String, BoundEntries.Given> binds = new TreeMap<>(CodePoints.ORDER);
    for (String name : reads(entry)) {
      gather(name, entry.span().start(), whole, binds);
    }
    return binds.values();
  }

  /** Adds a variable's bind with those that it reads, and says whether it will have a value. */
  private boolean gather(
      String name, int offset, boolean whole, Map<String, BoundEntries.Given> binds) {
    if (kept(name, false).isPresent()
        || setterAbove(name, offset).filter(it -> whole || it.value != null).isPresent()) {
      return true;
    }
    if (!beingRead.add(name)) {
      return false;
    }
    try {
      Optional<BoundVariables.Found> found =
          bound.find(
              name,
              offset,
              other -> Optional.of("").filter(any -> gather(other, offset, whole, binds)));
      found.ifPresent(it -> binds.put(name, it.bind()));
      return found.isPresent() || outside(name).isPresent();
    } finally {
      beingRead.remove(name);
    }
  }

  /** The variables that an entry reads before it sets them, in order. */
  private static Set<String> reads(Entry entry) {
    Set<String> own = new HashSet<>();
    Set<String> reads = new LinkedHashSet<>();
    for (VariableAccess access : VariableAccess.in(entry)) {
      String name = access.name().text();
      if (access.kind().supplies()) {
        own.add(name);
      } else if (!own.contains(name)) {
        reads.add(name);
      }
    }
    return reads;
  }

  /**
   * Sets what an entry at an offset of the file reads.
   *
   * @param hidden the variables that the run itself sets
   */
  void supply(Entry entry, int offset, Set<String> hidden, World world) {
    world.watchCredentials(isCredential, memory.redactor::addCredential);
    Set<String> missing = new LinkedHashSet<>();
    // A credential is masked once its variable is set, even if its value has taken that one's
    // place.
    Set<String> names = reads(written.getOrDefault(offset, entry));
    names.addAll(reads(entry));
    for (String name : names) {
      if (!setInThisRun.contains(name) && !hidden.contains(name)) {
        valueOf(name, offset)
            .ifPresentOrElse(
                it -> world.put(name, it),
                () -> {
                  world.remove(name);
                  missing.add(name);
                });
      }
    }
    world.adviseWith(name -> Optional.of(advice(name, offset) + others(name, missing)));
  }

  private static String others(String name, Set<String> missing) {
    List<String> rest = missing.stream().filter(it -> !it.equals(name)).toList();
    return rest.isEmpty()
        ? ""
        : rest.stream().collect(Collectors.joining("`, `", "; the request also lacks `", "`"));
  }

  /** After a failed login, the token of an earlier one must not stand in. */
  void keep(Entry entry, EntryResult result, World world) {
    for (Operand.Definition option : entry.definitions()) {
      String name = option.name().text();
      setInThisRun.add(name);
      world.get(name).ifPresent(it -> memory.options.put(name, it));
    }
    if (result.last().isPresent()) {
      entry.captureNames().forEach(name -> memory.captures.remove(name.text()));
      for (Captured capture : result.last().get().captures()) {
        setInThisRun.add(capture.name());
        memory.captures.put(capture.name(), capture.value());
      }
    }
  }

  private Optional<Value> valueOf(String name, int offset) {
    if (!beingRead.add(name)) {
      return Optional.empty();
    }
    try {
      Function<String, Optional<String>> others =
          other -> valueOf(other, offset).flatMap(Value::rendered);
      Optional<Operand> option = setterAbove(name, offset).map(Setter::value);
      // An option that needs no variable counts as it now stands, whatever was sent before.
      return option
          .flatMap(it -> written(it, other -> Optional.empty()))
          .or(() -> kept(name, option.isPresent()))
          .or(() -> option.flatMap(it -> written(it, others)))
          .or(() -> bound.find(name, offset, others).map(it -> Value.of(it.text())))
          .or(() -> outside(name));
    } finally {
      beingRead.remove(name);
    }
  }

  /** An option holds only below itself, and a capture only while the file still has it. */
  private Optional<Value> kept(String name, boolean underOption) {
    return Optional.ofNullable((underOption ? memory.options : memory.captures).get(name))
        .filter(any -> setters.containsKey(name));
  }

  private Optional<Setter> setterAbove(String name, int offset) {
    return Optional.ofNullable(setters.get(name))
        .map(it -> it.lowerEntry(offset))
        .map(Map.Entry::getValue);
  }

  private Optional<Value> outside(String name) {
    return inEnvironment(name).or(() -> Optional.ofNullable(globals.get(name)));
  }

  private Optional<Value> inEnvironment(String name) {
    String secret = environment.get(HurlEnvironment.SECRET + name);
    if (secret != null) {
      memory.redactor.addSecret(secret);
      return Optional.of(Value.of(secret));
    }
    String key = HurlEnvironment.VARIABLE + name;
    Optional<String> text = Optional.ofNullable(environment.get(key));
    if (Credentials.isCredentialVariable(key)) {
      text.ifPresent(it -> memory.redactor.addVariable(key, it));
    }
    return text.map(
        it -> it.matches("(?s)\".*\"") ? Value.of(it.substring(1, it.length() - 1)) : typed(it));
  }

  private static Optional<Value> written(
      Operand value, Function<String, Optional<String>> variables) {
    return value instanceof HurlString string
        ? BoundVariables.filled(string, variables).map(Value::of)
        : Value.ofLiteral(value);
  }

  /** A number, boolean or null where that is sent as the same text: `007` and `1.50` stay text. */
  private static Value typed(String text) {
    Value value =
        switch (text) {
          case "null" -> new Value.Null();
          case "true", "false" -> Value.of(Boolean.parseBoolean(text));
          default ->
              text.matches("-?\\d{1,100}")
                  ? new Value.Int(new BigInteger(text))
                  : text.matches("-?\\d{1,100}\\.\\d+")
                      ? new Value.Real(Double.parseDouble(text))
                      : Value.of(text);
        };
    return value.rendered().equals(Optional.of(text)) ? value : Value.of(text);
  }

  private String advice(String name, int offset) {
    Source source = file.source();
    return setterAbove(name, offset)
        .map(
            it ->
                "; send the request on line %d first, which sets it"
                    .formatted(source.line(it.entry().span().start()) + 1))
        .orElse(
            "; give it a value in the setting `proef.hurlVariables`, or in the environment as "
                + HurlEnvironment.VARIABLE
                + name);
  }
}
