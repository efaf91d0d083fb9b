package dev.proef.lsp.server.fix;

import com.google.gson.JsonArray;
import com.google.gson.JsonPrimitive;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.diag.Fix;
import dev.proef.core.pack.Builtins;
import dev.proef.core.text.FileId;
import dev.proef.core.text.Span;
import dev.proef.lsp.ide.fix.QuickFix;
import dev.proef.lsp.ide.fix.QuickFixes;
import dev.proef.lsp.server.protocol.Client;
import dev.proef.lsp.server.protocol.Positions;
import dev.proef.lsp.server.workspace.Document;
import dev.proef.lsp.server.workspace.LspDiagnostics;
import dev.proef.lsp.server.workspace.OpenProject;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionKind;
import org.eclipse.lsp4j.CodeActionParams;
import org.eclipse.lsp4j.CreateFile;
import org.eclipse.lsp4j.ResourceOperation;
import org.eclipse.lsp4j.SnippetTextEdit;
import org.eclipse.lsp4j.TextDocumentEdit;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.jsonrpc.messages.Either;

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
    Span span = Positions.span(document.source(), params.getRange());
    return QuickFixes.at(document.snapshot(), document.source(), span, diagnostics).stream()
        .flatMap(fix -> edit(project, fix.fix()).map(edit -> action(project, fix, edit)).stream())
        .toList();
  }

  private static CodeAction action(OpenProject project, QuickFix fix, WorkspaceEdit edit) {
    CodeAction action = new CodeAction(fix.fix().title());
    action.setKind(CodeActionKind.QuickFix);
    action.setDiagnostics(fix.mends().stream().map(it -> LspDiagnostics.of(it, project)).toList());
    action.setIsPreferred(fix.preferred());
    action.setEdit(edit);
    return action;
  }

  /** Absent when the fix needs a new file and the editor cannot create one. */
  private Optional<WorkspaceEdit> edit(OpenProject project, Fix fix) {
    Map<String, List<TextEdit>> changes = new LinkedHashMap<>();
    List<Either<TextDocumentEdit, ResourceOperation>> operations = new ArrayList<>();
    for (FileId file : fix.edits().stream().map(it -> it.location().file()).distinct().toList()) {
      boolean isNew = project.snapshot().source(file).isEmpty();
      if (file.equals(Builtins.ID) || (isNew && !canCreate())) {
        return Optional.empty();
      }
      String uri = project.uri(file);
      List<TextEdit> edits =
          fix.edits().stream()
              .filter(it -> it.location().file().equals(file))
              .map(it -> new TextEdit(project.location(it.location()).getRange(), it.text()))
              .toList();
      changes.put(uri, edits);
      if (isNew) {
        operations.add(Either.forRight(new CreateFile(uri)));
      }
      operations.add(
          Either.forLeft(
              new TextDocumentEdit(
                  new VersionedTextDocumentIdentifier(uri, project.version(file).orElse(null)),
                  edits.stream().map(Either::<TextEdit, SnippetTextEdit>forLeft).toList())));
    }
    return Optional.of(
        hasDocumentChanges() ? new WorkspaceEdit(operations) : new WorkspaceEdit(changes));
  }

  private boolean hasDocumentChanges() {
    return client.supports("workspace.workspaceEdit.documentChanges") || canCreate();
  }

  private boolean canCreate() {
    return client.said("capabilities.workspace.workspaceEdit.resourceOperations")
            instanceof JsonArray kinds
        && kinds.contains(new JsonPrimitive("create"));
  }
}
