package dev.proef.lsp.server.fix;

import dev.proef.core.diag.Diagnostic;
import dev.proef.core.text.Span;
import dev.proef.lsp.ide.fix.PlaceToType;
import dev.proef.lsp.ide.fix.QuickFix;
import dev.proef.lsp.ide.fix.QuickFixes;
import dev.proef.lsp.server.protocol.Client;
import dev.proef.lsp.server.workspace.Document;
import dev.proef.lsp.server.workspace.LspDiagnostics;
import dev.proef.lsp.server.workspace.OpenProject;
import dev.proef.lsp.server.workspace.WorkspaceEdits;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionKind;
import org.eclipse.lsp4j.CodeActionParams;
import org.eclipse.lsp4j.WorkspaceEdit;

/** Offers quick fixes as code actions. */
public final class FixOffers {
  private final Client client;
  private final UnusedHints unused;

  public FixOffers(Client client, UnusedHints unused) {
    this.client = client;
    this.unused = unused;
  }

  /** From the present text, since the diagnostics that the editor sends along may be older. */
  public List<CodeAction> actions(Document document, CodeActionParams params) {
    OpenProject project = document.project();
    project.analysis().checked(document.id());
    List<Diagnostic> diagnostics = new ArrayList<>(project.analysis().diagnostics(document.id()));
    diagnostics.addAll(unused.in(project, document.id()));
    diagnostics.addAll(VariableWarnings.in(project, document.id()));
    Span span = document.span(params.getRange());
    return QuickFixes.at(document.snapshot(), document.source(), span, diagnostics).stream()
        .flatMap(
            fix ->
                WorkspaceEdits.of(client, project, fix.fix().edits())
                    .map(edit -> action(project, fix, edit))
                    .stream())
        .toList();
  }

  private CodeAction action(OpenProject project, QuickFix fix, WorkspaceEdit edit) {
    CodeAction action = new CodeAction(fix.fix().title());
    action.setKind(CodeActionKind.QuickFix);
    action.setDiagnostics(
        fix.mends().stream().map(it -> LspDiagnostics.of(it, project, client)).toList());
    if (client.supports("textDocument.codeAction.isPreferredSupport")) {
      action.setIsPreferred(fix.preferred());
    }
    action.setEdit(edit);
    if (client.supports("window.showDocument.support")) {
      PlaceToType.after(project.snapshot(), fix.fix())
          .map(place -> PlaceCommand.showing(project, place))
          .ifPresent(action::setCommand);
    }
    return action;
  }
}
