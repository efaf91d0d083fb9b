package dev.proef.core.analysis;

import dev.proef.core.diag.Diagnostic;
import dev.proef.core.feature.FeatureFile;
import dev.proef.core.gen.Generators;
import dev.proef.core.lint.LatentErrors;
import dev.proef.core.pattern.SentencePattern;
import dev.proef.core.reuse.SharedMultimap;
import dev.proef.core.text.FileId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A project's diagnostics, kept up to date as its inputs change. An update only marks checks stale;
 * the caller redoes them one file at a time, between more urgent work. Use it from one thread.
 */
public final class Analysis {
  private static final Comparator<Diagnostic> BY_POSITION =
      Comparator.<Diagnostic>comparingInt(d -> d.location().span().start())
          .thenComparingInt(d -> d.location().span().end())
          .thenComparing(d -> d.code().id())
          .thenComparing(Diagnostic::message);

  /** How many scenarios are lowered before the caller may turn to a keystroke or a request. */
  private static final int SLICE = 32;

  private Snapshot snapshot;

  /** The check of a stale feature that is under way. */
  private @Nullable FeatureCheck paused;

  private final Checks checks = new Checks();

  private final Set<FileId> stale = new LinkedHashSet<>();

  /** The stale files to take first: those edited, and those that reported mistakes in them. */
  private final Set<FileId> urgent = new LinkedHashSet<>();

  /** For each file, the other files whose checks found mistakes in it. */
  private final Map<FileId, SortedSet<FileId>> reporters = new HashMap<>();

  /** For each file, stale reporters to hear again before its diagnostics count as complete. */
  private final Map<FileId, Set<FileId>> awaited = new HashMap<>();

  /**
   * Beside the stale files, those whose diagnostics may have changed since they were last named.
   */
  private final Set<FileId> unannounced = new LinkedHashSet<>();

  /** Patterns not yet tried on the sentences of every checked feature. */
  private final Set<SentencePattern> untried = new LinkedHashSet<>();

  private Set<FileId> open = Set.of();

  private final KeptOutcomes kept = new KeptOutcomes();

  public Analysis(Inputs inputs) {
    snapshot = Snapshot.of(inputs);
    stale.addAll(files(inputs));
  }

  public Snapshot snapshot() {
    return snapshot;
  }

  /** Replaces one file's text. */
  public void edit(FileId file, String text) {
    if (!text.equals(snapshot.inputs().texts().get(file))) {
      advance(snapshot.inputs().withText(file, text), Set.of(file));
    }
  }

  /** Replaces all inputs; what is unchanged is not read again. */
  public void update(Inputs inputs) {
    Inputs old = snapshot.inputs();
    Set<FileId> before = files(old);
    Set<FileId> after = files(inputs);
    Set<FileId> changed = new LinkedHashSet<>(after);
    changed.addAll(before);
    changed.removeIf(
        file ->
            before.contains(file)
                && after.contains(file)
                && Objects.equals(old.texts().get(file), inputs.texts().get(file)));
    if (!old.problems().equals(inputs.problems())) {
      Stream.concat(old.problems().stream(), inputs.problems().stream())
          .forEach(problem -> changed.add(problem.location().file()));
    }
    advance(inputs, changed);
  }

  /** Names the files that are open in an editor, which are checked before the rest. */
  public void prioritize(Set<FileId> files) {
    open = new LinkedHashSet<>(files);
    kept.open(open);
  }

  /** Whether {@link #checkNext} has anything left to do. */
  public boolean hasWork() {
    return !stale.isEmpty() || !untried.isEmpty() || !unannounced.isEmpty();
  }

  /**
   * Checks the most urgent stale file, or a slice of a long feature, and names those whose
   * diagnostics are now complete and may have changed.
   */
  public Set<FileId> checkNext() {
    Optional<FileId> next =
        Stream.concat(urgent.stream(), open.stream().filter(stale::contains)).findFirst();
    if (paused != null) {
      check(paused.feature().id(), SLICE);
    } else if (next.isEmpty() && !untried.isEmpty()) {
      tryPatterns();
    } else {
      next.or(() -> stale.stream().findFirst()).ifPresent(file -> check(file, SLICE));
    }
    Set<FileId> ready = new LinkedHashSet<>();
    for (FileId file : unannounced) {
      if (!stale.contains(file)
          && Collections.disjoint(stale, awaited.getOrDefault(file, Set.of()))) {
        ready.add(file);
      }
    }
    unannounced.removeAll(ready);
    ready.forEach(awaited::remove);
    return ready;
  }

  /** Brings every check up to date. */
  public void checkAll() {
    checkAll(files -> files.stream().map(file -> Checker.check(snapshot, file)).toList());
  }

  /** The same, where the caller applies {@link Checker#check} to the files, perhaps in parallel. */
  public void checkAll(Function<List<FileId>, List<FileCheck>> checker) {
    tryPatterns();
    List<FileId> files = List.copyOf(stale);
    List<FileCheck> results = checker.apply(files);
    for (int i = 0; i < files.size(); i++) {
      accept(files.get(i), results.get(i));
    }
  }

  /** A file's check, done now if it is stale; absent for a file that is not the project's. */
  public Optional<FileCheck> checked(FileId file) {
    tryPatterns();
    if (stale.contains(file)) {
      check(file, Integer.MAX_VALUE);
    }
    return Optional.ofNullable(checks.get(file));
  }

  /**
   * Has a key for each macro that some sentence matches, after checking what is stale. It is the
   * same instance for as long as they are the same.
   */
  public SharedMultimap<String, Boolean> calledMacros() {
    checkAll();
    return checks.called();
  }

  /** What the checks that are up to date found in a file, in order of position. */
  public List<Diagnostic> diagnostics(FileId file) {
    Set<Diagnostic> found = new TreeSet<>(BY_POSITION);
    List<FileId> sources = new ArrayList<>(List.of(file));
    sources.addAll(reporters.getOrDefault(file, Collections.emptySortedSet()));
    for (FileId source : sources) {
      FileCheck check = checks.get(source);
      if (check != null) {
        check.diagnostics().stream()
            .filter(problem -> problem.location().file().equals(file))
            .forEach(found::add);
      }
    }
    found.addAll(snapshot.idleSilences(file));
    return snapshot.shown(file, LatentErrors.withoutMet(found));
  }

  /** Every diagnostic of the project, by file, after checking what is stale. */
  public List<Diagnostic> allDiagnostics() {
    checkAll();
    SortedSet<FileId> files = new TreeSet<>(checks.files());
    files.addAll(reporters.keySet());
    return files.stream().flatMap(file -> diagnostics(file).stream()).toList();
  }

  private void advance(Inputs inputs, Set<FileId> changed) {
    paused = null;
    Snapshot before = snapshot;
    snapshot = before.next(inputs, changed);
    Invalidation invalidation = new Invalidation(before, snapshot, changed);
    for (FileId file : changed) {
      awaitWitnesses(file);
      kept.edited(file);
    }
    if (invalidation.isLocal()) {
      changed.forEach(this::markStale);
    } else {
      invalidation.affected(checks).forEach(this::markStale);
      changed.forEach(this::markStale);
      kept.forget(invalidation, stale);
      if (!inputs.texts().keySet().containsAll(changed)
          || !before.inputs().layout().equals(inputs.layout())) {
        Set<FileId> present = files(inputs);
        stale.stream().filter(file -> !present.contains(file)).forEach(unannounced::add);
        stale.retainAll(present);
      }
    }
    if (changed.size() <= open.size() + 1) {
      urgent.addAll(changed);
      changed.forEach(file -> urgent.addAll(awaited.getOrDefault(file, Set.of())));
    }
    urgent.retainAll(stale);
    untried.addAll(invalidation.newPatterns());
    if (checks.files().isEmpty() && !kept.watchesAny()) {
      untried.clear();
    }
  }

  /**
   * One reporter per mistake is enough to tell whether it is still there, and keeps it from
   * flickering.
   */
  private void awaitWitnesses(FileId file) {
    Set<Diagnostic> seen = new TreeSet<>(BY_POSITION);
    for (FileId reporter : reporters.getOrDefault(file, Collections.emptySortedSet())) {
      for (Diagnostic problem : Objects.requireNonNull(checks.get(reporter)).diagnostics()) {
        if (problem.location().file().equals(file) && seen.add(problem)) {
          awaited.computeIfAbsent(file, key -> new HashSet<>()).add(reporter);
        }
      }
    }
  }

  private void markStale(FileId file) {
    stale.add(file);
    unannounced.remove(file);
    FileCheck old = checks.remove(file);
    for (FileId other : old == null ? Set.<FileId>of() : otherFiles(file, old)) {
      SortedSet<FileId> remaining = Objects.requireNonNull(reporters.get(other));
      if (remaining.first().equals(file)) {
        awaited.computeIfAbsent(other, key -> new HashSet<>()).add(file);
      }
      remaining.remove(file);
      if (remaining.isEmpty()) {
        reporters.remove(other);
      }
      unannounced.add(other);
    }
  }

  /** Checks a file, or pauses and leaves it stale after lowering so many of its scenarios. */
  private void check(FileId file, int most) {
    // Should the check throw, the file must not come up again and again.
    stale.remove(file);
    urgent.remove(file);
    unannounced.add(file);
    FeatureCheck begun = paused != null && paused.feature().id().equals(file) ? paused : null;
    paused = null;
    FeatureCheck check =
        begun != null ? begun : snapshot.feature(file).map(this::begin).orElse(null);
    if (check == null) {
      accept(file, Checker.check(snapshot, file, kept.cleanMacros(file)));
    } else if (check.proceed(most)) {
      accept(file, check.finish());
    } else {
      paused = check;
      stale.add(file);
    }
  }

  private FeatureCheck begin(FeatureFile feature) {
    return FeatureCheck.of(snapshot, feature, kept.scenarios(feature));
  }

  private void accept(FileId file, FileCheck check) {
    paused = null;
    stale.remove(file);
    urgent.remove(file);
    checks.put(file, check);
    snapshot.feature(file).ifPresent(kept::watch);
    unannounced.add(file);
    for (FileId other : otherFiles(file, check)) {
      reporters.computeIfAbsent(other, key -> new TreeSet<>()).add(file);
      unannounced.add(other);
    }
  }

  private void tryPatterns() {
    if (untried.isEmpty()) {
      return;
    }
    paused = null;
    List<FileId> claimed = kept.forgetClaimed(untried);
    untried.clear();
    claimed.stream().filter(file -> !stale.contains(file)).forEach(this::markStale);
  }

  private static Set<FileId> otherFiles(FileId file, FileCheck check) {
    return check.diagnostics().stream()
        .map(problem -> problem.location().file())
        .filter(other -> !other.equals(file))
        .collect(Collectors.toSet());
  }

  /** Every file that has a check: declarations first, since features wait on their verdict. */
  private static Set<FileId> files(Inputs inputs) {
    Layout layout = inputs.layout();
    Set<FileId> files = new LinkedHashSet<>();
    if (layout.config() != null) {
      files.add(layout.config());
    }
    files.addAll(Objects.requireNonNullElse(layout.fragments(), List.of()));
    Arrays.stream(Phase.values()).forEach(phase -> files.addAll(layout.suite(phase).packs()));
    Arrays.stream(Phase.values()).forEach(phase -> files.addAll(layout.suite(phase).features()));
    inputs.texts().keySet().stream().filter(Generators::isGrammar).sorted().forEach(files::add);
    inputs.problems().forEach(problem -> files.add(problem.location().file()));
    return files;
  }
}
