package dev.proef.lsp.server.fix;

import com.google.gson.JsonObject;
import dev.proef.core.format.FeatureFormatter;
import dev.proef.core.format.PackFormatter;
import dev.proef.core.pack.Pack;
import dev.proef.lsp.server.protocol.Client;
import dev.proef.lsp.server.protocol.Router;
import dev.proef.lsp.server.workspace.Document;
import dev.proef.lsp.server.workspace.Workspace;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.lsp4j.DocumentFormattingParams;
import org.eclipse.lsp4j.FormattingOptions;
import org.eclipse.lsp4j.TextEdit;
import org.jspecify.annotations.Nullable;

/** {@code textDocument/formatting}, for features and packs. */
public final class FormatHandler {
  private static final String METHOD = "textDocument/formatting";
  private static final String DYNAMIC = "textDocument.formatting.dynamicRegistration";
  private static final List<String> FILES =
      List.of("**/*.feature", "**/packs/*.yaml", "**/packs/*.yml");
  private static final int WIDEST_INDENT = 16;

  private FormatHandler() {}

  public static void register(Router router, Client client, Workspace workspace) {
    // IntelliJ formats only what a registration names, and the protocol forbids doing both.
    router.onInitialize(
        () -> {
          if (!client.supports(DYNAMIC)) {
            router.capabilities().setDocumentFormattingProvider(true);
          }
        });
    router.notification(
        "initialized",
        JsonObject.class,
        none -> {
          if (client.supports(DYNAMIC)) {
            List<?> selector = FILES.stream().map(it -> Map.of("pattern", it)).toList();
            client.register(METHOD, Map.of("documentSelector", selector));
          }
        });
    router.request(
        METHOD,
        DocumentFormattingParams.class,
        params ->
            workspace.find(params.getTextDocument()).stream()
                .flatMap(document -> edits(document, params.getOptions()))
                .toList());
  }

  private static Stream<TextEdit> edits(Document document, @Nullable FormattingOptions options) {
    Optional<Pack> pack = document.snapshot().pack(document.id());
    return document
        .feature()
        .map(feature -> FeatureFormatter.format(feature, unit(options)))
        .or(() -> pack.map(it -> PackFormatter.format(it.source(), it.document())))
        .orElse(List.of())
        .stream()
        .map(edit -> new TextEdit(document.range(edit.location().span()), edit.text()));
  }

  private static String unit(@Nullable FormattingOptions options) {
    if (options == null || options.getTabSize() <= 0) {
      return "  ";
    }
    return options.isInsertSpaces()
        ? " ".repeat(Math.min(options.getTabSize(), WIDEST_INDENT))
        : "\t";
  }
}
