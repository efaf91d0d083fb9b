package dev.proef.runner.project;

import dev.proef.core.diag.Code;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.event.ExitCode;
import dev.proef.core.event.Place;
import dev.proef.core.text.FileId;
import dev.proef.core.text.Location;
import dev.proef.core.text.Source;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/** A refusal that points into the user's files. */
public final class DiagnosticsException extends ProefException {
  private static final long serialVersionUID = 1;

  private final transient List<Diagnostic> diagnostics;
  private final transient Function<FileId, Optional<Source>> sources;

  /** At least one of the diagnostics is an error. */
  public DiagnosticsException(
      List<Diagnostic> diagnostics, Function<FileId, Optional<Source>> sources) {
    super(exitCode(diagnostics), summary(diagnostics, sources));
    this.diagnostics = List.copyOf(diagnostics);
    this.sources = sources;
  }

  public List<Diagnostic> diagnostics() {
    return diagnostics;
  }

  public Function<FileId, Optional<Source>> sources() {
    return sources;
  }

  private static ExitCode exitCode(List<Diagnostic> diagnostics) {
    boolean unreadable = diagnostics.stream().anyMatch(it -> it.code() == Code.SOURCE_UNREADABLE);
    return unreadable ? ExitCode.SYSTEM_ERROR : ExitCode.USER_ERROR;
  }

  private static String summary(
      List<Diagnostic> diagnostics, Function<FileId, Optional<Source>> sources) {
    List<Diagnostic> errors = diagnostics.stream().filter(Diagnostic::isError).toList();
    String more = errors.size() > 1 ? " (and " + (errors.size() - 1) + " more)" : "";
    return located(errors.get(0), sources) + more;
  }

  /** Every error on a line of its own, for where no source lines can be shown. */
  public String everyError() {
    return diagnostics.stream()
        .filter(Diagnostic::isError)
        .map(it -> located(it, sources) + " [" + it.code().id() + "]")
        .collect(Collectors.joining("\n"));
  }

  private static String located(Diagnostic error, Function<FileId, Optional<Source>> sources) {
    Location at = error.location();
    int line = sources.apply(at.file()).map(it -> it.line(at.span().start()) + 1).orElse(0);
    return new Place(at, line) + ": " + error.message();
  }
}
