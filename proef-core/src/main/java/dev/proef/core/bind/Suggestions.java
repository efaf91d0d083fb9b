package dev.proef.core.bind;

import dev.proef.core.pack.Catalog;
import dev.proef.core.pack.Macro;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Remembers the macros that unbound sentences are nearest to. After a keystroke in a pattern, each
 * sentence is then compared with that pattern, and not with all of them again.
 */
final class Suggestions {
  private static final int MOST_SENTENCES = 20_000;

  /** Changes after which all is forgotten, so that no search walks back far. */
  private static final int MOST_CHANGES = 256;

  /** Where more macros than this are near a sentence, only the nearest are remembered. */
  private static final int MOST_NEAR = 8;

  /**
   * The nearest macros' names, as they were at some version.
   *
   * @param all whether they are all that are near at all
   */
  private record Found(Suggestions version, List<String> nearest, boolean all) {}

  /** Shared by all versions that descend from one. */
  private final Map<String, Found> found;

  private final @Nullable Suggestions before;
  private final Set<String> changed;
  private final int changes;

  Suggestions() {
    this(new ConcurrentHashMap<>(), null, Set.of(), 0);
  }

  private Suggestions(
      Map<String, Found> found, @Nullable Suggestions before, Set<String> changed, int changes) {
    this.found = found;
    this.before = before;
    this.changed = changed;
    this.changes = changes;
  }

  /** The version in which these macros have another pattern, or none. */
  Suggestions after(Set<String> macros) {
    int total = changes + macros.size();
    if (total > MOST_CHANGES || found.size() >= MOST_SENTENCES) {
      return new Suggestions();
    }
    return macros.isEmpty() ? this : new Suggestions(found, this, Set.copyOf(macros), total);
  }

  /**
   * The nearest macro, if any is near.
   *
   * @param search gives every macro that may be near
   */
  List<Macro> nearest(String sentence, Catalog catalog, Supplier<List<Macro>> search) {
    Found known = found.get(sentence);
    Set<String> rivals = rivals(known);
    List<Macro> candidates =
        rivals == null
            ? search.get()
            : rivals.stream()
                .flatMap(name -> catalog.macro(name).stream())
                .filter(macro -> macro.pattern().isPresent())
                .toList();
    boolean all = rivals == null || (known != null && known.all);
    if (all) {
      List<Macro> near =
          candidates.stream()
              .filter(it -> !Unmatched.nearest(sentence, List.of(it)).isEmpty())
              .limit(MOST_NEAR + 1)
              .toList();
      all = near.size() <= MOST_NEAR;
      candidates = all ? near : candidates;
    }
    List<Macro> best =
        all && candidates.size() < 2 ? candidates : Unmatched.nearest(sentence, candidates);
    if (found.size() < MOST_SENTENCES) {
      found.put(
          sentence,
          new Found(
              this, (all ? candidates : best).stream().map(it -> it.name().text()).toList(), all));
    }
    return best.stream().min(catalog.loadOrder()).stream().toList();
  }

  /** The only macros that can be nearest now; null where that takes a search. */
  private @Nullable Set<String> rivals(@Nullable Found known) {
    Set<String> names = new HashSet<>();
    for (Suggestions at = this; known != null && at != null; at = at.before) {
      if (at == known.version()) {
        // Once all of the nearest have changed, any other may have moved up.
        if (!known.all && names.containsAll(known.nearest())) {
          return null;
        }
        names.addAll(known.nearest());
        return names;
      }
      names.addAll(at.changed);
    }
    return null;
  }
}
