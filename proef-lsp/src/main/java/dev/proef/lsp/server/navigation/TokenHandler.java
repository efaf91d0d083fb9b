package dev.proef.lsp.server.navigation;

import dev.proef.lsp.ide.tokens.Colour;
import dev.proef.lsp.ide.tokens.PaintedFile;
import dev.proef.lsp.server.protocol.Router;
import dev.proef.lsp.server.workspace.Document;
import dev.proef.lsp.server.workspace.Workspace;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.eclipse.lsp4j.DidCloseTextDocumentParams;
import org.eclipse.lsp4j.SemanticTokensDeltaParams;
import org.eclipse.lsp4j.SemanticTokensLegend;
import org.eclipse.lsp4j.SemanticTokensParams;
import org.eclipse.lsp4j.SemanticTokensServerFull;
import org.eclipse.lsp4j.SemanticTokensWithRegistrationOptions;
import org.jspecify.annotations.Nullable;

/** {@code textDocument/semanticTokens/full}, and its {@code delta}. */
public final class TokenHandler {
  private record Sent(String id, PaintedFile file) {}

  private record Whole(String resultId, int[] data) {}

  private record Edit(int start, int deleteCount, int[] data) {}

  private record Delta(String resultId, List<Edit> edits) {}

  private final Workspace workspace;
  private final Map<String, Sent> sent = new HashMap<>();
  private long results;

  private TokenHandler(Workspace workspace) {
    this.workspace = workspace;
  }

  public static void register(Router router, Workspace workspace) {
    TokenHandler handler = new TokenHandler(workspace);
    List<String> types =
        Arrays.stream(Colour.values()).map(it -> it.name().toLowerCase(Locale.ROOT)).toList();
    router
        .capabilities()
        .setSemanticTokensProvider(
            new SemanticTokensWithRegistrationOptions(
                new SemanticTokensLegend(types, List.of("declaration")),
                new SemanticTokensServerFull(true)));
    router.request(
        "textDocument/semanticTokens/full",
        SemanticTokensParams.class,
        params -> handler.tokens(params.getTextDocument().getUri(), null));
    router.request(
        "textDocument/semanticTokens/full/delta",
        SemanticTokensDeltaParams.class,
        params -> handler.tokens(params.getTextDocument().getUri(), params.getPreviousResultId()));
    router.notification(
        "textDocument/didClose",
        DidCloseTextDocumentParams.class,
        params -> handler.sent.remove(params.getTextDocument().getUri()));
  }

  private @Nullable Object tokens(String uri, @Nullable String held) {
    Sent last = sent.remove(uri);
    Document document = workspace.find(uri).orElse(null);
    if (document == null) {
      return null;
    }
    Sent now =
        new Sent(
            Long.toString(++results),
            new PaintedFile(
                document.symbols(), document.source(), last == null ? null : last.file));
    sent.put(uri, now);
    return last != null && last.id.equals(held)
        ? new Delta(now.id, edits(last.file.relative(), now.file.relative()))
        : new Whole(now.id, now.file.relative());
  }

  private static List<Edit> edits(int[] before, int[] after) {
    int differs = Arrays.mismatch(before, after);
    if (differs < 0) {
      return List.of();
    }
    // An edit takes whole tokens.
    int start = differs - differs % PaintedFile.FIELDS;
    int kept = 0;
    while (start + kept < Math.min(before.length, after.length)
        && before[before.length - 1 - kept] == after[after.length - 1 - kept]) {
      kept++;
    }
    kept -= kept % PaintedFile.FIELDS;
    return List.of(
        new Edit(
            start,
            before.length - kept - start,
            Arrays.copyOfRange(after, start, after.length - kept)));
  }
}
