package dev.proef.lsp.server.language;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import dev.proef.lsp.server.protocol.Client;
import dev.proef.lsp.server.protocol.Router;
import dev.proef.lsp.server.workspace.Document;
import dev.proef.lsp.server.workspace.Workspace;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.eclipse.lsp4j.ApplyWorkspaceEditParams;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionKind;
import org.eclipse.lsp4j.CodeActionOptions;
import org.eclipse.lsp4j.CodeActionParams;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.jsonrpc.json.MessageJsonHandler;

/** {@code textDocument/codeAction}, gathered from every feature that has actions. */
public final class ActionHandler {
  /** Offers the actions for a range. */
  public interface Provider {
    List<CodeAction> actions(Document document, CodeActionParams params);
  }

  private static final String LITERALS = "textDocument.codeAction.codeActionLiteralSupport";
  private static final List<String> KINDS =
      List.of(
          CodeActionKind.Empty,
          CodeActionKind.QuickFix,
          CodeActionKind.Refactor,
          CodeActionKind.Source);
  private static final String APPLY = "proef.applyEdit";

  private ActionHandler() {}

  public static void register(
      Router router, Client client, Workspace workspace, List<Provider> providers) {
    router.onInitialize(
        () -> {
          if (client.declares(LITERALS)) {
            CodeActionOptions options = new CodeActionOptions(KINDS);
            options.setResolveProvider(true);
            router.capabilities().setCodeActionProvider(options);
          } else {
            router.capabilities().setCodeActionProvider(true);
            router.command(APPLY, JsonObject.class, edit -> apply(edit, client));
          }
        });
    router.request(
        "textDocument/codeAction",
        CodeActionParams.class,
        params ->
            workspace.find(params.getTextDocument()).stream()
                .flatMap(
                    document ->
                        providers.stream().flatMap(it -> it.actions(document, params).stream()))
                .filter(action -> isWanted(action, params))
                .flatMap(
                    action ->
                        client.declares(LITERALS) ? Stream.of(action) : command(action, client))
                .toList());
  }

  /**
   * Sent as LSP4J's type, since plain JSON would drop the {@code version: null} of a closed file.
   */
  private static void apply(JsonObject edit, Client client) {
    Gson gson = new MessageJsonHandler(Map.of()).getGson();
    client.tell("workspace/applyEdit", gson.fromJson(edit, ApplyWorkspaceEditParams.class));
  }

  /** For an editor that takes only commands. An edit goes by way of the server. */
  private static Stream<Command> command(CodeAction action, Client client) {
    if (action.getEdit() == null) {
      return Stream.of(action.getCommand());
    }
    Object edit = new ApplyWorkspaceEditParams(action.getEdit(), action.getTitle());
    return client.supports("workspace.applyEdit")
        ? Stream.of(new Command(action.getTitle(), APPLY, List.of(edit)))
        : Stream.empty();
  }

  private static boolean isWanted(CodeAction action, CodeActionParams params) {
    List<String> only = params.getContext() == null ? null : params.getContext().getOnly();
    String kind = Objects.requireNonNullElse(action.getKind(), "") + ".";
    return only == null
        || only.isEmpty()
        || only.stream().anyMatch(it -> it.isEmpty() || kind.startsWith(it + "."));
  }
}
