package dev.proef.core.bind;

import dev.proef.core.diag.Spelling;
import dev.proef.core.pack.Catalog;
import dev.proef.core.pack.Macro;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Remembers the macros that unbound sentences are nearest to. After a keystroke in a pattern, each
 * sentence is then compared with that pattern, and not with all of them again.
 */
final class Suggestions {
  private static final int MOST_SENTENCES = 20_000;

  /** Changes after which all is forgotten, so that no search walks back far. */
  private static final int MOST_CHANGES = 256;

  /** The nearest macros' names, as they were at some version. */
  private record Found(Suggestions version, List<String> nearest) {}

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
   * @param search gives every macro that may be within so many edits
   */
  List<Macro> nearest(String sentence, Catalog catalog, IntFunction<List<Macro>> search) {
    Set<String> rivals = rivals(found.get(sentence));
    List<Macro> best =
        Unmatched.nearest(
            sentence,
            rivals == null
                ? search.apply(Spelling.MAX_EDITS)
                : rivals.stream()
                    .flatMap(name -> catalog.macro(name).stream())
                    .filter(macro -> macro.match() != null)
                    .toList());
    List<String> names = best.stream().map(macro -> macro.name().text()).toList();
    if (found.size() < MOST_SENTENCES) {
      found.put(sentence, new Found(this, names));
    }
    return best.stream().min(catalog.loadOrder()).stream().toList();
  }

  /** The only macros that can be nearest now; null where that takes a search. */
  private @Nullable Set<String> rivals(@Nullable Found known) {
    Set<String> names = new HashSet<>();
    for (Suggestions at = this; known != null && at != null; at = at.before) {
      if (at == known.version()) {
        // Once all of the nearest have changed, any other may have moved up.
        if (!known.nearest().isEmpty() && names.containsAll(known.nearest())) {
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
