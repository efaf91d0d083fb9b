package dev.proef.runner.cli;

import dev.proef.core.diag.Diagnostic;
import java.util.List;
import dev.proef.core.analysis.Phase;
import dev.proef.runner.history.Runs;
import dev.proef.core.feature.Scenario;
import dev.proef.core.analysis.Snapshot;
import java.util.stream.Stream;

/**
 * A suite as {@code macros} and {@code fragments} list it. A mistake in a feature does not stop a
 * listing, since that is when an author needs the vocabulary most; it only withholds the counts.
 */
final class Inventory {
  private final Validation validation;

  /** Refuses when the packs, fragments or configuration are wrong. */
  Inventory(Invocation invocation, SuiteArgument suite) {
    this.validation = Validation.of(suite.load(invocation), Runs.newId());
    Snapshot snapshot = snapshot();
    boolean inFeatures =
        validation.errors().stream().allMatch(error -> snapshot.featureIds().contains(error.location().file()));
    if (!inFeatures) {
      validation.checkedQuietly();
    }
  }

  Snapshot snapshot() {
    return validation.snapshot();
  }

  /** Whether every scenario binds, so that a count of none means none. */
  boolean counts() {
    return validation.errors().isEmpty();
  }

  /** The scenarios of the features of these suites, each once. */
  Stream<Scenario> scenarios(Phase... phases) {
    return Stream.of(phases)
        .flatMap(phase -> snapshot().features(phase).stream())
        .distinct()
        .flatMap(feature -> feature.scenarios().stream());
  }

  /** What is wrong in fragment files, which validation passes over while no pack has a ref. */
  static List<Diagnostic> fragmentProblems(Snapshot snapshot) {
    Fragments fragments = snapshot.fragments();
    Set<Code> unread =
        Set.of(Code.UNREADABLE_FRAGMENT_FILE, Code.OVERSIZED_FRAGMENT_FILE, Code.FRAGMENT_CORPUS_TOO_LARGE);
    return Stream.concat(
            snapshot.inputs().problems().stream().filter(problem -> unread.contains(problem.code())),
            fragments.files().stream().flatMap(file -> fragments.problems(file).stream()))
        .toList();
  }

  /** Ends the command with the features' mistakes, if they have any. */
  void finish() {
    validation.checkedQuietly();
  }
}
