package dev.proef.core.lower;

import dev.proef.core.hurl.Entry;
import dev.proef.core.hurl.HurlString;
import dev.proef.core.template.TextRewriter;
import dev.proef.core.text.MappedText;

/**
 * Hurl gives a JSON or an XML body its {@code Content-Type}, but not one that {@link JsonBodyText}
 * or {@link XmlBodies} has put between backticks.
 */
final class ImpliedType {
  private ImpliedType() {}

  /** Writes that header where no other says otherwise, so it comes after any that are added. */
  static Payload addTo(Payload payload) {
    if (payload.text().text().indexOf('`') < 0) {
      return payload;
    }
    TextRewriter out = new TextRewriter(payload.text());
    for (Entry entry : payload.tree().entries()) {
      if (entry.request().body() instanceof HurlString body
          && !AddedHeader.ownHeaders(entry.request()).contains("content-type")) {
        boolean xml = wasXml(payload.text(), body.span().start());
        if (xml || JsonBodyText.readsSaved(body)) {
          out.insertBelow(entry.request().url().span().end())
              .append(xml ? "Content-Type: application/xml\n" : "Content-Type: application/json\n");
        }
      }
    }
    return payload.with(out);
  }

  /** A backtick that an author wrote has a segment, and one of ours has none. */
  private static boolean wasXml(MappedText text, int body) {
    return text.text().startsWith("`<", body)
        && text.segments().stream().noneMatch(it -> it.start() <= body && body < it.end());
  }
}
