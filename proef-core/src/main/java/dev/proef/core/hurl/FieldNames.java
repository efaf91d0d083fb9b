package dev.proef.core.hurl;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Tells under which name a request sends a value: in its query, a form, or a body of JSON or XML.
 * It goes by the text before the value, since most kinds of body have no tree.
 */
public final class FieldNames {
  private static final int NEARBY = 120;

  /** As in {@code "name": "}, {@code name: }, {@code &user[name]=} and {@code <name>}. */
  private static final Pattern BEFORE_VALUE =
      Pattern.compile("(?<![\\w.-])([\\w.-]++)(?:[\"\\]]?+[ \\t]*+:[ \\t]*+\"?+|]?+=|>)\\z");

  private FieldNames() {}

  /** The name of the field whose value starts at an offset, or else nothing. */
  public static String at(String text, int offset) {
    if (offset == 0 || "\" \t:=>".indexOf(text.charAt(offset - 1)) < 0) {
      return "";
    }
    Matcher field = BEFORE_VALUE.matcher(text).region(Math.max(0, offset - NEARBY), offset);
    return field.find() ? field.group(1) : "";
  }
}
