package dev.proef.lsp.server.navigation;

import dev.proef.core.analysis.Snapshot;
import dev.proef.core.event.Labels;
import dev.proef.core.text.Location;
import dev.proef.core.text.Source;
import dev.proef.lsp.ide.navigation.References;
import dev.proef.lsp.ide.symbol.Occurrence;
import dev.proef.lsp.ide.symbol.Symbol;
import dev.proef.lsp.server.protocol.Client;
import dev.proef.lsp.server.protocol.Refusal;
import dev.proef.lsp.server.protocol.Router;
import dev.proef.lsp.server.workspace.Document;
import dev.proef.lsp.server.workspace.Workspace;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.eclipse.lsp4j.CodeLens;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.MessageType;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.jspecify.annotations.Nullable;

/**
 * The count of uses above each macro and fragment. LSP has no command that lists places, so the
 * lens's own leads to a single use, offers a choice of a few, and writes a page of many.
 */
public final class UsageLenses {
  private static final String COMMAND = "proef.showUsages";
  private static final int MOST_CHOICES = 12;

  /** The argument of the command: the name of a macro or fragment, or an operation. */
  record At(@Nullable String uri, @Nullable Position position) {}

  private final Client client;
  private final Workspace workspace;

  private final OperationLenses operations;

  public UsageLenses(
      Router router, Client client, Workspace workspace, OperationLenses operations) {

    this.operations = operations;
    this.client = client;
    this.workspace = workspace;

    router.deferredCommand(
        COMMAND, At.class, (at, token) -> CompletableFuture.completedFuture(show(at)));
  }

  public List<CodeLens> lenses(Document document) {
    Map<Location, Symbol> declared = new LinkedHashMap<>();
    Snapshot snapshot = document.snapshot();
    snapshot
        .pack(document.id())
        .ifPresent(
            pack ->
                pack.blocks().forEach(it -> declared.put(it.location(), Symbol.of(it.unplaced()))));
    snapshot
        .fragmentFile(document.id())
        .ifPresent(
            file -> file.fragments().forEach(it -> declared.put(it.location(), Symbol.of(it))));
    if (declared.isEmpty()) {
      return List.of();
    }
    Map<Symbol, Integer> uses = document.symbols().uses(document.id());
    String uri = document.uri();
    List<CodeLens> lenses = new ArrayList<>();
    declared.forEach(
        (name, symbol) ->
            lenses.add(
                lens(uses.getOrDefault(symbol, 0), "usage", uri, document.range(name.span()))));
    return lenses;
  }

  static CodeLens lens(int count, String noun, String uri, Range range) {
    String title = count == 0 ? "no " + noun + "s" : Labels.count(count, noun);
    return new CodeLens(
        range, new Command(title, COMMAND, List.of(new At(uri, range.getStart()))), null);
  }

  private List<org.eclipse.lsp4j.Location> show(At at) {
    if (at.uri == null || at.position == null) {
      throw Refusal.invalidParams(COMMAND + " needs a `uri` and a `position`");
    }
    String uri = at.uri;
    Optional<Document> contract = workspace.findInContract(uri);
    Document document =
        contract
            .or(() -> workspace.find(uri))
            .orElseThrow(() -> new Refusal("this file is in no proef project"));
    List<Location> uses =
        contract.isPresent()
            ? operations.at(document, at.position)
            : References.at(document.symbols(), document.id(), document.offset(at.position), false)
                .stream()
                .map(Occurrence::location)
                .toList();
    var places = uses.stream().map(document.project()::location).toList();
    if (client.option("showsUsages", false)) {
      return places;
    }
    if (uses.isEmpty()) {
      client.show(MessageType.Info, "Nothing uses this.");
    } else if (!client.supports("window.showDocument.support")) {
      client.show(
          MessageType.Info,
          Labels.count(uses.size(), "usage") + ", listed in " + page(document, uses));
    } else if (uses.size() == 1) {
      open(places.get(0));
    } else if (uses.size() <= MOST_CHOICES) {
      client.offer(
          MessageType.Info,
          "Go to a usage",
          uses.stream().map(it -> line(document, it, it.file().path())).toList(),
          chosen -> open(places.get(chosen)));
    } else {
      client.showDocument(page(document, uses));
    }
    return places;
  }

  /** In the form of grep's output, whose lines editors can follow. */
  private String page(Document document, List<Location> uses) {
    StringBuilder page = new StringBuilder();
    for (Location use : uses) {
      String path = document.project().root().resolve(use.file().path()).normalize().toString();
      page.append(line(document, use, path)).append('\n');
    }
    return workspace.scratch().write("usages.txt", page.toString());
  }

  private static String line(Document document, Location use, String path) {
    Source source = document.snapshot().source(use.file()).orElseThrow();
    int at = use.span().start();
    return path + ":" + (source.line(at) + 1) + ": " + source.trimmedLineAt(at).of(source.text());
  }

  private void open(org.eclipse.lsp4j.Location place) {
    client.showDocument(place.getUri(), place.getRange());
  }
}
