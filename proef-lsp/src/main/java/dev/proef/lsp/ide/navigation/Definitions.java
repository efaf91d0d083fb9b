package dev.proef.lsp.ide.navigation;

import dev.proef.core.analysis.Snapshot;
import dev.proef.core.feature.FeatureFile;
import dev.proef.core.pack.Catalog;
import dev.proef.core.pack.Fragments;
import dev.proef.core.pack.Macro;
import dev.proef.core.pack.MacroStep;
import dev.proef.core.pack.Pack;
import dev.proef.core.pack.Table;
import dev.proef.core.text.FileId;
import dev.proef.core.text.Name;
import dev.proef.lsp.ide.cursor.FeatureCursor;
import dev.proef.lsp.ide.variables.FragmentUse;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Go to definition. */
public final class Definitions {
  private Definitions() {}

  public static List<Link> at(Snapshot snapshot, FileId file, int offset) {
    return snapshot
        .feature(file)
        .map(feature -> inFeature(snapshot, feature, offset))
        .or(() -> snapshot.pack(file).map(pack -> inPack(snapshot.catalogOf(file), pack, offset)))
        .orElse(List.of());
  }

  private static List<Link> inFeature(Snapshot snapshot, FeatureFile file, int offset) {
    return FeatureCursor.sentenceAt(file, offset).stream()
        .flatMap(
            step ->
                FeatureCursor.macros(snapshot, file, step).stream()
                    .map(macro -> Link.to(macro, step.sentenceSpan())))
        .toList();
  }

  private static List<Link> inPack(Catalog catalog, Pack pack, int offset) {
    Fragments fragments = catalog.fragments();
    List<Link> links = new ArrayList<>();
    keyAt(pack.bind(), offset)
        .ifPresent(key -> links.addAll(readers(key, FragmentUse.in(pack, fragments))));
    for (Macro macro : pack.macros()) {
      if (!macro.span().touches(offset)) {
        continue;
      }
      List<FragmentUse> uses = FragmentUse.in(macro, fragments);
      keyAt(macro.bind(), offset).ifPresent(key -> links.addAll(readers(key, uses)));
      for (MacroStep step : macro.allSteps()) {
        List<FragmentUse> own =
            uses.stream().filter(use -> use.step().anchor().equals(step.anchor())).toList();
        keyAt(step.bind(), offset).ifPresent(key -> links.addAll(readers(key, own)));
        if (step.anchor().touches(offset)) {
          own.forEach(
              use ->
                  links.add(Link.to(use.fragment(), use.fragment().name().span(), step.anchor())));
          if (step.body() instanceof MacroStep.Use use) {
            catalog.find(use.target()).ifPresent(used -> links.add(Link.to(used, step.anchor())));
          }
        }
      }
    }
    return links.stream().distinct().toList();
  }

  private static Optional<Name> keyAt(Table table, int offset) {
    return table.rows().stream()
        .map(Table.Item::key)
        .filter(key -> key.span().touches(offset))
        .findFirst();
  }

  /** The first placeholder that reads a bind key, in each of the fragments. */
  private static List<Link> readers(Name key, List<FragmentUse> uses) {
    return uses.stream()
        .flatMap(
            use ->
                use.fragment().reads().stream()
                    .filter(read -> read.text().equals(key.text()))
                    .map(read -> Link.to(use.fragment(), read.span(), key.span())))
        .toList();
  }
}
