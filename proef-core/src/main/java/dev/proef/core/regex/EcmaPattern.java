package dev.proef.core.regex;

import dev.proef.core.text.TextCursor;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * Respells a schema's {@code pattern}, which is in the dialect of ECMAScript, for Java. What only
 * other dialects have, such as {@code \A} or {@code (?i)}, keeps the meaning that its author had in
 * mind.
 */
final class EcmaPattern extends TextCursor {
  private static final String SPACES = "\\t-\\r\\p{Zs}\\u2028\\u2029\\uFEFF";
  private static final String BOUNDARY = "(?<=\\w)(?!\\w)|(?<!\\w)(?=\\w)";
  private static final Pattern QUANTIFIER = Pattern.compile("\\{[0-9]+(,[0-9]*)?}");
  private static final Pattern GROUP_NAME = Pattern.compile("\\(\\?P?<([^=!>][^>]*)>");
  private static final Pattern BRACED = Pattern.compile("([upP])\\{([^}]*)}|k<([^>]*)>");
  private static final Pattern CLASS_ESCAPE = Pattern.compile("\\\\[dDsSwWpP]");
  private static final Pattern POSIX_CLASS = Pattern.compile("\\[:[a-z]+:]");
  private static final Map<String, String> CATEGORIES =
      Map.of(
          "Letter", "L",
          "Uppercase_Letter", "Lu",
          "Lowercase_Letter", "Ll",
          "Mark", "M",
          "Number", "N",
          "Decimal_Number", "Nd",
          "Punctuation", "P",
          "Symbol", "S",
          "Separator", "Z");

  private final StringBuilder out = new StringBuilder();

  private EcmaPattern(String pattern) {
    super(pattern);
  }

  /**
   * The result may still be one that Java refuses.
   *
   * @throws PatternSyntaxException for what has no one meaning
   */
  static String toJava(String pattern) {
    EcmaPattern reading = new EcmaPattern(pattern);
    while (reading.pos < pattern.length()) {
      reading.atom();
    }
    return reading.out.toString();
  }

  private void atom() {
    Matcher quantifier = take(QUANTIFIER);
    Matcher group = quantifier == null ? take(GROUP_NAME) : null;
    if (quantifier != null) {
      out.append(quantifier.group());
    } else if (group != null) {
      out.append("(?<").append(groupName(group.group(1))).append('>');
    } else {
      char c = text.charAt(pos++);
      switch (c) {
        case '\\' -> out.append(escape(false));
        case '[' -> characterClass();
        case '$' -> out.append("\\z");
        case '.' -> out.append("[^\\n\\r\\u2028\\u2029]");
        case '{', '}', ']' -> out.append('\\').append(c);
        default -> out.append(c);
      }
    }
  }

  private void characterClass() {
    boolean negated = take("^");
    if (take("]")) {
      out.append(negated ? "[\\s\\S]" : "[^\\s\\S]");
      return;
    }
    out.append(negated ? "[^" : "[");
    boolean afterClass = false;
    while (pos < text.length() && text.charAt(pos) != ']') {
      if (ahead(POSIX_CLASS) != null) {
        throw new PatternSyntaxException("ECMAScript has no POSIX classes", text, pos);
      }
      boolean isClass = ahead(CLASS_ESCAPE) != null;
      char c = text.charAt(pos++);
      boolean plainDash = c == '-' && (afterClass || ahead(CLASS_ESCAPE) != null);
      out.append(c == '\\' ? escape(true) : c == '[' || c == '&' || plainDash ? "\\" + c : c);
      afterClass = isClass;
    }
    out.append(pos++ < text.length() ? "]" : "");
  }

  private String escape(boolean inClass) {
    Matcher braced = take(BRACED);
    if (braced != null) {
      return braced.group(1) == null
          ? "\\k<" + groupName(braced.group(3)) + ">"
          : braced.group(1).equals("u")
              ? "\\x{" + braced.group(2) + "}"
              : "\\" + braced.group(1) + "{" + property(braced.group(2)) + "}";
    } else if (pos == text.length()) {
      return "\\";
    }
    char c = text.charAt(pos++);
    return switch (c) {
      case 's' -> "[" + SPACES + "]";
      case 'S' -> "[^" + SPACES + "]";
      case 'b' -> inClass ? "\\x08" : "(?:" + BOUNDARY + ")";
      case 'B' -> inClass ? "B" : "(?!" + BOUNDARY + ")";
      case 'v' -> "\\x0B";
      case '0' -> pos < text.length() && Character.isDigit(text.charAt(pos)) ? "\\0" : "\\x00";
      case 'c' -> pos < text.length() ? "\\c" + Character.toUpperCase(text.charAt(pos++)) : "c";
      default -> Character.isLetter(c) && "dDwWfnrtxupPAzZhR".indexOf(c) < 0 ? "" + c : "\\" + c;
    };
  }

  private static String property(String name) {
    String plain = name.replaceFirst("^(General_Category|gc)=", "");
    return CATEGORIES.getOrDefault(plain, plain.replace("Script_Extensions=", "script="));
  }

  /** Java allows only letters and digits in one. */
  private static String groupName(String name) {
    return "g" + HexFormat.of().formatHex(name.getBytes(StandardCharsets.UTF_8));
  }
}
