package dev.proef.lsp.ide.completion;

import dev.proef.core.text.Span;
import java.util.List;

/**
 * One thing that may be typed.
 *
 * @param replaces on the cursor's line, and touching the cursor
 * @param filter what the editor should match the typed text against
 * @param detail a few words shown beside the label; may be empty
 * @param documentation Markdown; may be empty
 * @param leadsOn whether what follows it is picked from a list too
 */
public record Proposal(
    String label,
    Kind kind,
    Span replaces,
    Snippet insertion,
    String filter,
    String detail,
    String documentation,
    boolean leadsOn) {
  public enum Kind {
    SENTENCE,
    MACRO,
    FRAGMENT,
    VARIABLE,
    KEY,
    KEYWORD,
    NAMESPACE,
    VALUE,
    FILE,
    /** A filter, or the {@code redact} that may follow one. */
    FILTER,
    /** A table in braces, with its first key. */
    TABLE;

    /** Whether a line may as well end where one of these could follow. */
    boolean isOptional() {
      return this == FILTER || this == TABLE;
    }

    /** Whether it is what a {@code use} or a {@code ref} names. */
    boolean isTarget() {
      return this == MACRO || this == FRAGMENT;
    }
  }

  static final List<String> FLAGS = List.of("true", "false");

  static Proposal of(String label, Kind kind, Span replaces) {
    return new Proposal(label, kind, replaces, Snippet.of(label), label, "", "", false);
  }

  static List<Proposal> values(List<String> labels, Span replaces, String detail) {
    return labels.stream().map(it -> of(it, Kind.VALUE, replaces).detailed(detail)).toList();
  }

  Proposal inserting(Snippet text) {
    return new Proposal(label, kind, replaces, text, filter, detail, documentation, leadsOn);
  }

  Proposal inserting(String text) {
    return inserting(Snippet.of(text));
  }

  Proposal filteredBy(String text) {
    return new Proposal(label, kind, replaces, insertion, text, detail, documentation, leadsOn);
  }

  Proposal detailed(String text) {
    return new Proposal(label, kind, replaces, insertion, filter, text, documentation, leadsOn);
  }

  Proposal documented(String markdown) {
    return new Proposal(label, kind, replaces, insertion, filter, detail, markdown, leadsOn);
  }

  Proposal leadingOn(boolean leads) {
    return new Proposal(label, kind, replaces, insertion, filter, detail, documentation, leads);
  }
}
