package dev.proef.lsp.server.navigation;

import dev.proef.core.text.Location;
import dev.proef.lsp.ide.navigation.Definitions;
import dev.proef.lsp.ide.navigation.Link;
import dev.proef.lsp.ide.navigation.Links;
import dev.proef.lsp.ide.navigation.References;
import dev.proef.lsp.ide.symbol.Occurrence;
import dev.proef.lsp.server.protocol.Client;
import dev.proef.lsp.server.protocol.Router;
import dev.proef.lsp.server.workspace.Document;
import dev.proef.lsp.server.workspace.Workspace;
import java.util.List;
import org.eclipse.lsp4j.DefinitionParams;
import org.eclipse.lsp4j.DocumentHighlight;
import org.eclipse.lsp4j.DocumentHighlightKind;
import org.eclipse.lsp4j.DocumentHighlightParams;
import org.eclipse.lsp4j.DocumentLink;
import org.eclipse.lsp4j.DocumentLinkOptions;
import org.eclipse.lsp4j.DocumentLinkParams;
import org.eclipse.lsp4j.LocationLink;
import org.eclipse.lsp4j.ReferenceParams;

/** Definition, references, highlights and document links. */
public final class NavigationHandler {
  private NavigationHandler() {}

  public static void register(Router router, Client client, Workspace workspace) {

    router.capabilities().setDefinitionProvider(true);
    router.capabilities().setReferencesProvider(true);
    router.capabilities().setDocumentHighlightProvider(true);
    router.capabilities().setDocumentLinkProvider(new DocumentLinkOptions(false));
    router.request(
        "textDocument/definition",
        DefinitionParams.class,
        params ->
            workspace
                .find(params.getTextDocument())
                .map(it -> definitions(it, params, client))
                .orElse(List.of()));
    router.request(
        "textDocument/references",
        ReferenceParams.class,
        params ->
            workspace
                .find(params.getTextDocument())
                .map(it -> references(it, params))
                .orElse(List.of()));
    router.request(
        "textDocument/documentHighlight",
        DocumentHighlightParams.class,
        params ->
            workspace
                .find(params.getTextDocument())
                .map(it -> highlights(it, params))
                .orElse(List.of()));
    router.request(
        "textDocument/documentLink",
        DocumentLinkParams.class,
        params ->
            workspace
                .find(params.getTextDocument())
                .map(NavigationHandler::links)
                .orElse(List.of()));
  }

  private static List<Object> definitions(
      Document document, DefinitionParams params, Client client) {
    return Definitions.at(document.symbols(), document.id(), document.offset(params.getPosition()))
        .stream()
        .map(link -> definition(link, document, client))
        .toList();
  }

  private static Object definition(Link link, Document document, Client client) {
    var target = document.project().location(link.target());
    if (!client.supports("textDocument.definition.linkSupport")) {
      return target;
    }
    var whole = document.project().location(new Location(link.target().file(), link.whole()));
    return new LocationLink(
        target.getUri(), whole.getRange(), target.getRange(), document.range(link.origin()));
  }

  private static List<org.eclipse.lsp4j.Location> references(
      Document document, ReferenceParams params) {
    boolean declarations =
        params.getContext() == null || params.getContext().isIncludeDeclaration();
    return References.at(
            document.symbols(), document.id(), document.offset(params.getPosition()), declarations)
        .stream()
        .map(it -> document.project().location(it.location()))
        .toList();
  }

  private static List<DocumentHighlight> highlights(
      Document document, DocumentHighlightParams params) {
    return References.highlights(
            document.symbols(), document.id(), document.offset(params.getPosition()))
        .stream()
        .map(
            it ->
                new DocumentHighlight(
                    document.range(it.span()),
                    it.role().declares() || it.role() == Occurrence.Role.ARGUMENT
                        ? DocumentHighlightKind.Write
                        : DocumentHighlightKind.Read))
        .toList();
  }

  private static List<DocumentLink> links(Document document) {
    return Links.in(document.symbols(), document.id()).stream()
        .map(
            link ->
                new DocumentLink(
                    document.range(link.span()),
                    link instanceof Links.ToFile to
                        ? document.project().uri(to.file())
                        : ((Links.ToPage) link).url()))
        .toList();
  }
}
