package dev.proef.core.hurl;

/** Finds where generated lines go in a parsed text. It works on a tree with errors too. */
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
    Request request = file.entries().get(entry).request();
    for (Section section : request.sections()) {
      if (section.kind() == SectionKind.OPTIONS) {
        return at(file, nextContent(file, section.span().end()), "");
      }
    }
    return at(file, nextLine(file, request.headEnd()), "[Options]\n");
  }

  /** Where assert lines go in the entry with this index. At one offset, options come first. */
  public static Insertion asserts(HurlFile file, int entry) {
    Entry host = file.entries().get(entry);
    Response response = host.response();
    if (response == null) {
      return at(file, nextContent(file, host.span().end()), "HTTP *\n[Asserts]\n");
    }
    int end = response.headEnd();
    for (Section section : response.sections()) {
      end = section.span().end();
      if (section.kind() == SectionKind.ASSERTS) {
        return at(file, nextContent(file, end), "");
      }
    }
    return at(file, nextContent(file, end), "[Asserts]\n");
  }

  private static Insertion at(HurlFile file, int offset, String headers) {
    return new Insertion(
        offset, file.text().startsWith("\n", offset - 1) ? headers : "\n" + headers);
  }

  private static int nextLine(HurlFile file, int offset) {
    int lineBreak = file.text().indexOf('\n', offset);
    return lineBreak < 0 ? file.text().length() : lineBreak + 1;
  }

  /** The start of the first later line that is neither blank nor a comment, or the text's end. */
  private static int nextContent(HurlFile file, int offset) {
    String text = file.text();
    int start = nextLine(file, offset);
    for (int i = start; i < text.length(); ) {
      char c = text.charAt(i);
      if (c == '#' || c == '\n') {
        start = nextLine(file, i);
        i = start;
      } else if (Chars.isSpace(c) || c == '\r') {
        i++;
      } else {
        return start;
      }
    }
    return text.length();
  }
}
