package dev.proef.lsp.server.language;

import com.google.gson.JsonPrimitive;
import dev.proef.core.text.Source;
import dev.proef.core.text.Span;
import dev.proef.lsp.ide.completion.Snippet;
import dev.proef.lsp.server.protocol.Client;
import dev.proef.lsp.server.protocol.ClientFamily;
import dev.proef.lsp.server.workspace.Document;
import java.util.Optional;
import java.util.regex.Pattern;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.InsertTextFormat;
import org.eclipse.lsp4j.InsertTextMode;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.jsonrpc.messages.Either;

/** Spells what a completion inserts so that it arrives as meant in the editor at hand. */
final class Insertions {
  private static final String ITEM = "textDocument.completion.completionItem.";
  private static final String DEFAULT_MODE = "capabilities.textDocument.completion.insertTextMode";
  private static final int ADJUST = InsertTextMode.AdjustIndentation.getValue();

  /** A slot whose hint IntelliJ would drop, or not know for one. */
  private static final Pattern ODD_HINT = Pattern.compile("\\$\\{\\d+:[^}]*[,|{^\\\\]");

  private final Client client;

  Insertions(Client client) {
    this.client = client;
  }

  void fill(CompletionItem item, Snippet insertion, Document document, Span replaces) {
    Optional<String> snippet = snippet(insertion);
    String text = snippet.orElse(insertion.plain());
    if (text.contains("\n")) {
      // LSP4IJ lists this mode, and never reads it.
      if (client.lists(ITEM + "insertTextModeSupport.valueSet", ADJUST)
          && client.family() != ClientFamily.LSP4IJ) {
        item.setInsertTextMode(InsertTextMode.AdjustIndentation);
      } else if (snippet.isEmpty()
          && !client.said(DEFAULT_MODE).equals(new JsonPrimitive(ADJUST))) {
        Source source = document.source();
        String indent = source.before(replaces.start()).replaceFirst("\\S.*", "");
        text = text.replace("\n", source.lineBreak() + indent);
      }
    }
    item.setInsertTextFormat(
        snippet.isPresent() ? InsertTextFormat.Snippet : InsertTextFormat.PlainText);
    item.setTextEdit(Either.forLeft(new TextEdit(document.range(replaces), text)));
  }

  /** Empty where plain text does as well, or is all that the editor gets right. */
  private Optional<String> snippet(Snippet insertion) {
    String plain = insertion.plain();
    // Editors indent the later lines of a snippet, and those of plain text only if they say so.
    if (!client.supports(ITEM + "snippetSupport")
        || !(insertion.hasSlots() || plain.contains("\n"))) {
      return Optional.empty();
    }
    return switch (client.family()) {
      // It knows no escapes, and hands the text to a live template, where `$` is special too.
      case JETBRAINS ->
          plain.contains("$") || plain.contains("\\") || ODD_HINT.matcher(insertion.marked()).find()
              ? Optional.empty()
              : Optional.of(insertion.marked().replace("\\}", "}"));
      // It indents only by way of a live template, which not every snippet starts.
      case LSP4IJ -> plain.contains("\n") ? Optional.empty() : Optional.of(insertion.marked());
      case OTHER -> Optional.of(insertion.marked());
    };
  }
}
