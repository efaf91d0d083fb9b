package dev.proef.core.bind;

import dev.proef.core.pack.Builtins;
import dev.proef.core.pack.Catalog;
import dev.proef.core.pack.Macro;
import dev.proef.core.pack.Pack;
import dev.proef.core.pattern.SentencePattern;
import dev.proef.core.reuse.Lazy;
import dev.proef.core.text.MappedText;
import dev.proef.core.text.Span;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The sentences that one suite's features may say. */
public final class Vocabulary {
  private final Catalog catalog;
  private final PatternIndex index;

  /** One for each pack of the catalog. */
  private final List<Lazy<SimilarPatterns>> lookalikes;

  private final Suggestions suggestions;
  private final @Nullable Vocabulary fallback;

  private Vocabulary(
      Catalog catalog,
      PatternIndex index,
      List<Lazy<SimilarPatterns>> lookalikes,
      Suggestions suggestions,
      @Nullable Vocabulary fallback) {
    this.suggestions = suggestions;
    this.lookalikes = lookalikes;
    this.catalog = catalog;
    this.index = index;
    this.fallback = fallback;
  }

  /**
   * Indexes a catalog.
   *
   * @param fallback asked about the sentences that match nothing here
   */
  public static Vocabulary of(Catalog catalog, @Nullable Vocabulary fallback) {
    List<PatternIndex.Filed> all =
        catalog.unplacedMacros().stream().flatMap(macro -> filed(macro).stream()).toList();
    return new Vocabulary(
        catalog,
        PatternIndex.EMPTY.with(List.of(), all),
        catalog.packs().stream().map(Vocabulary::lookalikes).toList(),
        new Suggestions(),
        fallback);
  }

  /** The vocabulary of a catalog that differs from this one's in at most the named macros. */
  public Vocabulary updated(Catalog next, Set<String> changed, @Nullable Vocabulary nextFallback) {
    List<PatternIndex.Filed> removed = new ArrayList<>();
    List<PatternIndex.Filed> added = new ArrayList<>();
    Set<String> reworded = new HashSet<>();
    for (String name : changed) {
      Optional<PatternIndex.Filed> before = catalog.unplacedMacro(name).flatMap(Vocabulary::filed);
      Optional<PatternIndex.Filed> after = next.unplacedMacro(name).flatMap(Vocabulary::filed);
      if (!before.equals(after)) {
        reworded.add(name);
        before.ifPresent(removed::add);
        after.ifPresent(added::add);
      }
    }
    List<Pack> old = catalog.packs();
    List<Lazy<SimilarPatterns>> similar = new ArrayList<>(old.size());
    for (Pack pack : next.packs()) {
      int at = similar.size();
      similar.add(
          at < old.size() && old.get(at).equals(pack) ? lookalikes.get(at) : lookalikes(pack));
    }
    return new Vocabulary(
        next, index.with(removed, added), similar, suggestions.after(reworded), nextFallback);
  }

  private static Lazy<SimilarPatterns> lookalikes(Pack pack) {
    return new Lazy<>(() -> new SimilarPatterns(pack.unplacedMacros()));
  }

  /** Tests whether any of some patterns matches a sentence. */
  public static Predicate<String> anyOf(Collection<SentencePattern> patterns) {
    if (patterns.size() == 1) {
      return patterns.iterator().next()::matches;
    }
    PatternIndex index =
        PatternIndex.EMPTY.with(
            List.of(),
            patterns.stream().map(pattern -> new PatternIndex.Filed("", pattern)).toList());
    return sentence -> !index.matching(sentence).isEmpty();
  }

  public Catalog catalog() {
    return catalog;
  }

  /** The catalogs in which an actor is looked up, in that order. */
  public List<Catalog> catalogs() {
    return fallback == null ? List.of(catalog) : List.of(catalog, fallback.catalog);
  }

  /** Every macro with a valid pattern, those of the fallback last. */
  public Stream<Macro> macros() {
    return withFallback(
        vocabulary ->
            vocabulary.catalog.macros().stream().filter(macro -> macro.pattern().isPresent()));
  }

  /** Of those, the one that a sentence is the fewest slips away from, and perhaps some more. */
  public List<Macro> near(String sentence) {
    return fallback == null
        ? suggestions.nearest(sentence, catalog, () -> lookalikesOf(sentence))
        : withFallback(it -> it.lookalikesOf(sentence).stream()).toList();
  }

  private List<Macro> lookalikesOf(String sentence) {
    LetterPairs print = LetterPairs.of(sentence);
    List<Pack> packs = catalog.packs();
    List<Macro> near = new ArrayList<>();
    for (int i = 0; i < packs.size(); i++) {
      Pack pack = packs.get(i);
      lookalikes
          .get(i)
          .get()
          .near(
              print,
              name ->
                  catalog
                      .macro(name)
                      .filter(it -> it.file().equals(pack.id()) && it.pattern().isPresent())
                      .ifPresent(near::add));
    }
    return near;
  }

  private Stream<Macro> withFallback(Function<Vocabulary, Stream<Macro>> own) {
    return fallback == null
        ? own.apply(this)
        : Stream.concat(
            own.apply(this),
            own.apply(fallback).filter(macro -> catalog.pack(macro.file()).isEmpty()));
  }

  /** Whether a mistake in a pack may hide a pattern, so that an unbound sentence proves nothing. */
  public boolean incomplete() {
    return catalog.incomplete() || (fallback != null && fallback.incomplete());
  }

  public Binding bind(MappedText sentence) {
    List<Macro> matches = new ArrayList<>();
    for (String name : index.matching(sentence.text())) {
      matches.add(catalog.macro(name).orElseThrow());
    }
    // A suite's own macro wins, so that a new built-in sentence makes no suite ambiguous.
    if (!matches.isEmpty() && matches.stream().allMatch(Builtins::givesWay)) {
      Binding shared = fallback == null ? new Binding.Unbound() : fallback.bind(sentence);
      if (!shared.macros().stream().allMatch(Builtins::has)) {
        return shared;
      }
    } else {
      matches.removeIf(Builtins::givesWay);
    }
    if (matches.isEmpty()) {
      return fallback == null ? new Binding.Unbound() : fallback.bind(sentence);
    }
    if (matches.size() > 1) {
      return new Binding.Ambiguous(matches);
    }
    SentencePattern pattern = matches.get(0).pattern().orElseThrow();
    List<Span> values = pattern.match(sentence.text()).orElseThrow();
    List<Binding.Argument> captures = new ArrayList<>();
    for (int i = 0; i < values.size(); i++) {
      captures.add(new Binding.Argument(pattern.captures().get(i), sentence.slice(values.get(i))));
    }
    return new Binding.Bound(matches.get(0), catalog, captures);
  }

  private static Optional<PatternIndex.Filed> filed(Macro macro) {
    return macro.pattern().map(pattern -> new PatternIndex.Filed(macro.name().text(), pattern));
  }
}
