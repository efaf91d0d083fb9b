package dev.proef.cli.command;

import dev.proef.core.analysis.Phase;
import dev.proef.core.analysis.Snapshot;
import dev.proef.core.diag.Code;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.feature.Scenario;
import dev.proef.core.lower.LoweredScenario;
import dev.proef.core.pack.Catalog;
import dev.proef.core.pack.Fragment;
import dev.proef.core.pack.Fragments;
import dev.proef.runner.launch.Validation;
import dev.proef.runner.project.ProjectFiles;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A suite as {@code macros} and {@code fragments} list it. A mistake in a feature does not stop a
 * listing, since that is when an author needs the vocabulary most; it only withholds the counts.
 */
final class SuiteInventory {
  private final Map<String, Long> senders = new ConcurrentHashMap<>();
  private final Validation validation;
  private final boolean counts;

  SuiteInventory(ProjectFiles files) {
    this.validation = Validation.of(files, "listing", this::count);
    this.counts = validation.errors().isEmpty();
  }

  private void count(LoweredScenario scenario) {
    scenario.allSteps().stream()
        .flatMap(step -> Stream.ofNullable(step.fragment()))
        .distinct()
        .forEach(fragment -> senders.merge(fragment, 1L, Long::sum));
  }

  /** How many scenarios of any suite send a fragment; null while some step does not bind. */
  @Nullable Long scenariosSending(Fragment fragment) {
    return counts() ? senders.getOrDefault(fragment.qualifiedName(), 0L) : null;
  }

  /** Refuses when a pack of the main suite is wrong, since a list of macros would then be. */
  void requirePacks() {
    Catalog catalog = validation.snapshot().catalog(Phase.MAIN);
    if (catalog.incomplete()
        || catalog.packs().stream()
            .flatMap(pack -> catalog.problems(pack).stream())
            .anyMatch(Diagnostic::isError)) {
      validation.checkedQuietly();
    }
  }

  Snapshot snapshot() {
    return validation.snapshot();
  }

  /** Whether every scenario binds. Only then does a count of zero mean unused. */
  boolean counts() {
    return counts;
  }

  /** The scenarios of the main suite's features. */
  Stream<Scenario> scenarios() {
    return snapshot().features(Phase.MAIN).stream()
        .flatMap(it -> snapshot().scenarios(it.id()).stream());
  }

  /** What is wrong in fragment files, which validation passes over while no pack has a ref. */
  static List<Diagnostic> fragmentProblems(Snapshot snapshot) {
    Fragments fragments = snapshot.fragments();
    Set<Code> unread =
        Set.of(
            Code.UNREADABLE_FRAGMENT_FILE,
            Code.OVERSIZED_FRAGMENT_FILE,
            Code.FRAGMENT_CORPUS_TOO_LARGE);
    return Stream.concat(
            snapshot.inputs().problems().stream()
                .filter(problem -> unread.contains(problem.code())),
            fragments.files().stream().flatMap(file -> fragments.problems(file).stream()))
        .toList();
  }

  /** Ends the command with the suite's other mistakes, if it has any. */
  void finish() {
    validation.checkedQuietly();
  }
}
