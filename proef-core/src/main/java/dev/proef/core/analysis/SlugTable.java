package dev.proef.core.analysis;

import dev.proef.core.emit.Slugs;
import dev.proef.core.feature.Scenario;
import dev.proef.core.feature.ScenarioId;
import dev.proef.core.reuse.Lazy;
import dev.proef.core.text.FileId;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** Keeps slugs apart. Of scenarios whose slugs clash, the first keeps the plain one. */
final class SlugTable {
  private final Snapshot snapshot;
  private final Lazy<Map<String, List<FileId>>> byStem;
  private final Map<String, Set<ScenarioId>> latecomers = new ConcurrentHashMap<>();

  SlugTable(Snapshot snapshot, Set<FileId> features) {
    this.snapshot = snapshot;
    this.byStem = new Lazy<>(() -> features.stream().collect(Collectors.groupingBy(Slugs::stem)));
  }

  /** For a snapshot with the same features as an earlier one. */
  SlugTable(Snapshot snapshot, SlugTable earlier) {
    this.snapshot = snapshot;
    this.byStem = earlier.byStem;
  }

  String of(ScenarioId id) {
    return latecomers.computeIfAbsent(Slugs.stem(id.file()), this::clashes).contains(id)
        ? Slugs.distinct(id)
        : Slugs.of(id);
  }

  private Set<ScenarioId> clashes(String stem) {
    Set<String> taken = new HashSet<>();
    return byStem.get().getOrDefault(stem, List.of()).stream()
        .flatMap(file -> snapshot.feature(file).orElseThrow().scenarios().stream())
        .map(Scenario::id)
        .filter(id -> !taken.add(Slugs.of(id)))
        .collect(Collectors.toSet());
  }
}
