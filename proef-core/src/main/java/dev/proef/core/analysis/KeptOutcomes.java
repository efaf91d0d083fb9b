package dev.proef.core.analysis;

import dev.proef.core.bind.FeaturesByWord;
import dev.proef.core.bind.Vocabulary;
import dev.proef.core.bind.WordFilter;
import dev.proef.core.feature.FeatureFile;
import dev.proef.core.pattern.SentencePattern;
import dev.proef.core.text.FileId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;

/**
 * What checks found in single scenarios and macros. It outlasts a file's check, so that the next
 * one passes over the parts that no change reached. Only open files keep what follows their own
 * edits, since that takes as much memory as their text.
 */
final class KeptOutcomes {
  private Set<FileId> open = Set.of();

  /** One for each open feature. */
  private final Map<FileId, OutcomesByWording> byWording = new HashMap<>();

  /**
   * One for each feature that was checked since its last edit. That of an open one only finds the
   * sentences that a new pattern matches.
   */
  private final Map<FileId, OutcomesByPosition> byPosition = new LinkedHashMap<>();

  private final FeaturesByWord byWord = new FeaturesByWord();

  /** Those of {@link #byPosition} whose words are filed only once a pattern is new. */
  private final Set<FileId> unfiled = new LinkedHashSet<>();

  /** The macros of each open pack in which nothing was found. */
  private final Map<FileId, Set<String>> cleanMacros = new HashMap<>();

  void open(Set<FileId> files) {
    open = files;
    byWording.keySet().retainAll(open);
    cleanMacros.keySet().retainAll(open);
  }

  /** What a new check of a feature starts from, and adds to. */
  FeatureCheck.Earlier scenarios(FeatureFile feature) {
    return open.contains(feature.id())
        ? byWording.computeIfAbsent(feature.id(), key -> new OutcomesByWording()).newPass()
        : watch(feature);
  }

  /** The same for a pack. */
  Set<String> cleanMacros(FileId pack) {
    return open.contains(pack)
        ? cleanMacros.computeIfAbsent(pack, key -> new HashSet<>())
        : new HashSet<>();
  }

  /** Has {@link #forgetClaimed} search a feature until it is edited. */
  OutcomesByPosition watch(FeatureFile feature) {
    if (!byPosition.containsKey(feature.id())) {
      unfiled.add(feature.id());
    }
    return byPosition.computeIfAbsent(feature.id(), key -> new OutcomesByPosition(feature));
  }

  boolean watchesAny() {
    return !byPosition.isEmpty();
  }

  void edited(FileId file) {
    byPosition.remove(file);
    unfiled.remove(file);
  }

  /** Forgets what a change reaches, which lies in the stale files. */
  void forget(Invalidation change, Set<FileId> stale) {
    byWording.values().forEach(known -> known.forget(change::remainder));
    if (!change.newPatterns().isEmpty()) {
      Predicate<String> claimed = Vocabulary.anyOf(change.newPatterns());
      byWording.values().forEach(known -> known.forgetClaimed(claimed));
    }
    cleanMacros.forEach(change::forget);
    for (FileId file : stale) {
      OutcomesByPosition known = byPosition.get(file);
      if (known != null) {
        known.forget(change::remainder);
      }
    }
  }

  /** Forgets the scenarios with a sentence that new patterns match, and names their features. */
  List<FileId> forgetClaimed(Set<SentencePattern> patterns) {
    Predicate<String> claimed = Vocabulary.anyOf(patterns);
    Predicate<WordFilter> mayBeClaimed = WordFilter.mayMatch(patterns);
    List<FileId> features = new ArrayList<>();
    unfiled.forEach(
        file -> byWord.add(file, Objects.requireNonNull(byPosition.get(file)).sentences()));
    unfiled.clear();
    for (FileId file : byWord.mayMatch(patterns)) {
      OutcomesByPosition known = byPosition.get(file);
      if (known != null && known.forgetClaimed(mayBeClaimed, claimed)) {
        features.add(file);
      }
    }
    return features;
  }
}
