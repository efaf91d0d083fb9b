package dev.proef.lsp.server.language;

import dev.proef.lsp.ide.completion.Completions;
import dev.proef.lsp.ide.completion.LastResponses;
import dev.proef.lsp.ide.completion.Proposal;
import dev.proef.lsp.server.protocol.Client;
import dev.proef.lsp.server.protocol.Router;
import dev.proef.lsp.server.run.LastRuns;
import dev.proef.lsp.server.workspace.Document;
import dev.proef.lsp.server.workspace.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionItemKind;
import org.eclipse.lsp4j.CompletionItemLabelDetails;
import org.eclipse.lsp4j.CompletionList;
import org.eclipse.lsp4j.CompletionOptions;
import org.eclipse.lsp4j.CompletionParams;

/** {@code textDocument/completion}. */
public final class CompletionHandler {
  private static final String ITEM = "textDocument.completion.completionItem.";

  /** Asks as typing does, so that an empty answer shows nothing. */
  private static final Command NEXT_LIST =
      new Command("Suggest", "editor.action.triggerSuggest", List.of(Map.of("auto", true)));

  private final Client client;
  private final Insertions insertions;
  private final LastRuns lastRuns;

  private CompletionHandler(Client client, LastRuns lastRuns) {
    this.lastRuns = lastRuns;
    this.client = client;
    this.insertions = new Insertions(client);
  }

  public static void register(
      Router router, Client client, Workspace workspace, LastRuns lastRuns) {
    CompletionHandler handler = new CompletionHandler(client, lastRuns);
    router.capabilities().setCompletionProvider(new CompletionOptions(false, Completions.TRIGGERS));
    router.request(
        "textDocument/completion",
        CompletionParams.class,
        params ->
            workspace
                .find(params.getTextDocument())
                .map(document -> handler.complete(document, params))
                .orElseGet(() -> new CompletionList(List.of())));
  }

  private CompletionList complete(Document document, CompletionParams params) {
    String trigger =
        params.getContext() == null
            ? ""
            : Objects.requireNonNullElse(params.getContext().getTriggerCharacter(), "");
    Completions completions =
        Completions.at(
            document.snapshot(),
            new LastResponses(() -> lastRuns.in(document.project())),
            document.source(),
            document.offset(params.getPosition()),
            trigger);
    List<CompletionItem> items = new ArrayList<>();
    for (Proposal proposal : completions.proposals()) {
      items.add(item(proposal, items.size(), document));
    }
    return new CompletionList(completions.partial(), items);
  }

  private CompletionItem item(Proposal proposal, int rank, Document document) {
    CompletionItem item = new CompletionItem(proposal.label());
    item.setKind(kind(proposal.kind()));
    item.setSortText(String.valueOf(1000 + rank));
    item.setFilterText(proposal.filter());
    if (!proposal.detail().isEmpty()) {
      item.setDetail(proposal.detail());
      if (client.supports(ITEM + "labelDetailsSupport")) {
        CompletionItemLabelDetails details = new CompletionItemLabelDetails();
        details.setDescription(proposal.detail());
        item.setLabelDetails(details);
      }
    }
    if (!proposal.documentation().isEmpty()) {
      item.setDocumentation(client.markup(proposal.documentation(), ITEM + "documentationFormat"));
    }
    // The protocol has no way to ask for another list, and other editors refuse this command.
    if (proposal.leadsOn() && client.option("opensSuggestions", false)) {
      item.setCommand(NEXT_LIST);
    }
    insertions.fill(item, proposal.insertion(), document, proposal.replaces());
    return item;
  }

  private static CompletionItemKind kind(Proposal.Kind kind) {
    return switch (kind) {
      case SENTENCE, MACRO -> CompletionItemKind.Function;
      case FRAGMENT -> CompletionItemKind.Reference;
      case VARIABLE, TABLE -> CompletionItemKind.Variable;
      case KEY -> CompletionItemKind.Property;
      case KEYWORD, FILTER -> CompletionItemKind.Keyword;
      case NAMESPACE -> CompletionItemKind.Module;
      case VALUE -> CompletionItemKind.Value;
      case FILE -> CompletionItemKind.File;
    };
  }
}
