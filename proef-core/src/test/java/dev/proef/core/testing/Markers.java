package dev.proef.core.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proef.core.analysis.Analysis;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.diag.Severity;
import dev.proef.core.text.FileId;
import dev.proef.core.text.Source;
import dev.proef.core.text.Span;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * Diagnostics written into a fixture: a line of {@code ^^^ code} underlines the line above it. A
 * diagnostic left unmarked fails, as does a mark without one.
 */
public final class Markers {
  private static final Pattern MARK = Pattern.compile("(?m)^ *\\^+ [a-z_:]+\n");

  private Markers() {}

  /** Asserts that the errors and warnings are exactly those marked, and returns them. */
  public static List<Diagnostic> assertDiagnostics(String marked) {
    return assertDiagnostics(marked, problem -> problem.severity() != Severity.HINT);
  }

  /** The same, for the diagnostics that pass a filter. */
  public static List<Diagnostic> assertDiagnostics(String marked, Predicate<Diagnostic> shown) {
    String plain = MARK.matcher(marked).replaceAll("");
    Fixture fixture = Fixture.of(plain);
    List<Diagnostic> found =
        new Analysis(fixture.inputs()).allDiagnostics().stream().filter(shown).toList();
    StringBuilder actual = new StringBuilder();
    for (String header : plain.lines().filter(line -> line.startsWith("=== ")).toList()) {
      FileId file = new FileId(header.substring(4).strip());
      actual
          .append(header)
          .append('\n')
          .append(underlined(new Source(file, fixture.files().get(file)), found));
    }
    assertThat(found).allMatch(problem -> fixture.files().containsKey(problem.location().file()));
    assertThat(actual.toString())
        .as(found.stream().map(Diagnostic::message).toList().toString())
        .isEqualTo(marked);
    return found;
  }

  private static String underlined(Source source, List<Diagnostic> found) {
    StringBuilder out = new StringBuilder();
    for (int line = 0; line < source.lineCount(); line++) {
      if (line + 1 < source.lineCount()) {
        out.append(source.lineSpan(line).of(source.text())).append('\n');
      }
      for (Diagnostic problem : found) {
        Span span = problem.location().span();
        if (problem.location().file().equals(source.id()) && source.line(span.start()) == line) {
          String id = problem.code().id();
          out.append(" ".repeat(source.column(span.start())))
              .append("^".repeat(Math.max(1, source.firstLineOf(span).length())))
              .append(' ')
              .append(id.substring(id.lastIndexOf(':') + 1))
              .append('\n');
        }
      }
    }
    return out.toString();
  }
}
