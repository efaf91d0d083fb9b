package dev.proef.runner.launch;

import dev.proef.core.analysis.Analysis;
import dev.proef.core.analysis.Checker;
import dev.proef.core.analysis.FileCheck;
import dev.proef.core.analysis.Snapshot;
import dev.proef.core.diag.Code;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.lower.LoweredScenario;
import dev.proef.core.template.SavedGlobal;
import dev.proef.core.text.FileId;
import dev.proef.core.text.Source;
import dev.proef.runner.project.DiagnosticsException;
import dev.proef.runner.project.ProjectFiles;
import dev.proef.runner.run.Selection;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A project with every file checked: what {@code --dry-run} does, and every command before it. */
public final class Validation {
  /** How many different diagnostics a terminal gets. */
  public static final int MOST_SHOWN = 200;

  private final ProjectFiles files;
  private final Analysis analysis;
  private final CheckedScenarios lowered;
  private final List<Diagnostic> diagnostics;

  private Validation(ProjectFiles files, Analysis analysis, CheckedScenarios lowered) {
    this.lowered = lowered;
    this.files = files;
    this.analysis = analysis;
    // Problems in reading fragment files are left to the analysis. All other problems in reading
    // are reported here, even those outside the layout's files.
    Set<FileId> fragments =
        Set.copyOf(Objects.requireNonNullElse(files.layout().fragments(), List.of()));
    Stream<Diagnostic> ofReading =
        files.problems().stream().filter(it -> !fragments.contains(it.location().file()));
    this.diagnostics =
        Stream.concat(ofReading, analysis.allDiagnostics().stream()).distinct().toList();
  }

  /**
   * Checks the files side by side.
   *
   * @throws ProefException when the state file cannot be read
   */
  public static Validation of(ProjectFiles files, String runId) {
    return of(files, runId, unwanted -> {});
  }

  /** The same for a run of this id, which can then use much of the work again. */
  public static Validation before(ProjectFiles files, String runId, Selection selection) {
    CheckedScenarios lowered = new CheckedScenarios(selection::selects);
    return of(files, runId, lowered, lowered::offer);
  }

  /**
   * @param sound is given each scenario without an error as it was lowered, on any thread
   */
  public static Validation of(ProjectFiles files, String runId, Consumer<LoweredScenario> sound) {
    return of(files, runId, CheckedScenarios.none(), sound);
  }

  private static Validation of(
      ProjectFiles files, String runId, CheckedScenarios lowered, Consumer<LoweredScenario> sound) {
    Map<String, SavedGlobal> globals = files.globals().view().texts();
    Analysis analysis = new Analysis(files.inputs(runId, globals));
    Snapshot snapshot = analysis.snapshot();
    analysis.checkAll(stale -> checkAll(snapshot, stale, sound));
    return new Validation(files, analysis, lowered);
  }

  /** A suggestion costs a search of all patterns, so only the steps that are shown get one. */
  private static List<FileCheck> checkAll(
      Snapshot snapshot, List<FileId> files, Consumer<LoweredScenario> sound) {
    Map<FileId, FileCheck> checks = new ConcurrentHashMap<>();
    files.parallelStream()
        .forEach(it -> checks.put(it, Checker.withoutSuggestions(snapshot, it, sound)));
    Set<String> unbound = new HashSet<>();
    List<FileId> shown = new ArrayList<>();
    for (FileId file : new TreeSet<>(files)) {
      List<String> own =
          Objects.requireNonNull(checks.get(file)).diagnostics().stream()
              .filter(problem -> problem.code() == Code.UNBOUND_STEP)
              .map(Diagnostic::message)
              .toList();
      if (!own.isEmpty() && unbound.size() < MOST_SHOWN) {
        shown.add(file);
        unbound.addAll(own);
      }
    }
    shown.parallelStream().forEach(file -> checks.put(file, Checker.check(snapshot, file)));
    return files.stream().map(checks::get).toList();
  }

  /**
   * This validation, if it found no error.
   *
   * @throws DiagnosticsException otherwise, with the warnings too
   */
  public Validation checked() {
    if (!errors().isEmpty()) {
      throw new DiagnosticsException(diagnostics, this::source);
    }
    return this;
  }

  /** As {@link #checked}, for a command that shows no warnings. */
  public Validation checkedQuietly() {
    if (!errors().isEmpty()) {
      throw new DiagnosticsException(errors(), this::source);
    }
    return this;
  }

  public ProjectFiles files() {
    return files;
  }

  public Snapshot snapshot() {
    return analysis.snapshot();
  }

  public List<Diagnostic> diagnostics() {
    return diagnostics;
  }

  public List<Diagnostic> errors() {
    return diagnostics.stream().filter(Diagnostic::isError).toList();
  }

  public Optional<Source> source(FileId file) {
    return snapshot().source(file);
  }

  /** What checking one of the project's files found. */
  public FileCheck check(FileId file) {
    return analysis.checked(file).orElseThrow();
  }

  CheckedScenarios lowered() {
    return lowered;
  }

  /** The secrets that any scenario uses, selected or not. */
  Set<String> secrets() {
    Set<String> names = new HashSet<>();
    snapshot().featureIds().forEach(file -> names.addAll(check(file).secrets()));
    return names;
  }
}
