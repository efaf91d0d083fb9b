package dev.proef.core.pack;

import dev.proef.core.diag.Code;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.gen.ApiGenerators;
import dev.proef.core.gen.Declaration;
import dev.proef.core.gen.Generators;
import dev.proef.core.reuse.Lazy;
import dev.proef.core.template.SharedTemplates;
import dev.proef.core.text.FileId;
import dev.proef.core.text.Location;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One suite's macros by name, over the project's fragments. Of two with one name, the first counts.
 */
public final class Catalog {
  private final MacroIndex index;
  private final Fragments fragments;
  private final boolean filesMissing;
  private final Generators generators;

  // Memos of pure functions, shared by the workers of a run.
  private final Lazy<Cast> cast = new Lazy<>(() -> new Cast(this));
  private final Lazy<List<Macro>> macros;
  private final UseGraph uses = new UseGraph(this);
  private final SharedTrees trees;
  private final SharedTemplates templates = new SharedTemplates();
  private final NameSuggestions suggestions;
  private final Map<String, Optional<List<Diagnostic>>> obstacles = new ConcurrentHashMap<>();
  private final Map<FileId, List<Diagnostic>> packProblems = new ConcurrentHashMap<>();

  /**
   * Indexes the built-in pack, then packs given in discovery order.
   *
   * @param filesMissing whether some pack could not be read
   * @param grammars the text of a file that a generator names
   */
  public Catalog(
      List<Pack> suitePacks,
      Fragments fragments,
      boolean filesMissing,
      Function<FileId, @Nullable String> grammars,
      ApiGenerators api) {
    this(
        MacroIndex.of(withBuiltins(suitePacks)),
        fragments,
        filesMissing,
        grammars,
        api,
        new SharedTrees());
  }

  private Catalog(
      MacroIndex index,
      Fragments fragments,
      boolean filesMissing,
      Function<FileId, @Nullable String> grammars,
      ApiGenerators api,
      SharedTrees trees) {
    this.trees = trees;
    this.index = index;
    this.suggestions = new NameSuggestions(this, index);
    this.macros = new Lazy<>(() -> index.blocks().map(MacroBlock::macro).toList());
    this.fragments = fragments;
    this.filesMissing = filesMissing;
    List<Declaration> declared = new ArrayList<>();
    for (Pack pack : index.packs().values()) {
      if (!pack.generators().isEmpty()) {
        declared.addAll(pack.generators());
      }
    }
    this.generators = new Generators(declared, incomplete(), grammars, api);
  }

  private static Map<FileId, Pack> withBuiltins(List<Pack> suitePacks) {
    Map<FileId, Pack> packs = new LinkedHashMap<>(Map.of(Builtins.ID, Builtins.PACK));
    suitePacks.forEach(pack -> packs.put(pack.id(), pack));
    return packs;
  }

  /** The catalog of the same files after some packs, its own or not, were edited. */
  public Catalog with(
      Map<FileId, Pack> edited, Fragments next, Function<FileId, @Nullable String> grammars) {
    return new Catalog(
        index.with(edited), next, filesMissing, grammars, generators.api(), trees.handedOn());
  }

  public Cast cast() {
    return cast.get();
  }

  public Generators generators() {
    return generators;
  }

  /** In load order. */
  public List<Pack> packs() {
    return index.packs().values();
  }

  public Optional<Pack> pack(FileId file) {
    return Optional.ofNullable(index.packs().get(file));
  }

  public Pack packOf(Macro macro) {
    return Objects.requireNonNull(index.packs().get(macro.file()));
  }

  /** In load order. */
  public List<Macro> macros() {
    return macros.get();
  }

  /** The same, as {@link Pack#unplacedMacros} gives them. */
  public List<Macro> unplacedMacros() {
    return index.blocks().map(MacroBlock::unplaced).toList();
  }

  /** The order of {@link #macros}. */
  public Comparator<Macro> loadOrder() {
    return Comparator.<Macro>comparingInt(it -> index.packs().position(it.file()))
        .thenComparingInt(it -> it.span().start());
  }

  public Optional<Macro> macro(String name) {
    MacroBlock block = index.block(name);
    return block == null ? Optional.empty() : Optional.of(block.macro());
  }

  /** The same, as {@link Pack#unplacedMacros} gives it. */
  public Optional<Macro> unplacedMacro(String name) {
    return Optional.ofNullable(index.block(name)).map(MacroBlock::unplaced);
  }

  /** Whether every {@code use} and {@code ref} of a macro names something. */
  public boolean resolves(Macro macro) {
    return macro.allSteps().stream().noneMatch(this::isUnknown);
  }

  boolean isUnknown(MacroStep step) {
    return step.body() instanceof MacroStep.Use use
        ? unplacedMacro(use.target().name()).filter(it -> use.target().accepts(it.file())).isEmpty()
        : step.body() instanceof MacroStep.Ref ref && fragments.find(ref.target()).isEmpty();
  }

  public Optional<Macro> find(Target target) {
    return macro(target.name()).filter(macro -> target.accepts(macro.file()));
  }

  public SharedTrees trees() {
    return trees;
  }

  public SharedTemplates templates() {
    return templates;
  }

  NameSuggestions suggestions() {
    return suggestions;
  }

  public Fragments fragments() {
    return fragments;
  }

  /** Whether a mistake may have hidden a macro or a pattern from us. */
  public boolean incomplete() {
    return filesMissing || !index.hiding().isEmpty();
  }

  /** The mistakes of the packs that make it {@link #incomplete()}. */
  public List<Diagnostic> hidingProblems() {
    return index.hiding().stream()
        .flatMap(file -> problems(pack(file).orElseThrow()).stream())
        .toList();
  }

  /** These names, and those of every macro that reaches one of them through {@code use}. */
  public Set<String> withUsers(Set<String> names) {
    return index.withUsers(names);
  }

  /** Whether a macro leads to a circle, or past a limit. */
  public boolean runsAway(String name) {
    return unplacedMacro(name)
        .filter(it -> !it.bodies(MacroStep.Use.class).isEmpty())
        .flatMap(uses::obstacle)
        .isPresent();
  }

  /** Whether a pack's own {@code bind} can be used by its macros. */
  public boolean isBindSound(Pack pack) {
    return packProblems(pack).isEmpty();
  }

  /** Every mistake in one of this catalog's packs. */
  public List<Diagnostic> problems(Pack pack) {
    List<Diagnostic> found = problemsOutsideMacros(pack);
    pack.macros().forEach(macro -> found.addAll(problemsInPack(macro)));
    return found;
  }

  /** Those that belong to no macro. */
  public List<Diagnostic> problemsOutsideMacros(Pack pack) {
    List<Diagnostic> found = new ArrayList<>(packProblems(pack));
    found.addAll(generators.problems(pack.id()));
    for (Actor actor : pack.actors()) {
      cast().problems(actor).stream().filter(it -> !found.contains(it)).forEach(found::add);
    }
    return found;
  }

  /** The mistakes that its pack shows for a macro. */
  public List<Diagnostic> problemsInPack(Macro macro) {
    Location first = macro(macro.name().text()).orElse(macro).location();
    List<Diagnostic> found = problems(macro);
    if (first.equals(macro.location())) {
      uses.problem(macro).ifPresent(found::add);
    } else {
      found.add(
          Code.DUPLICATE_MACRO
              .at(
                  macro.location(),
                  "a macro named `" + macro.name().text() + "` exists already, in " + first.file())
              .withRelated(first, "the first one")
              .withHelp("rename one of the two: names are unique across a suite's packs"));
    }
    return found;
  }

  /**
   * Why a macro cannot be expanded: the errors in it, or in what it reaches. Absent when it can.
   * The list is empty when the cause is a name that some broken file may hide.
   */
  public Optional<List<Diagnostic>> obstacles(Macro macro) {
    Optional<List<Diagnostic>> known = obstacles.get(macro.name().text());
    if (known == null) {
      known = findObstacles(macro);
      obstacles.put(macro.name().text(), known);
    }
    return known;
  }

  private Optional<List<Diagnostic>> findObstacles(Macro macro) {
    Optional<Diagnostic> runaway = uses.obstacle(macro);
    if (runaway.isPresent()) {
      return Optional.of(List.of(runaway.get()));
    }
    Set<Diagnostic> found = new LinkedHashSet<>(problems(macro));
    boolean unresolved = false;
    for (MacroStep step : macro.allSteps()) {
      if (step.body() instanceof MacroStep.Use use) {
        Optional<List<Diagnostic>> inner =
            find(use.target()).map(this::obstacles).orElse(Optional.of(List.of()));
        inner.ifPresent(found::addAll);
        unresolved |= inner.isPresent();
      } else if (step.body() instanceof MacroStep.Ref ref) {
        Optional<Fragment> fragment = fragments.find(ref.target());
        fragment.ifPresent(target -> found.addAll(target.problems()));
        found.addAll(packProblems(packOf(macro)));
        unresolved |= fragment.isEmpty();
      }
    }
    found.removeIf(problem -> !problem.isError());
    return found.isEmpty() && !unresolved ? Optional.empty() : Optional.of(List.copyOf(found));
  }

  private List<Diagnostic> problems(Macro macro) {
    List<Diagnostic> found = new ArrayList<>(macro.problems());
    if (!macro.malformed()) {
      new PackLinks(this, found).checkMacro(macro);
    }
    return found;
  }

  private List<Diagnostic> packProblems(Pack pack) {
    return packProblems.computeIfAbsent(
        pack.id(),
        id -> {
          List<Diagnostic> found = new ArrayList<>(pack.problems());
          if (found.isEmpty()) {
            new PackLinks(this, found).checkPack(pack);
          }
          return found;
        });
  }
}
