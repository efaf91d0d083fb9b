package dev.proef.lsp.server.fix;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import dev.proef.core.diag.Fix;
import dev.proef.core.text.LongQuotes;
import dev.proef.lsp.ide.reshape.Reshaping;
import dev.proef.lsp.ide.trial.RefusedEdit;
import dev.proef.lsp.server.protocol.Client;
import dev.proef.lsp.server.protocol.Refusal;
import dev.proef.lsp.server.protocol.Router;
import dev.proef.lsp.server.workspace.Document;
import dev.proef.lsp.server.workspace.OpenProject;
import dev.proef.lsp.server.workspace.Workspace;
import dev.proef.lsp.server.workspace.WorkspaceEdits;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.eclipse.lsp4j.ApplyWorkspaceEditParams;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionKind;
import org.eclipse.lsp4j.CodeActionParams;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.MessageType;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.jspecify.annotations.Nullable;

/**
 * Offers the refactorings as code actions. Listing them tries none: an editor that can resolve an
 * action asks for its edit once it is chosen, and any other sends its command.
 */
public final class ReshapeOffers {
  /** An offer, by where it was made. */
  private record Chosen(
      @Nullable String uri,
      @Nullable Integer version,
      @Nullable Range range,
      @Nullable String title) {}

  private static final String COMMAND = "proef.reshape";
  private static final String RESOLVES = "textDocument.codeAction.resolveSupport.properties";

  private final Client client;
  private final Workspace workspace;

  public ReshapeOffers(Router router, Client client, Workspace workspace) {
    this.client = client;
    this.workspace = workspace;

    router.request("codeAction/resolve", CodeAction.class, this::resolved);
    router.command(COMMAND, Chosen.class, this::apply);
  }

  public List<CodeAction> actions(Document document, CodeActionParams params) {
    boolean resolves = client.lists(RESOLVES, "edit");
    if (!resolves && !client.supports("workspace.applyEdit")) {
      return List.of();
    }
    List<CodeAction> actions = new ArrayList<>();
    Integer version = document.project().version(document.id()).orElse(null);
    for (Reshaping offer : offers(document, params.getRange())) {
      Chosen chosen =
          new Chosen(params.getTextDocument().getUri(), version, params.getRange(), offer.title());
      CodeAction action = new CodeAction(offer.title());
      action.setKind(CodeActionKind.Refactor + "." + offer.kind().name().toLowerCase(Locale.ROOT));
      if (resolves) {
        action.setData(chosen);
      } else {
        action.setCommand(new Command(offer.title(), COMMAND, List.of(chosen)));
      }
      actions.add(action);
    }
    return actions;
  }

  private static List<Reshaping> offers(Document document, Range range) {
    return Reshaping.at(document.snapshot(), document.id(), document.span(range));
  }

  /** An editor may resolve an action that is only pointed at, so the reason waits for a command. */
  private CodeAction resolved(CodeAction action) {
    if (!(action.getData() instanceof JsonObject data)) {
      return action;
    }
    Chosen chosen = new Gson().fromJson(data, Chosen.class);
    try {
      action.setEdit(edit(chosen));
    } catch (RefusedEdit refused) {
      if (!client.lists(RESOLVES, "command")) {
        throw refused;
      }
      action.setCommand(new Command(action.getTitle(), COMMAND, List.of(chosen)));
    }
    return action;
  }

  private void apply(Chosen chosen) {
    try {
      client.tell("workspace/applyEdit", new ApplyWorkspaceEditParams(edit(chosen), chosen.title));
    } catch (RefusedEdit refused) {
      client.show(
          MessageType.Warning, LongQuotes.cut("Nothing was changed. " + refused.getMessage()));
    }
  }

  private WorkspaceEdit edit(Chosen chosen) {
    if (chosen.uri == null || chosen.range == null) {
      throw Refusal.invalidParams(
          "a refactoring needs the `uri` and `range` that it was offered at");
    }
    Document document =
        workspace
            .find(chosen.uri)
            .filter(it -> it.project().version(it.id()).equals(Optional.ofNullable(chosen.version)))
            .orElseThrow(ReshapeOffers::outdated);
    Reshaping offer =
        offers(document, chosen.range).stream()
            .filter(it -> it.title().equals(chosen.title))
            .findFirst()
            .orElseThrow(ReshapeOffers::outdated);
    OpenProject project = document.project();
    List<Fix.Edit> edits =
        offer.edits(
            project.symbols(),
            () -> workspace.suitesBeside(project).stream().map(OpenProject::symbols).toList());
    return WorkspaceEdits.of(client, project, edits)
        .orElseThrow(
            () -> new RefusedEdit("That needs a new file, which this editor cannot create."));
  }

  private static RefusedEdit outdated() {
    return new RefusedEdit("The file has changed since this was offered.");
  }
}
