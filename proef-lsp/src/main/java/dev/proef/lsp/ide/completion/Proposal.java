package dev.proef.lsp.ide.completion;

import dev.proef.core.text.Span;

/**
 * One thing that may be typed.
 *
 * @param replaces on the cursor's line, and touching the cursor
 * @param filter what the editor should match the typed text against
 * @param detail a few words shown beside the label; may be empty
 * @param documentation Markdown; may be empty
 */
public record Proposal(
    String label,
    Kind kind,
    Span replaces,
    Snippet insertion,
    String filter,
    String detail,
    String documentation) {
  public enum Kind {
    SENTENCE,
    MACRO,
    FRAGMENT,
    VARIABLE,
    KEY,
    KEYWORD,
    NAMESPACE,
    VALUE,
    FILE
  }

  static Proposal of(String label, Kind kind, Span replaces) {
    return new Proposal(label, kind, replaces, Snippet.of(label), label, "", "");
  }

  Proposal inserting(Snippet text) {
    return new Proposal(label, kind, replaces, text, filter, detail, documentation);
  }

  Proposal inserting(String text) {
    return inserting(Snippet.of(text));
  }

  Proposal filteredBy(String text) {
    return new Proposal(label, kind, replaces, insertion, text, detail, documentation);
  }

  Proposal detailed(String text) {
    return new Proposal(label, kind, replaces, insertion, filter, text, documentation);
  }

  Proposal documented(String markdown) {
    return new Proposal(label, kind, replaces, insertion, filter, detail, markdown);
  }
}
