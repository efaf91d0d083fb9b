package dev.proef.core.hurl;

/**
 * Tells under which name a request sends a value: in its query, a form, or a body of JSON or XML.
 * It goes by the text before the value, since most kinds of body have no tree.
 */
public final class FieldNames {
  private static final int NEARBY = 120;

  private FieldNames() {}

  /**
   * The name of the field whose value starts at an offset, or else nothing. It knows {@code "name":
   * "}, {@code name: }, {@code user[name]=} and a tag without attributes.
   */
  public static String at(String text, int offset) {
    int limit = Math.max(0, offset - NEARBY);
    int sign = before(text, offset, limit, "\" \t");
    if (sign == limit || ":=>".indexOf(text.charAt(sign - 1)) < 0) {
      return "";
    }
    int end = before(text, sign - 1, limit, "\"] \t");
    int start = end;
    while (start > limit && isInName(text.charAt(start - 1))) {
      start--;
    }
    boolean closingTag = text.startsWith("</", start - 2);
    return closingTag ? "" : text.substring(start, end);
  }

  /** Where the run of some characters starts that ends at an offset. */
  private static int before(String text, int offset, int limit, String characters) {
    int start = offset;
    while (start > limit && characters.indexOf(text.charAt(start - 1)) >= 0) {
      start--;
    }
    return start;
  }

  private static boolean isInName(char c) {
    return Character.isLetterOrDigit(c) || c == '_' || c == '-' || c == '.';
  }
}
