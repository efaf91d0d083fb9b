package dev.proef.lsp.server.navigation;

import dev.proef.core.text.Source;
import dev.proef.lsp.ide.tokens.Colour;
import dev.proef.lsp.ide.tokens.FileTokens;
import dev.proef.lsp.ide.tokens.SemanticToken;
import dev.proef.lsp.server.protocol.Router;
import dev.proef.lsp.server.workspace.Workspace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.eclipse.lsp4j.SemanticTokens;
import org.eclipse.lsp4j.SemanticTokensLegend;
import org.eclipse.lsp4j.SemanticTokensParams;
import org.eclipse.lsp4j.SemanticTokensWithRegistrationOptions;

/** {@code textDocument/semanticTokens/full}. */
public final class TokenHandler {
  private TokenHandler() {}

  public static void register(Router router, Workspace workspace) {
    List<String> types =
        Arrays.stream(Colour.values()).map(it -> it.name().toLowerCase(Locale.ROOT)).toList();
    router
        .capabilities()
        .setSemanticTokensProvider(
            new SemanticTokensWithRegistrationOptions(
                new SemanticTokensLegend(types, List.of("declaration")), true));
    router.request(
        "textDocument/semanticTokens/full",
        SemanticTokensParams.class,
        params ->
            workspace
                .find(params.getTextDocument())
                .map(it -> encoded(it.source(), FileTokens.of(it.symbols(), it.source())))
                .orElse(null));
  }

  @SuppressWarnings("EnumOrdinal") // The legend lists the types in that order.
  private static SemanticTokens encoded(Source source, List<SemanticToken> tokens) {
    List<Integer> data = new ArrayList<>();
    int lastLine = 0;
    int lastColumn = 0;
    for (SemanticToken token : tokens) {
      int line = source.line(token.span().start());
      int column = source.column(token.span().start());
      Collections.addAll(
          data,
          line - lastLine,
          line == lastLine ? column - lastColumn : column,
          token.span().length(),
          token.type().ordinal(),
          token.declaration() ? 1 : 0);
      lastLine = line;
      lastColumn = column;
    }
    return new SemanticTokens(data);
  }
}
