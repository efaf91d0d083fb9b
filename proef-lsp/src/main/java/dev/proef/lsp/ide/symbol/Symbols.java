package dev.proef.lsp.ide.symbol;

import dev.proef.core.analysis.Phase;
import dev.proef.core.analysis.Snapshot;
import dev.proef.core.config.ConfigVariable;
import dev.proef.core.feature.FeatureFile;
import dev.proef.core.pack.ActorParams;
import dev.proef.core.pack.Builtins;
import dev.proef.core.pack.Catalog;
import dev.proef.core.pack.Fragment;
import dev.proef.core.pack.FragmentFile;
import dev.proef.core.pack.Macro;
import dev.proef.core.pack.MacroBlock;
import dev.proef.core.pack.Pack;
import dev.proef.core.template.Namespace;
import dev.proef.core.text.FileId;
import dev.proef.core.text.MappedText;
import dev.proef.core.text.Span;
import dev.proef.lsp.ide.symbol.Occurrence.Role;
import dev.proef.lsp.ide.symbol.Symbol.Kind;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The symbols of one snapshot and their occurrences. It reads a file when first asked, and belongs
 * to one thread.
 */
public final class Symbols {
  private final Snapshot snapshot;
  private final Map<Phase, ActorParams> actorParams = new EnumMap<>(Phase.class);
  private final Map<FileId, BoundFeature> features = new HashMap<>();
  private final Map<FileId, List<Occurrence>> others = new HashMap<>();

  /** For each pack, the occurrences of its unplaced macros, which outlast an edit to another. */
  private final Map<FileId, IdentityHashMap<Macro, List<Occurrence>>> macros = new HashMap<>();

  /** For each pack, how many steps of features call each of its macros. */
  private final Map<FileId, Map<Symbol, Integer>> calls = new HashMap<>();

  private final Map<String, Flow> flows = new HashMap<>();

  /**
   * The features that were edited since a pack last was, whose sentences are likely to come again.
   */
  private final Set<FileId> edited = new HashSet<>();

  private final Map<Phase, Map<String, List<Owner>>> sentences = new EnumMap<>(Phase.class);

  /** The last text of each feature that was seen to have no brace. Later snapshots share it. */
  private final Map<FileId, String> braceless;

  private Symbols(Snapshot snapshot, Map<FileId, String> braceless) {
    this.braceless = braceless;
    this.snapshot = snapshot;
  }

  public static Symbols of(Snapshot snapshot) {
    return new Symbols(snapshot, new HashMap<>());
  }

  /** Those of another snapshot, which keep what was found in the files that the change spares. */
  @SuppressWarnings("ReferenceEquality")
  public Symbols next(Snapshot later) {
    if (later == snapshot) {
      return this;
    }
    // Snapshots share their vocabularies until a pack changes.
    boolean same = snapshot.vocabulary(Phase.MAIN) == later.vocabulary(Phase.MAIN);
    Symbols next = new Symbols(later, braceless);
    ExportChange change = new ExportChange(snapshot, later);
    Predicate<BoundFeature> outdated = change.outdated();
    features.forEach(
        (file, feature) -> {
          if (feature.isOf(later) && !outdated.test(feature)) {
            next.features.put(file, feature);
          } else if (same) {
            next.edited.add(file);
          }
        });
    if (same) {
      next.edited.addAll(edited);
      next.sentences.putAll(sentences);
    }
    if (next.features.size() == features.size() && features.size() == later.featureIds().size()) {
      next.calls.putAll(calls);
    }
    others.forEach(
        (file, found) -> {
          Pack pack = later.pack(file).orElse(null);
          if ((pack == null || change.spares(file))
              && later.source(file).equals(snapshot.source(file))) {
            next.others.put(file, found);
          }
        });
    macros.forEach(
        (file, known) ->
            later
                .pack(file)
                .filter(pack -> change.spares(file))
                .ifPresent(pack -> next.macros.put(file, keptIn(pack, known))));
    return next;
  }

  private IdentityHashMap<Macro, List<Occurrence>> keptIn(
      Pack pack, IdentityHashMap<Macro, List<Occurrence>> known) {
    if (snapshot.pack(pack.id()).equals(Optional.of(pack))) {
      return known;
    }
    IdentityHashMap<Macro, List<Occurrence>> kept = new IdentityHashMap<>(known.size());
    for (Macro macro : pack.unplacedMacros()) {
      kept.computeIfAbsent(macro, known::get);
    }
    return kept;
  }

  public Snapshot snapshot() {
    return snapshot;
  }

  /** Every occurrence in a file. */
  public List<Occurrence> in(FileId file) {
    return feature(file)
        .map(feature -> feature.occurrences(this))
        .orElseGet(() -> others.computeIfAbsent(file, this::read));
  }

  /** The occurrences on some lines of a file, and perhaps others. */
  public List<Occurrence> near(FileId file, Span lines) {
    return snapshot
        .feature(file)
        .map(tree -> bound(tree, lines).occurrences(this))
        .or(() -> snapshot.pack(file).map(pack -> inPack(pack, pack.blocksOn(lines))))
        .orElseGet(() -> in(file));
  }

  /** The occurrences in a file with a symbol's kind and name, whoever owns them. */
  public List<Occurrence> namesakes(FileId file, Symbol like) {
    return feature(file)
        .filter(any -> like.kind() == Kind.MACRO)
        .map(feature -> feature.sentences(like.name()))
        .orElseGet(
            () ->
                in(file).stream()
                    .filter(it -> it.kind() == like.kind() && it.name().equals(like.name()))
                    .toList());
  }

  /**
   * What stands at a cursor: the occurrences of the narrowest place that it touches. A step's
   * keyword counts as its sentence, and all of <code>${url:base}</code> as {@code base}.
   */
  public List<Occurrence> at(FileId file, int offset) {
    List<Occurrence> all =
        snapshot.source(file).map(it -> near(file, it.lineAt(offset))).orElse(List.of());
    Optional<Span> narrowest =
        all.stream()
            .map(Occurrence::span)
            .filter(span -> span.touches(offset))
            .min(Comparator.comparingInt(Span::length));
    Optional<Span> place =
        snapshot
            .source(file)
            .flatMap(source -> SymbolMargins.nameAround(source, offset, all))
            .filter(name -> narrowest.isEmpty() || name.length() < narrowest.get().length())
            .or(() -> narrowest)
            .or(() -> SymbolMargins.sentenceAfter(snapshot, file, offset));
    return all.stream().filter(it -> place.equals(Optional.of(it.span()))).toList();
  }

  /** Where an occurrence is declared. For a Hurl variable that is read, whatever supplies it. */
  public List<Occurrence> declarations(Occurrence occurrence) {
    if (occurrence.kind() != Kind.VARIABLE) {
      return of(occurrence.symbol(), false).stream().filter(it -> it.role().declares()).toList();
    }
    if (occurrence.role().declares()) {
      return List.of(occurrence);
    }
    return Occurrence.onePerPlace(flow(occurrence.name()).suppliers(occurrence));
  }

  /** The placeholders that a bind key fills. */
  public List<Occurrence> readers(Occurrence bindKey) {
    Flow flow = flow(bindKey.name());
    Set<Occurrence> inScope = flow.readers(bindKey);
    return Occurrence.onePerPlace(
        inScope.isEmpty()
            ? flow.occurrences().stream()
                .filter(read -> read.role() == Role.USE && flow.suppliers(read).contains(bindKey))
                .toList()
            : inScope);
  }

  /**
   * Every place that spells the name of an occurrence and must change with it, in order. Besides
   * those of its symbol, that is what stands at the same places, and what supplies or reads a
   * variable.
   */
  public List<Occurrence> family(Occurrence occurrence) {
    return tied(
        occurrence,
        occurrence.kind().flows()
            ? flow(occurrence.name()).occurrences()
            : named(occurrence.symbol(), occurrence.kind() != Kind.MACRO));
  }

  /** The part of its {@link #family} that lies in an occurrence's own file. */
  public List<Occurrence> familyNear(Occurrence occurrence) {
    if (occurrence.kind().flows()) {
      return family(occurrence).stream().filter(it -> it.file().equals(occurrence.file())).toList();
    }
    return tied(occurrence, namesakes(occurrence.file(), occurrence.symbol()));
  }

  private List<Occurrence> tied(Occurrence occurrence, List<Occurrence> namesakes) {
    List<Occurrence> candidates = namesakes.stream().filter(it -> it.role().spellsName()).toList();
    DisjointSets ties = new DisjointSets();
    for (Occurrence candidate : candidates) {
      ties.join(candidate.symbol(), candidate.location());
      if (candidate.kind() == Kind.VARIABLE) {
        Collection<Occurrence> partners =
            candidate.role().declares()
                ? flow(candidate.name()).readers(candidate)
                : flow(candidate.name()).suppliers(candidate);
        partners.forEach(partner -> ties.join(candidate.location(), partner.location()));
      }
    }
    return candidates.stream()
        .filter(it -> ties.joined(it.symbol(), occurrence.symbol()))
        .sorted(Occurrence.ORDER)
        .toList();
  }

  /** The occurrences of one symbol, in order. */
  public List<Occurrence> of(Symbol symbol) {
    return of(symbol, true);
  }

  /** How often each macro and fragment of a file is used, by steps of features and of macros. */
  public Map<Symbol, Integer> uses(FileId file) {
    Optional<Pack> pack = snapshot.pack(file);
    Map<Symbol, Integer> counts =
        new HashMap<>(pack.isPresent() ? calls.computeIfAbsent(file, this::countCalls) : Map.of());
    for (FileId user : snapshot.usersOf(file)) {
      for (Occurrence it : in(user)) {
        Owner owner = it.symbol().owner();
        boolean target = it.kind() == Kind.MACRO || it.kind() == Kind.FRAGMENT;
        if (target && it.role() == Role.USE && owner != null && owner.file().equals(file)) {
          counts.merge(it.symbol(), 1, Integer::sum);
        }
      }
    }
    return counts;
  }

  private Map<Symbol, Integer> countCalls(FileId pack) {
    Map<Symbol, Integer> counts = new HashMap<>();
    for (BoundFeature feature : features()) {
      feature
          .uses()
          .forEach(
              (macro, count) -> {
                if (macro.file().equals(pack)) {
                  counts.merge(new Symbol(Kind.MACRO, macro.part(), macro), count, Integer::sum);
                }
              });
    }
    return counts;
  }

  public Optional<Macro> macro(Owner owner) {
    return snapshot
        .catalogOf(owner.file())
        .macro(owner.part())
        .filter(macro -> macro.file().equals(owner.file()))
        .or(
            () ->
                snapshot.macros(owner.file()).stream()
                    .filter(macro -> macro.name().text().equals(owner.part()))
                    .findFirst());
  }

  Set<String> actorParams(Owner macro) {
    Set<String> found = Set.of();
    for (Phase phase : Phase.values()) {
      Catalog catalog = snapshot.catalog(phase);
      Macro declared = catalog.unplacedMacro(macro.part()).orElse(null);
      if (declared != null && found.isEmpty() && declared.file().equals(macro.file())) {
        found = actorParams.computeIfAbsent(phase, it -> new ActorParams(catalog)).of(declared);
      }
    }
    return found;
  }

  public Optional<BoundFeature> feature(FileId file) {
    return snapshot
        .feature(file)
        .map(tree -> features.computeIfAbsent(file, it -> bound(tree, tree.source().span())));
  }

  private BoundFeature bound(FeatureFile tree, Span part) {
    Map<String, List<Owner>> known =
        edited.contains(tree.id())
            ? sentences.computeIfAbsent(snapshot.phaseOf(tree.id()), phase -> new HashMap<>())
            : new HashMap<>();
    return new BoundFeature(snapshot, tree, part, known);
  }

  /** Every feature, in the snapshot's order. */
  public List<BoundFeature> features() {
    return snapshot.featureIds().stream().flatMap(file -> feature(file).stream()).toList();
  }

  private List<Occurrence> of(Symbol symbol, boolean everywhere) {
    Owner owner = symbol.owner();
    List<Occurrence> candidates =
        owner != null && !everywhere ? in(owner.file()) : named(symbol, everywhere);
    return candidates.stream()
        .filter(it -> it.symbol().equals(symbol))
        .sorted(Occurrence.ORDER)
        .toList();
  }

  private List<Occurrence> sharingVariableName(String name) {
    Symbol variable = new Symbol(Kind.VARIABLE, name, null);
    List<FileId> files = filesThatMayHold(variable, true);
    List<Occurrence> found = new ArrayList<>();
    for (Symbol like : List.of(new Symbol(Kind.GLOBAL, name, null), variable)) {
      files.forEach(file -> found.addAll(namesakes(file, like)));
    }
    return found;
  }

  /** The occurrences with a symbol's kind and name, whoever owns them. */
  private List<Occurrence> named(Symbol like, boolean inFeatures) {
    List<Occurrence> found = new ArrayList<>();
    filesThatMayHold(like, inFeatures).forEach(file -> found.addAll(namesakes(file, like)));
    return found;
  }

  private List<FileId> filesThatMayHold(Symbol like, boolean inFeatures) {
    List<FileId> files = new ArrayList<>();
    if (like.kind() == Kind.COLUMN) {
      files.add(Objects.requireNonNull(like.owner()).file());
    } else {
      files.add(Builtins.ID);
      snapshot
          .inputs()
          .texts()
          .forEach(
              (file, text) -> {
                if (snapshot.featureIds().contains(file)
                    ? inFeatures && mayHold(file, text, like)
                    : text.contains(like.name())) {
                  files.add(file);
                }
              });
    }
    Collections.sort(files);
    return files;
  }

  private boolean mayHold(FileId feature, String text, Symbol like) {
    return switch (like.kind()) {
      // Counting the uses in a feature that is being typed in costs more than searching it.
      case MACRO ->
          edited.contains(feature)
              || feature(feature).orElseThrow().uses().containsKey(like.owner());
      case FRAGMENT -> false;
      case PARAM, ACTOR -> text.contains(like.name());
      default -> hasBrace(feature, text) && text.contains(like.name());
    };
  }

  @SuppressWarnings("ReferenceEquality")
  private boolean hasBrace(FileId feature, String text) {
    if (braceless.get(feature) != text && text.indexOf('{') < 0) {
      braceless.put(feature, text);
    }
    return braceless.get(feature) != text;
  }

  private Flow flow(String variable) {
    return flows.computeIfAbsent(variable, name -> new Flow(this, name, sharingVariableName(name)));
  }

  private List<Occurrence> read(FileId file) {
    if (file.equals(snapshot.inputs().layout().config())) {
      return inConfig(file);
    }
    return snapshot
        .pack(file)
        .map(pack -> inPack(pack, pack.blocks()))
        .or(() -> snapshot.fragmentFile(file).map(Symbols::inFragments))
        .orElse(List.of());
  }

  private List<Occurrence> inPack(Pack pack, List<MacroBlock> blocks) {
    return PackNames.of(
        snapshot, pack, blocks, macros.computeIfAbsent(pack.id(), file -> new IdentityHashMap<>()));
  }

  private List<Occurrence> inConfig(FileId file) {
    List<Occurrence> found = new ArrayList<>();
    for (ConfigVariable variable : snapshot.config().variables()) {
      Kind kind = Namespace.named(variable.table()).flatMap(Kind::of).orElseThrow();
      found.add(
          new Occurrence(
              new Symbol(kind, variable.name(), null), variable.key(), Role.DECLARATION));
    }
    for (List<ConfigVariable> table :
        List.of(snapshot.config().variables(), snapshot.config().headers())) {
      for (ConfigVariable row : table) {
        found.addAll(NameScanner.references(row.value(), List.of()));
        found.addAll(NameScanner.reads(row.value(), Owner.of(file)));
      }
    }
    return found;
  }

  /** To stock hurl a name is one variable throughout a file, unannotated entries included. */
  private static List<Occurrence> inFragments(FragmentFile file) {
    List<Occurrence> found = new ArrayList<>();
    for (Fragment fragment : file.fragments()) {
      found.add(new Occurrence(Symbol.of(fragment), fragment.location(), Role.DECLARATION));
    }
    MappedText whole = file.source().whole();
    found.addAll(NameScanner.inHurl(whole, file.tree(), Owner.of(file.id())));
    return found;
  }
}
