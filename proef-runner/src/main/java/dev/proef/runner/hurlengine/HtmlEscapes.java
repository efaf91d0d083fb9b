package dev.proef.runner.hurlengine;

import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jsoup.parser.Parser;

/** HTML's character references, as Hurl's filters write and read them. */
final class HtmlEscapes {
  private static final Pattern NUMERIC =
      Pattern.compile("&#(?:0*(\\d{1,7})(?!\\d)|[xX]0*(\\p{XDigit}{1,6})(?!\\p{XDigit}));?");

  private HtmlEscapes() {}

  static String escape(String text) {
    return text.replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;")
        .replace("'", "&#x27;");
  }

  static String unescape(String text) {
    return Parser.unescapeEntities(NUMERIC.matcher(text).replaceAll(HtmlEscapes::allowed), false);
  }

  /** Hurl drops references to controls and noncharacters, which jsoup would decode. */
  private static String allowed(MatchResult reference) {
    int c =
        reference.group(1) != null
            ? Integer.parseInt(reference.group(1))
            : Integer.parseInt(reference.group(2), 16);
    boolean control = c == 0x7f || (c > 0 && c < ' ' && "\t\n\f\r".indexOf(c) < 0);
    boolean noncharacter = (c >= 0xfdd0 && c <= 0xfdef) || (c & 0xfffe) == 0xfffe;
    if (c <= Character.MAX_CODE_POINT && (control || noncharacter)) {
      return "";
    }
    return Character.getType(c) == Character.SURROGATE ? "\uFFFD" : reference.group();
  }
}
