package dev.proef.lsp.server.language;

import dev.proef.lsp.ide.hover.Hover;
import dev.proef.lsp.server.protocol.Client;
import dev.proef.lsp.server.protocol.Router;
import dev.proef.lsp.server.workspace.Document;
import dev.proef.lsp.server.workspace.Workspace;
import java.util.Optional;
import org.eclipse.lsp4j.HoverParams;

/** {@code textDocument/hover}. */
public final class HoverHandler {
  private HoverHandler() {}

  public static void register(Router router, Client client, Workspace workspace) {
    router.capabilities().setHoverProvider(true);
    router.request(
        "textDocument/hover",
        HoverParams.class,
        params ->
            workspace
                .find(params.getTextDocument())
                .flatMap(
                    document -> answer(document, document.offset(params.getPosition()), client))
                .orElse(null));
  }

  private static Optional<org.eclipse.lsp4j.Hover> answer(
      Document document, int offset, Client client) {
    return Hover.at(document.symbols(), document.source(), offset)
        .map(
            hover ->
                new org.eclipse.lsp4j.Hover(
                    client.markup(hover.markdown(), "textDocument.hover.contentFormat"),
                    document.range(hover.span())));
  }
}
