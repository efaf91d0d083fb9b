package dev.proef.lsp.server.workspace;

import dev.proef.core.diag.Fix;
import dev.proef.core.pack.Builtins;
import dev.proef.core.text.FileId;
import dev.proef.lsp.server.protocol.Client;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.eclipse.lsp4j.CreateFile;
import org.eclipse.lsp4j.ResourceOperation;
import org.eclipse.lsp4j.SnippetTextEdit;
import org.eclipse.lsp4j.TextDocumentEdit;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.jsonrpc.messages.Either;

/** Edits as LSP gives them: with the version of each open file, where the editor takes that. */
public final class WorkspaceEdits {
  private WorkspaceEdits() {}

  /** Absent when they need a new file and the editor cannot create one. */
  public static Optional<WorkspaceEdit> of(Client client, OpenProject project, List<Fix.Edit> all) {
    return of(client, List.of(project), all);
  }

  /** The same, for edits in several suites of one project. */
  public static Optional<WorkspaceEdit> of(
      Client client, List<OpenProject> suites, List<Fix.Edit> all) {
    Map<String, List<TextEdit>> changes = new LinkedHashMap<>();
    List<Either<TextDocumentEdit, ResourceOperation>> operations = new ArrayList<>();
    Map<FileId, List<Fix.Edit>> byFile =
        all.stream()
            .collect(
                Collectors.groupingBy(
                    it -> it.location().file(), LinkedHashMap::new, Collectors.toList()));
    for (Map.Entry<FileId, List<Fix.Edit>> own : byFile.entrySet()) {
      FileId file = own.getKey();
      OpenProject project =
          suites.stream()
              .filter(it -> it.snapshot().source(file).isPresent())
              .findFirst()
              .orElse(suites.get(0));
      boolean isNew = project.snapshot().source(file).isEmpty();
      if (file.equals(Builtins.ID) || (isNew && !canCreate(client))) {
        return Optional.empty();
      }
      String uri = project.uri(file);
      List<TextEdit> edits =
          own.getValue().stream()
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
        hasDocumentChanges(client) ? new WorkspaceEdit(operations) : new WorkspaceEdit(changes));
  }

  private static boolean hasDocumentChanges(Client client) {
    return client.supports("workspace.workspaceEdit.documentChanges") || canCreate(client);
  }

  private static boolean canCreate(Client client) {
    return client.lists("workspace.workspaceEdit.resourceOperations", "create");
  }
}
