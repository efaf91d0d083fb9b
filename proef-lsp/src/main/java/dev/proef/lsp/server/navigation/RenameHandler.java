package dev.proef.lsp.server.navigation;

import dev.proef.core.diag.Fix;
import dev.proef.core.reuse.Lazy;
import dev.proef.core.text.FileId;
import dev.proef.core.text.Name;
import dev.proef.lsp.ide.rename.Rename;
import dev.proef.lsp.server.protocol.Client;
import dev.proef.lsp.server.protocol.Refusal;
import dev.proef.lsp.server.protocol.Router;
import dev.proef.lsp.server.workspace.Document;
import dev.proef.lsp.server.workspace.OpenProject;
import dev.proef.lsp.server.workspace.Workspace;
import dev.proef.lsp.server.workspace.WorkspaceEdits;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.lsp4j.PrepareRenameParams;
import org.eclipse.lsp4j.PrepareRenameResult;
import org.eclipse.lsp4j.RenameOptions;
import org.eclipse.lsp4j.RenameParams;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.jspecify.annotations.Nullable;

/** {@code textDocument/prepareRename} and {@code rename}. A refusal is an error with the reason. */
public final class RenameHandler {
  private RenameHandler() {}

  public static void register(Router router, Client client, Workspace workspace) {
    router.onInitialize(
        () ->
            router
                .capabilities()
                .setRenameProvider(
                    client.supports("textDocument.rename.prepareSupport")
                        ? Either.forRight(new RenameOptions(true))
                        : Either.forLeft(true)));
    router.request(
        "textDocument/prepareRename",
        PrepareRenameParams.class,
        params ->
            workspace.find(params.getTextDocument()).map(it -> prepare(it, params)).orElse(null));
    router.request(
        "textDocument/rename",
        RenameParams.class,
        params ->
            workspace
                .find(params.getTextDocument())
                .map(it -> rename(client, workspace, it, params))
                .orElse(null));
  }

  private static @Nullable PrepareRenameResult prepare(
      Document document, PrepareRenameParams params) {
    int offset = document.offset(params.getPosition());
    // Without an answer, an editor asks the file's other servers.
    if (document.symbols().at(document.id(), offset).isEmpty()) {
      return null;
    }
    Name name = Rename.prepare(document.symbols(), document.id(), offset);
    return new PrepareRenameResult(document.range(name.span()), name.text());
  }

  private static WorkspaceEdit rename(
      Client client, Workspace workspace, Document document, RenameParams params) {
    Lazy<List<OpenProject>> others = new Lazy<>(() -> workspace.suitesBeside(document.project()));
    List<Fix.Edit> edits =
        Rename.to(
            document.symbols(),
            () -> others.get().stream().map(OpenProject::symbols).toList(),
            document.id(),
            document.offset(params.getPosition()),
            params.getNewName());
    refuseShared(workspace, document.project(), edits);
    List<OpenProject> suites =
        Stream.concat(Stream.of(document.project()), others.get().stream()).toList();
    return WorkspaceEdits.of(client, suites, edits).orElseThrow();
  }

  /** Another project that reads an edited file would be left with the old name. */
  private static void refuseShared(Workspace workspace, OpenProject project, List<Fix.Edit> edits) {
    Map<String, FileId> edited = new HashMap<>();
    edits.stream()
        .map(edit -> edit.location().file())
        .distinct()
        .forEach(file -> edited.put(project.uri(file), file));
    for (OpenProject other : workspace.projects()) {
      for (FileId file :
          other.root().equals(project.root())
              ? Set.<FileId>of()
              : other.snapshot().inputs().texts().keySet()) {
        FileId shared = edited.get(other.uri(file));
        if (shared != null) {
          throw new Refusal(
              "That would change "
                  + shared
                  + ", which the project in "
                  + other.root()
                  + " reads too.");
        }
      }
    }
  }
}
