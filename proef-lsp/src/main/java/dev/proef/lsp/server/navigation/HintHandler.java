package dev.proef.lsp.server.navigation;

import dev.proef.core.text.Span;
import dev.proef.lsp.ide.hints.Hint;
import dev.proef.lsp.ide.hints.Hints;
import dev.proef.lsp.server.protocol.Positions;
import dev.proef.lsp.server.protocol.Router;
import dev.proef.lsp.server.run.LastRuns;
import dev.proef.lsp.server.workspace.Document;
import dev.proef.lsp.server.workspace.Workspace;
import java.util.List;
import org.eclipse.lsp4j.InlayHint;
import org.eclipse.lsp4j.InlayHintKind;
import org.eclipse.lsp4j.InlayHintParams;
import org.eclipse.lsp4j.jsonrpc.messages.Either;

/** {@code textDocument/inlayHint}. */
public final class HintHandler {
  private HintHandler() {}

  public static void register(Router router, Workspace workspace, LastRuns lastRuns) {
    router.capabilities().setInlayHintProvider(true);
    router.request(
        "textDocument/inlayHint",
        InlayHintParams.class,
        params ->
            workspace
                .find(params.getTextDocument())
                .map(it -> hints(it, params, lastRuns))
                .orElse(List.of()));
  }

  private static List<InlayHint> hints(
      Document document, InlayHintParams params, LastRuns lastRuns) {
    Span span = document.span(params.getRange());
    return document.feature().stream()
        .flatMap(
            file ->
                Hints.in(
                    document.snapshot(), file, span, it -> lastRuns.current(document.project(), it))
                    .stream())
        .map(hint -> inlay(document, hint))
        .toList();
  }

  private static InlayHint inlay(Document document, Hint hint) {
    InlayHint inlay =
        new InlayHint(
            Positions.position(document.source(), hint.offset()), Either.forLeft(hint.label()));
    if (hint.parameter()) {
      inlay.setKind(InlayHintKind.Parameter);
      inlay.setPaddingRight(true);
    } else {
      inlay.setPaddingLeft(true);
    }
    return inlay;
  }
}
