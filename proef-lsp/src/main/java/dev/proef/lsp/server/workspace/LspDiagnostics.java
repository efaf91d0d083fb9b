package dev.proef.lsp.server.workspace;

import dev.proef.core.diag.Code;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.text.FileId;
import dev.proef.core.text.Source;
import dev.proef.lsp.server.protocol.Client;
import dev.proef.lsp.server.protocol.Positions;
import java.util.List;
import org.eclipse.lsp4j.DiagnosticRelatedInformation;
import org.eclipse.lsp4j.DiagnosticSeverity;
import org.eclipse.lsp4j.DiagnosticTag;
import org.eclipse.lsp4j.Range;

/** Our diagnostics as LSP's. */
public final class LspDiagnostics {
  private static final String CAPABILITY = "textDocument.publishDiagnostics.";

  private LspDiagnostics() {}

  /** One that is located in the project's present snapshot. */
  public static org.eclipse.lsp4j.Diagnostic of(
      Diagnostic diagnostic, OpenProject project, Client client) {
    FileId file = diagnostic.location().file();
    Source source = project.snapshot().source(file).orElseGet(() -> new Source(file, ""));
    org.eclipse.lsp4j.Diagnostic lsp = of(diagnostic, source);
    if ((diagnostic.code() == Code.UNUSED_MACRO || diagnostic.code() == Code.UNUSED_FRAGMENT)
        && client.declares(CAPABILITY + "tagSupport")) {
      lsp.setTags(List.of(DiagnosticTag.Unnecessary));
    }
    if (diagnostic.related().isEmpty()) {
      return lsp;
    }
    if (client.supports(CAPABILITY + "relatedInformation")) {
      lsp.setRelatedInformation(
          diagnostic.related().stream()
              .map(
                  it ->
                      new DiagnosticRelatedInformation(
                          project.location(it.location()), it.message()))
              .toList());
    } else {
      StringBuilder message = new StringBuilder(message(diagnostic));
      for (var related : diagnostic.related()) {
        int line = project.location(related.location()).getRange().getStart().getLine() + 1;
        message.append("\n" + related.location().file() + ":" + line + ": " + related.message());
      }
      lsp.setMessage(message.toString());
    }
    return lsp;
  }

  static org.eclipse.lsp4j.Diagnostic of(Diagnostic diagnostic, Source source) {
    Range range = Positions.range(source, diagnostic.location().span());

    DiagnosticSeverity severity =
        switch (diagnostic.severity()) {
          case ERROR -> DiagnosticSeverity.Error;
          case WARNING -> DiagnosticSeverity.Warning;
          case HINT -> DiagnosticSeverity.Hint;
        };
    return new org.eclipse.lsp4j.Diagnostic(
        range, message(diagnostic), severity, "proef", diagnostic.code().id());
  }

  private static String message(Diagnostic diagnostic) {
    return diagnostic.message() + (diagnostic.help() == null ? "" : "\nhelp: " + diagnostic.help());
  }
}
