package dev.proef.core.analysis;

import dev.proef.core.diag.Code;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.feature.FeatureFile;
import dev.proef.core.lint.ContractLint;
import dev.proef.core.lint.DeclarationLint;
import dev.proef.core.lower.LoweredScenario;
import dev.proef.core.pack.Pack;
import dev.proef.core.text.FileId;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Checks one file of a snapshot. It is a pure function, so files can be checked side by side. */
public final class Checker {
  private Checker() {}

  /**
   * As {@link #check}, but searches no patterns for what an unbound sentence may have meant.
   *
   * @param sound is given each scenario that has no error, as it was lowered
   */
  public static FileCheck withoutSuggestions(
      Snapshot snapshot, FileId file, Consumer<LoweredScenario> sound) {
    return snapshot
        .feature(file)
        .map(feature -> FeatureCheck.withoutSuggestions(snapshot, feature, sound))
        .orElseGet(() -> check(snapshot, file));
  }

  public static FileCheck check(Snapshot snapshot, FileId file) {
    return check(snapshot, file, new HashSet<>());
  }

  /** The same, with the clean macros of a pack as {@link PackCheck} keeps them. */
  static FileCheck check(Snapshot snapshot, FileId file, Set<String> clean) {
    Optional<FeatureFile> feature = snapshot.feature(file);
    if (feature.isPresent()) {
      return FeatureCheck.of(snapshot, feature.get(), FeatureCheck.Earlier.NOTHING).finish();
    }
    Set<Diagnostic> found = new LinkedHashSet<>();
    snapshot.inputs().problems().stream()
        .filter(problem -> problem.location().file().equals(file))
        .forEach(found::add);
    if (file.equals(snapshot.inputs().layout().config())) {
      found.addAll(snapshot.config().diagnostics());
    }
    Optional<Pack> pack = snapshot.pack(file);
    if (pack.isPresent()) {
      return PackCheck.of(snapshot, pack.get(), found, clean);
    }
    snapshot
        .fragmentFile(file)
        .ifPresent(corpus -> found.addAll(snapshot.fragments().problems(corpus)));
    if (snapshot.inputs().layout().isLoneHurl()) {
      snapshot.fragmentFile(file).ifPresent(own -> found.addAll(DeclarationLint.ofEveryEntry(own)));
      return FileCheck.of(
          found.stream()
              .map(it -> it.code() == Code.BAD_ANNOTATION ? it.withCode(Code.INVALID_HURL) : it)
              .toList());
    }
    List<FileId> corpus = snapshot.inputs().layout().fragments();
    if (!found.isEmpty()
        && corpus != null
        && corpus.contains(file)
        && !snapshot.declarations().hasRef()) {
      return FileCheck.of(
          found.stream().map(problem -> problem.withCode(Code.BROKEN_FRAGMENT_FILE)).toList());
    }
    snapshot
        .fragmentFile(file)
        .ifPresent(
            own -> {
              found.addAll(DeclarationLint.of(own));
              contractLint(snapshot).ifPresent(lint -> found.addAll(lint.of(own)));
            });
    return FileCheck.of(List.copyOf(found));
  }

  static Optional<ContractLint> contractLint(Snapshot snapshot) {
    return snapshot.api().map(api -> new ContractLint(api, snapshot::resolve));
  }
}
