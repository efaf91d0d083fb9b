package dev.proef.lsp.server.language;

import dev.proef.core.text.Location;
import dev.proef.lsp.ide.navigation.Definitions;
import dev.proef.lsp.ide.navigation.Link;
import dev.proef.lsp.server.protocol.Client;
import dev.proef.lsp.server.protocol.Router;
import dev.proef.lsp.server.workspace.Document;
import dev.proef.lsp.server.workspace.Workspace;
import org.eclipse.lsp4j.DefinitionParams;
import org.eclipse.lsp4j.LocationLink;

/** {@code textDocument/definition}. */
public final class DefinitionHandler {
  private DefinitionHandler() {}

  public static void register(Router router, Client client, Workspace workspace) {
    router.capabilities().setDefinitionProvider(true);
    router.request(
        "textDocument/definition",
        DefinitionParams.class,
        params ->
            workspace.find(params.getTextDocument()).stream()
                .flatMap(
                    document ->
                        Definitions.at(
                                document.snapshot(),
                                document.id(),
                                document.offset(params.getPosition()))
                            .stream()
                            .map(link -> answer(link, document, client)))
                .toList());
  }

  private static Object answer(Link link, Document document, Client client) {
    var target = document.project().location(link.target());
    if (!client.supports("textDocument.definition.linkSupport")) {
      return target;
    }
    var whole = document.project().location(new Location(link.target().file(), link.whole()));
    return new LocationLink(
        target.getUri(), whole.getRange(), target.getRange(), document.range(link.origin()));
  }
}
