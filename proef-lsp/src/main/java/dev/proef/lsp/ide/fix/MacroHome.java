package dev.proef.lsp.ide.fix;

import dev.proef.core.analysis.Phase;
import dev.proef.core.analysis.Snapshot;
import dev.proef.core.bind.Binding;
import dev.proef.core.feature.FeatureFile;
import dev.proef.core.pack.Macro;
import dev.proef.core.pattern.SentencePattern;
import dev.proef.core.text.FileId;
import dev.proef.core.text.FreeName;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Where a new macro goes, and what it may be called. */
public final class MacroHome {
  /** Editors ask for fixes whenever the cursor moves, also in a feature of thousands of steps. */
  private static final int STEPS_COUNTED = 500;

  private MacroHome() {}

  /** A pack that does not exist yet, in a directory's {@code packs}, named after a file. */
  public static FileId newPack(Snapshot snapshot, String directory, FileId namesake) {
    Function<String, FileId> pack = name -> new FileId(directory + "packs/" + name + ".yaml");
    return pack.apply(
        FreeName.like(
            stem(namesake),
            name ->
                snapshot.inputs().texts().containsKey(pack.apply(name))
                    || snapshot.inputs().problems().stream()
                        .anyMatch(it -> it.location().file().equals(pack.apply(name)))));
  }

  /** The same, beside a feature and named after it. */
  public static FileId newPack(Snapshot snapshot, FeatureFile feature) {
    return newPack(snapshot, feature.id().sibling("").path(), feature.id());
  }

  public static String stem(FileId file) {
    return file.name().replaceFirst("\\.[^.]*$", "");
  }

  /** Whether a new pattern would make a sentence ambiguous that is bound now. */
  public static boolean steals(Snapshot snapshot, SentencePattern pattern) {
    return snapshot
        .scenarios()
        .flatMap(scenario -> scenario.steps().stream())
        .anyMatch(
            other ->
                pattern.matches(other.text()) && snapshot.bind(other) instanceof Binding.Bound);
  }

  public static String freeName(Snapshot snapshot, String wanted) {
    return FreeName.like(
        wanted,
        name ->
            Arrays.stream(Phase.values())
                .anyMatch(phase -> snapshot.catalog(phase).macro(name).isPresent()));
  }

  /** The closest by directory; then the feature's namesake; then the one that it says most of. */
  public static Optional<PackEdits> nearestPack(Snapshot snapshot, FeatureFile feature) {
    Map<FileId, Long> said =
        feature.steps().stream()
            .limit(STEPS_COUNTED)
            .flatMap(step -> snapshot.bind(step).macros().stream())
            .collect(Collectors.groupingBy(Macro::file, Collectors.counting()));
    return snapshot.inputs().layout().suite(snapshot.phaseOf(feature.id())).packs().stream()
        .min(
            Comparator.<FileId>comparingInt(pack -> distance(feature.id(), pack))
                .thenComparing(pack -> !stem(pack).equals(stem(feature.id())))
                .thenComparingLong(pack -> -said.getOrDefault(pack, 0L)))
        .flatMap(pack -> PackEdits.of(snapshot, pack));
  }

  private static int distance(FileId feature, FileId pack) {
    String[] from = feature.path().split("/", -1);
    String[] to = pack.path().split("/", -1);
    return from.length + to.length - 2 * Arrays.mismatch(from, to);
  }
}
