package dev.proef.lsp.ide.completion;

/**
 * Text to insert, in two spellings. A line after the first is indented relative to the first.
 *
 * @param plain for editors without snippets
 * @param marked in the snippet syntax that editors share, with a slot for each thing to fill in
 */
public record Snippet(String plain, String marked) {
  static Snippet of(String text) {
    return new Snippet("", "").text(text);
  }

  public boolean hasSlots() {
    return !marked.equals(escape(plain));
  }

  Snippet text(String text) {
    return new Snippet(plain + text, marked + escape(text));
  }

  /** Adds slot {@code number}, from 1, which shows {@code hint} until it is typed over. */
  Snippet slot(int number, String hint) {
    String slot = hint.isEmpty() ? "$" + number : "${" + number + ":" + escape(hint) + "}";
    return new Snippet(plain + hint, marked + slot);
  }

  private static String escape(String text) {
    return text.replace("\\", "\\\\").replace("$", "\\$").replace("}", "\\}");
  }
}
