package dev.proef.core.analysis;

import dev.proef.core.feature.FeatureFile;
import dev.proef.core.pack.FragmentFile;
import dev.proef.core.pack.Pack;
import dev.proef.core.reuse.FrozenMap;
import dev.proef.core.reuse.Lazy;
import dev.proef.core.text.FileId;
import dev.proef.core.text.Source;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads the files of one kind, and keeps the tree of each whose text is unchanged. */
record TreeCache<T>(Parser<T> parser, Function<T, String> text) {
  static final TreeCache<Pack> PACKS =
      new TreeCache<>(
          (file, text, old) -> old == null ? Pack.parse(new Source(file, text)) : old.edited(text),
          it -> it.source().text());

  static final TreeCache<FragmentFile> FRAGMENTS =
      new TreeCache<>(
          (file, text, old) ->
              old == null ? FragmentFile.parse(new Source(file, text)) : old.edited(text),
          it -> it.source().text());

  static final TreeCache<Feature> FEATURES = new TreeCache<>(Feature::of, Feature::text);

  /** Reads a file, and may take over parts of the tree that it had before. */
  interface Parser<T> {
    T parse(FileId file, String text, @Nullable T old);
  }

  /**
   * A feature, which is parsed when first asked for.
   *
   * @param latest its tree, or until then the last one that an earlier text of the file had
   */
  record Feature(
      String text, Lazy<FeatureFile> tree, AtomicReference<@Nullable FeatureFile> latest) {
    static Feature of(FileId file, String text, @Nullable Feature old) {
      AtomicReference<@Nullable FeatureFile> latest =
          new AtomicReference<>(old == null ? null : old.latest.get());
      Lazy<FeatureFile> tree =
          new Lazy<>(
              () -> {
                FeatureFile earlier = latest.get();
                FeatureFile read =
                    earlier == null
                        ? FeatureFile.parse(new Source(file, text))
                        : earlier.edited(text);
                latest.set(read);
                return read;
              });
      return new Feature(text, tree, latest);
    }
  }

  /** The trees of those files that have a text. */
  FrozenMap<FileId, T> read(Collection<FileId> files, Inputs inputs, Map<FileId, T> before) {
    Map<FileId, T> trees = new LinkedHashMap<>();
    for (FileId file : files) {
      String now = inputs.texts().get(file);
      T old = before.get(file);
      if (now != null && !trees.containsKey(file)) {
        trees.put(
            file, old != null && text.apply(old).equals(now) ? old : parser.parse(file, now, old));
      }
    }
    return FrozenMap.of(trees);
  }

  /** New trees for those of the files that had one. */
  Map<FileId, T> edited(Collection<FileId> files, Inputs inputs, Map<FileId, T> before) {
    Map<FileId, T> trees = new HashMap<>();
    for (FileId file : files) {
      if (before.containsKey(file)) {
        trees.put(
            file,
            parser.parse(file, Objects.requireNonNull(inputs.texts().get(file)), before.get(file)));
      }
    }
    return trees;
  }
}
