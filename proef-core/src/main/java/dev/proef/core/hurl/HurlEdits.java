package dev.proef.core.hurl;

/** Finds where generated lines go in a parsed text. It works on a tree with errors too. */
@SuppressWarnings("DoNotCallSuggester")
public final class HurlEdits {
  /**
   * At {@code offset}, insert {@code prefix} and then the new lines, each ending in a line break.
   *
   * @param prefix the headers that the lines need, after a line break if the text lacks its last
   */
  public record Insertion(int offset, String prefix) {}

  private HurlEdits() {}

  /** Where option lines go in the entry with this index. */
  public static Insertion options(HurlFile file, int entry) {
    throw new UnsupportedOperationException();
  }

  /** Where assert lines go in the entry with this index. At one offset, options come first. */
  public static Insertion asserts(HurlFile file, int entry) {
    throw new UnsupportedOperationException();
  }
}
