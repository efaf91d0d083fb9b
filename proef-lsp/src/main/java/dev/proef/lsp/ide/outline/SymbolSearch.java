package dev.proef.lsp.ide.outline;

import dev.proef.core.analysis.Snapshot;
import dev.proef.core.text.FileId;
import dev.proef.core.text.Location;
import dev.proef.lsp.ide.completion.Completions;
import dev.proef.lsp.ide.outline.OutlineItem.Kind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;

/** Finds the features, scenarios, macros, fragments and keys of a project by name or sentence. */
public final class SymbolSearch {
  /** The most matches that one search gives. */
  public static final int MAX_MATCHES = 500;

  /**
   * @param label the name, and after a macro's its sentence
   * @param container the item that it lies in; empty at the top of a file
   * @param rank lower is better
   */
  public record Found(Kind kind, String label, String container, Location location, int rank) {}

  private static final Set<Kind> UNSOUGHT =
      EnumSet.of(Kind.BACKGROUND, Kind.EXAMPLES, Kind.STEP, Kind.REQUEST, Kind.TABLE);

  private final String query;
  private final List<Found> found = new ArrayList<>();

  private SymbolSearch(String query) {
    this.query = query.strip().toLowerCase(Locale.ROOT);
  }

  /** The best matches first: a whole name, its start, any part of it, then its letters in order. */
  public static List<Found> in(Snapshot snapshot, String query) {
    SymbolSearch search = new SymbolSearch(query);
    for (FileId file : new TreeSet<>(snapshot.inputs().texts().keySet())) {
      Outline.of(snapshot, file).forEach(item -> search.visit(file, item, ""));
    }
    return search.found.stream()
        .sorted(Comparator.comparingInt(Found::rank))
        .limit(MAX_MATCHES)
        .toList();
  }

  private void visit(FileId file, OutlineItem item, String container) {
    if (!UNSOUGHT.contains(item.kind())) {
      // Editors filter by the label again, so it must hold whatever was matched.
      String label =
          item.kind() == Kind.MACRO && !item.detail().isEmpty()
              ? item.name() + ": " + item.detail()
              : item.name();
      Location at = new Location(file, item.nameSpan());
      rank(item.name(), label.toLowerCase(Locale.ROOT))
          .ifPresent(rank -> found.add(new Found(item.kind(), label, container, at, rank)));
    }
    item.children().forEach(child -> visit(file, child, item.name()));
  }

  private OptionalInt rank(String name, String label) {
    if (label.contains(query)) {
      return OptionalInt.of(name.equalsIgnoreCase(query) ? 0 : label.startsWith(query) ? 1 : 2);
    }
    return Completions.mayBe(label, query) ? OptionalInt.of(3) : OptionalInt.empty();
  }
}
