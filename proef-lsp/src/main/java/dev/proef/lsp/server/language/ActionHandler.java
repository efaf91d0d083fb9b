package dev.proef.lsp.server.language;

import dev.proef.lsp.server.protocol.Router;
import dev.proef.lsp.server.workspace.Document;
import dev.proef.lsp.server.workspace.Workspace;
import java.util.List;
import java.util.Objects;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionParams;

/** {@code textDocument/codeAction}, gathered from every feature that has actions. */
public final class ActionHandler {
  /** Offers the actions for a range. */
  public interface Provider {
    List<CodeAction> actions(Document document, CodeActionParams params);
  }

  private ActionHandler() {}

  public static void register(Router router, Workspace workspace, List<Provider> providers) {
    router.capabilities().setCodeActionProvider(true);
    router.request(
        "textDocument/codeAction",
        CodeActionParams.class,
        params ->
            workspace.find(params.getTextDocument()).stream()
                .flatMap(
                    document ->
                        providers.stream().flatMap(it -> it.actions(document, params).stream()))
                .filter(action -> isWanted(action, params))
                .toList());
  }

  private static boolean isWanted(CodeAction action, CodeActionParams params) {
    List<String> only = params.getContext() == null ? null : params.getContext().getOnly();
    String kind = Objects.requireNonNullElse(action.getKind(), "") + ".";
    return only == null
        || only.isEmpty()
        || only.stream().anyMatch(it -> it.isEmpty() || kind.startsWith(it + "."));
  }
}
