package dev.proef.lsp.server.language;

import com.google.gson.JsonArray;
import com.google.gson.JsonPrimitive;
import dev.proef.lsp.server.protocol.Client;
import org.eclipse.lsp4j.MarkupContent;
import org.eclipse.lsp4j.MarkupKind;

/** Markdown as an editor takes it. It reads well unrendered too. */
final class Markup {
  private Markup() {}

  /**
   * @param formats the capability that lists the formats which the editor renders
   */
  static MarkupContent of(String markdown, Client client, String formats) {
    boolean plainOnly =
        client.said("capabilities." + formats) instanceof JsonArray known
            && !known.contains(new JsonPrimitive(MarkupKind.MARKDOWN));
    return new MarkupContent(plainOnly ? MarkupKind.PLAINTEXT : MarkupKind.MARKDOWN, markdown);
  }
}
