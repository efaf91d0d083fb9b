package dev.proef.core.gen;

import dev.proef.core.diag.Code;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.reuse.Reachable;
import dev.proef.core.text.FileId;
import dev.proef.core.text.Location;
import dev.proef.core.yaml.Node;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One suite's generators by name, each compiled once. Of two with one name, the first counts. */
public final class Generators {
  /** Stands for the generators among the names that a check depends on. */
  public static final String KEY = "${gen}";

  /** Each suggestion compares a name with all others. */
  private static final int MAX_SUGGESTIONS = 100;

  private final List<Declaration> all;
  private final boolean incomplete;
  private final Function<FileId, @Nullable String> files;
  private final ApiGenerators api;
  private final Map<String, Declaration> declarations = new LinkedHashMap<>();
  private final Map<String, List<Declaration.Use>> uses = new HashMap<>();
  private final Map<String, Generator> compiled = new HashMap<>();
  private final Map<String, List<Diagnostic>> mistakes = new HashMap<>();
  private final Map<FileId, Optional<String>> grammars = new HashMap<>();

  /**
   * @param incomplete whether a mistake may have hidden a declaration from us
   * @param files the text of a project's file, or null
   */
  public Generators(
      List<Declaration> all,
      boolean incomplete,
      Function<FileId, @Nullable String> files,
      ApiGenerators api) {
    this.api = api;
    this.all = all;
    this.incomplete = incomplete;
    this.files = files;
    all.forEach(declaration -> declarations.putIfAbsent(declaration.name().text(), declaration));
    declarations.forEach((name, declaration) -> uses.put(name, declaration.uses()));
    Map<String, List<String>> endless = new HashMap<>();
    uses.forEach(
        (name, used) ->
            endless.put(
                name,
                used.stream()
                    .filter(use -> !use.budgeted())
                    .map(use -> use.name().text())
                    .toList()));
    NameCycles cycles = new NameCycles(endless);
    Set<String> unknown = new HashSet<>();
    declarations.forEach(
        (name, declaration) -> mistakes.put(name, compile(declaration, cycles, unknown)));
  }

  /** Whether a generator may name this file. */
  public static boolean isGrammar(FileId file) {
    return file.path().endsWith(".lark");
  }

  public ApiGenerators api() {
    return api;
  }

  /** In load order. */
  public Collection<String> names() {
    return Collections.unmodifiableSet(declarations.keySet());
  }

  public Optional<Declaration> declaration(String name) {
    return Optional.ofNullable(declarations.get(name));
  }

  /** The mistakes in the generators of one pack. */
  public List<Diagnostic> problems(FileId pack) {
    List<Diagnostic> found = new ArrayList<>();
    for (Declaration declaration : all) {
      String name = declaration.name().text();
      Location first = declaration(name).orElseThrow().location();
      if (!declaration.source().id().equals(pack)) {
        continue;
      }
      if (first.equals(declaration.location())) {
        found.addAll(mistakes.getOrDefault(name, List.of()));
      } else {
        found.add(
            Code.DUPLICATE_GENERATOR
                .at(
                    declaration.location(),
                    "a generator named `" + name + "` exists already, in " + first.file())
                .withRelated(first, "the first one"));
      }
    }
    return found;
  }

  /**
   * Why a generator cannot be drawn from: the errors in it, or in what it names. Absent when it
   * can. The list is empty when the cause is a name that nothing declares.
   */
  public Optional<List<Diagnostic>> obstacles(String name) {
    Set<Diagnostic> found = new LinkedHashSet<>();
    boolean sound = true;
    for (String reached : Reachable.from(List.of(name), this::namedBy)) {
      declaration(reached).ifPresent(declaration -> found.addAll(declaration.obstacles()));
      found.addAll(mistakes.getOrDefault(reached, List.of()));
      sound &= compiled.containsKey(reached);
    }
    return sound ? Optional.empty() : Optional.of(List.copyOf(found));
  }

  /**
   * A value of a generator without {@link #obstacles}.
   *
   * @throws Rejection when the choices give none
   */
  public Datum draw(String name, Choices choices) {
    return choices.attempt(name, () -> named(name).draw(choices));
  }

  /** Up to {@code count} different values, always the same ones; none if it has obstacles. */
  public List<Datum> samples(String name, int count) {
    Set<Datum> samples = new LinkedHashSet<>();
    int tries = obstacles(name).isEmpty() ? 10 * count : 0;
    for (int number = 0; number < tries && samples.size() < count; number++) {
      try {
        samples.add(draw(name, Choices.ofCase(name, number)));
      } catch (Rejection rejection) {
        tries = rejection.isInevitable() ? 0 : tries;
      }
    }
    return List.copyOf(samples);
  }

  /** Whether both give the same values and have the same mistakes, wherever those stand. */
  public boolean meansTheSameAs(Generators other) {
    return grammars.equals(other.grammars) && meaning().equals(other.meaning());
  }

  private List<Object> meaning() {
    List<Object> meaning = new ArrayList<>();
    for (Declaration declaration : all) {
      meaning.add(
          List.of(
              declaration.source().id(),
              declaration.name().text(),
              written(declaration.pair().value()),
              declaration.obstacles().isEmpty(),
              incomplete));
    }
    return meaning;
  }

  private static Object written(Node node) {
    if (node instanceof Node.Mapping mapping) {
      return mapping.pairs().stream()
          .map(pair -> Map.entry(pair.key().text(), written(pair.value())))
          .toList();
    }
    return node instanceof Node.Scalar scalar
        ? scalar.style() + scalar.text()
        : ((Node.Sequence) node).items().stream().map(Generators::written).toList();
  }

  Generator named(String name) {
    return Objects.requireNonNull(compiled.get(name));
  }

  @Nullable String grammar(FileId file) {
    return grammars
        .computeIfAbsent(file, id -> Optional.ofNullable(isGrammar(id) ? files.apply(id) : null))
        .orElse(null);
  }

  /**
   * @param unknown the names so far that nothing declares
   */
  private List<Diagnostic> compile(
      Declaration declaration, NameCycles cycles, Set<String> unknown) {
    if (!declaration.obstacles().isEmpty()) {
      return List.of();
    }
    String name = declaration.name().text();
    List<Diagnostic> found = new ArrayList<>();
    for (Declaration.Use use : uses.getOrDefault(name, List.of())) {
      String used = use.name().text();
      Location at = declaration.source().at(use.name().span());
      if (!declarations.containsKey(used) && !incomplete) {
        unknown.add(used);
        found.add(unknown(used, at, unknown.size() <= MAX_SUGGESTIONS ? names() : List.of()));
      } else if (!use.budgeted() && cycles.join(used, name)) {
        found.add(
            Code.GENERATOR_CYCLE
                .at(at, "`" + used + "` leads back to `" + name + "`, so a value would never end")
                .withHelp("make it a `recursive`, and name it under `extend`"));
      }
    }
    try {
      if (found.isEmpty()) {
        compiled.put(
            name,
            new GeneratorReader(declaration.source(), this, found::add).read(declaration.pair()));
      }
    } catch (InvalidGenerator mistake) {
      found.add(mistake.problem());
    }
    return found;
  }

  private static Diagnostic unknown(String name, Location at, Collection<String> known) {
    Diagnostic problem = Code.UNKNOWN_GENERATOR.at(at, "no generator is named `" + name + "`");
    return GeneratorKind.named(name).isPresent()
        ? problem.withHelp("a kind is written `{ " + name + ": {} }`")
        : problem.suggesting(name, known);
  }

  /** The generators that one names. */
  private List<String> namedBy(String name) {
    return uses.getOrDefault(name, List.of()).stream().map(use -> use.name().text()).toList();
  }
}
