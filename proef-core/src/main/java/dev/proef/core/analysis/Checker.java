package dev.proef.core.analysis;

import dev.proef.core.diag.Code;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.emit.Artifact;
import dev.proef.core.emit.Emitter;
import dev.proef.core.feature.FeatureFile;
import dev.proef.core.feature.Scenario;
import dev.proef.core.lint.DeclarationLint;
import dev.proef.core.lint.ScenarioLint;
import dev.proef.core.lower.Findings;
import dev.proef.core.lower.LoweredScenario;
import dev.proef.core.lower.Lowering;
import dev.proef.core.lower.Setting;
import dev.proef.core.pack.Catalog;
import dev.proef.core.text.FileId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Checks one file of a snapshot. It is a pure function, so files can be checked side by side. */
public final class Checker {
  private Checker() {}

  public static Check check(Snapshot snapshot, FileId file) {
    Optional<FeatureFile> feature = snapshot.feature(file);
    if (feature.isPresent()) {
      return feature(snapshot, feature.get());
    }
    Set<Diagnostic> found = new LinkedHashSet<>();
    snapshot.inputs().problems().stream()
        .filter(problem -> problem.location().file().equals(file))
        .forEach(found::add);
    if (file.equals(snapshot.inputs().layout().config())) {
      found.addAll(snapshot.config().diagnostics());
    }
    for (Phase phase : Phase.values()) {
      Catalog catalog = snapshot.catalog(phase);
      catalog.pack(file).ifPresent(pack -> found.addAll(catalog.problems(pack)));
    }
    snapshot
        .fragmentFile(file)
        .ifPresent(corpus -> found.addAll(snapshot.fragments().problems(corpus)));
    List<FileId> corpus = snapshot.inputs().layout().fragments();
    if (!found.isEmpty()
        && corpus != null
        && corpus.contains(file)
        && !snapshot.declarations().hasRef()) {
      return Check.of(
          found.stream().map(problem -> problem.withCode(Code.BROKEN_FRAGMENT_FILE)).toList());
    }
    snapshot.pack(file).ifPresent(pack -> found.addAll(DeclarationLint.of(pack)));
    snapshot.fragmentFile(file).ifPresent(own -> found.addAll(DeclarationLint.of(own)));
    return Check.of(List.copyOf(found));
  }

  private static Check feature(Snapshot snapshot, FeatureFile feature) {
    Findings findings = new Findings(feature.source());
    Set<String> macros = new HashSet<>();
    Set<String> secrets = new HashSet<>();
    Set<FileId> assets = new HashSet<>();
    Predicate<FileId> exists =
        asset -> {
          assets.add(asset);
          return snapshot.inputs().assets().exists(asset);
        };
    ScenarioLint lint =
        new ScenarioLint(
            findings,
            snapshot.vocabulary(snapshot.phaseOf(feature.id())),
            name ->
                snapshot.values().globals().containsKey(name)
                    || snapshot.savedNames().contains(name),
            snapshot.capturedNames());
    int steps = 0;
    int batches = 0;
    boolean complete = true;
    boolean readsGlobals = false;
    for (Scenario scenario : feature.scenarios()) {
      LoweredScenario lowered =
          Lowering.lower(
              scenario,
              snapshot.setting(scenario, snapshot.values(), Setting.Purpose.CHECK),
              findings);
      Optional<Artifact> artifact =
          Emitter.emit(lowered, "scenario", snapshot.values().globals(), exists, findings);
      lint.check(lowered, artifact.isPresent());
      macros.addAll(lowered.macros());
      readsGlobals |= !lowered.globals().isEmpty();
      complete &= artifact.isPresent();
      if (artifact.isPresent()) {
        secrets.addAll(artifact.get().secrets().values());
        steps += artifact.get().steps().size();
        batches += artifact.get().batches().size();
      }
      if (findings.hitLimit()) {
        break;
      }
    }
    List<Diagnostic> found = new ArrayList<>(feature.diagnostics());
    boolean configBroken = snapshot.config().diagnostics().stream().anyMatch(Diagnostic::isError);
    findings.diagnostics().stream()
        .filter(problem -> !(configBroken && problem.code() == Code.MISSING_CONFIG_VAR))
        .map(problem -> lint.explain(problem, snapshot::pack))
        .forEach(found::add);
    return new Check(
        List.copyOf(found),
        Set.copyOf(macros),
        Set.copyOf(secrets),
        steps,
        batches,
        complete,
        readsGlobals || lint.readsGlobals(),
        !assets.isEmpty());
  }
}
