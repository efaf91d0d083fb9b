package dev.proef.core.lower;

import dev.proef.core.hurl.Entry;
import dev.proef.core.hurl.HurlEdits;
import dev.proef.core.hurl.HurlFile;
import dev.proef.core.hurl.HurlParser;
import dev.proef.core.hurl.Response;
import dev.proef.core.template.TextRewriter;
import dev.proef.core.text.MappedText;
import java.util.List;
import java.util.function.IntFunction;

/**
 * Resolved Hurl text with its tree. Assert lines are parsed under a stand-in request, which the
 * tree and {@code text} both include.
 *
 * @param start where the author's text starts
 */
public record Payload(MappedText text, HurlFile tree, int start) {
  static MappedText withLastBreak(MappedText text) {
    return text.text().endsWith("\n")
        ? text
        : new MappedText.Builder().append(text).append("\n").build();
  }

  /** This payload after the changes that were made to its text. */
  Payload with(TextRewriter edited) {
    if (!edited.changed()) {
      return this;
    }
    MappedText whole = edited.finish();
    return new Payload(whole, HurlParser.parse(whole.text()), start);
  }

  /** With more option lines, or none, for the entry of each index. */
  Payload withOptions(IntFunction<MappedText> lines) {
    TextRewriter out = new TextRewriter(text);
    for (int i = 0; i < tree.entries().size(); i++) {
      MappedText own = lines.apply(i);
      if (own.length() > 0) {
        HurlEdits.Insertion at = HurlEdits.options(tree, i);
        out.insertAt(at.offset()).append(at.prefix()).append(own);
      }
    }
    return with(out);
  }

  /** Whether assert lines opened no section, body or entry of their own. */
  public boolean isOnlyAsserts() {
    Response response = tree.entries().size() == 1 ? tree.entries().get(0).response() : null;
    return response != null && response.sections().size() == 1 && response.body() == null;
  }

  /** The names that it captures, in order and with repeats. */
  public List<String> captures() {
    return Entry.captured(tree.entries());
  }
}
