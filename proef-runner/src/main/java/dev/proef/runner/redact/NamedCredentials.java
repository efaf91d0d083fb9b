package dev.proef.runner.redact;

import dev.proef.core.event.Exchange;
import dev.proef.core.template.CredentialText;
import dev.proef.core.template.Credentials;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the values whose names say that they are credentials: in JSON, a form or a query, a
 * multipart form and XML. It goes by what stands around a name, so the text may be cut short,
 * malformed, or quoted inside another. Like {@link Redactor}, it holds bytes as a Latin-1 string.
 */
final class NamedCredentials {
  /**
   * @param value without its escapes
   * @param isText false for a JSON number, where a mask would spoil the document
   */
  record Found(int start, int end, String value, boolean isText) {}

  private static final int LONGEST_NAME = 100;
  private static final String LAST_LETTERS = Credentials.lastLettersOfNames();

  private static final Pattern NEXT_ITEM = Pattern.compile("\\s*+,\\s*+");

  /** A list stands for its items, and an object for its member {@code value}. */
  private static final Pattern BEFORE_VALUE =
      Pattern.compile("\\s*+(?:(\\[)\\s*+|\\{[^{}]{0,500}?\"value\\\\*+\"\\s*+:\\s*+)?");

  private static final Pattern NUMBER = Pattern.compile("[0-9]++(?![.eE])");
  private static final Pattern FIELD = Pattern.compile("[^&\\s\"'\\\\<>#]*[^&\\s\"'\\\\<>#;,]");
  private static final Pattern ATTRIBUTE =
      Pattern.compile("([\"'])(?![,:\\]}])([^\"'<]++)\\1(?=[\\s/>])");
  private static final Pattern PART =
      Pattern.compile("\"\r\n(?:[^\r\n]++\r\n){0,9}\r\n([^\r]++)(?=\r\n--|\\z)");
  private static final Pattern CONTENT =
      Pattern.compile(
          "(?:\\s[^<>]{0,500}+)?(?<!/)>\\s*+(?:<!\\[CDATA\\[)?+"
              + "([^<\"\\\\]*?)(?:]]>|(?<!\\s)\\s*+(?:</|\\z))");

  /** What an API says of a field that it refuses, such as {@code too_short}. */
  private static final Pattern COMPLAINT =
      Pattern.compile("(?s).*[^!-~].*|(?:[A-Z]?[a-z]{2,13}+[_.-]?){1,6}|(?:[A-Z]{2,13}+_?){1,6}");

  private final String text;
  private final List<Found> found = new ArrayList<>();

  private NamedCredentials(String text) {
    this.text = text;
  }

  static List<Found> in(String bytes) {
    NamedCredentials search = new NamedCredentials(bytes);
    for (int i = 1; i < bytes.length(); i++) {
      if (!isInName(bytes.charAt(i)) && LAST_LETTERS.indexOf(bytes.charAt(i - 1)) >= 0) {
        i = Math.max(i, search.afterName(i));
      }
    }
    return search.found;
  }

  static List<Found> inRequest(Exchange.Request request) {
    List<Found> all = in(Redactor.bytesOf(request.url()));
    all.addAll(in(request.body().text(StandardCharsets.ISO_8859_1)));
    return all;
  }

  /**
   * Those in a reply's body. A refusal names fields to complain of them, and that stays readable
   * unless it repeats what was sent.
   *
   * @param bytes the body, or its start
   */
  static List<Found> inReply(Exchange exchange, String bytes) {
    List<Found> all = in(bytes);
    if (!all.isEmpty() && exchange.response().filter(it -> it.status() >= 400).isPresent()) {
      Set<String> sent = new HashSet<>();
      inRequest(exchange.request()).forEach(it -> sent.add(it.value));
      all.removeIf(it -> !sent.contains(it.value) && isComplaint(it.value));
    }
    return all;
  }

  private static boolean isComplaint(String value) {
    String rest = CredentialText.withoutScheme(value);
    return COMPLAINT.matcher(rest).matches()
        && (Credentials.isOrdinary(rest) || !rest.matches("[a-z]+|[A-Z]+"));
  }

  /** Takes the value of the name that ends here, if there is one, and says how far it has read. */
  private int afterName(int end) {
    int start = end;
    while (start > 0 && end - start < LONGEST_NAME && isInName(text.charAt(start - 1))) {
      start--;
    }
    if (!Credentials.isCredentialName(text.substring(start, end))) {
      return end;
    }
    char before = start == 0 ? '&' : text.charAt(start - 1);
    // As in `user[password]`.
    int at = end + (text.startsWith("]", end) ? 1 : text.startsWith("%5D", end) ? 3 : 0);
    if (text.startsWith("=", at)) {
      return " \t\n:".indexOf(before) >= 0 && "\"'".indexOf(charAt(at + 1)) >= 0
          ? take(ATTRIBUTE, at + 1, 2, DecodedText::withoutEntities)
          : "&?#;'\"\n[%".indexOf(before) >= 0
              ? take(FIELD, at + 1, 0, DecodedText::withoutFormEncoding)
              : at;
    } else if (before == '<' || (before == ':' && isInOpeningTag(start - 1))) {
      return take(CONTENT, at, 1, DecodedText::withoutEntities);
    } else if (text.startsWith("\"\r\n", at) && text.startsWith("name=\"", nameOfPart(start))) {
      return take(PART, at, 1, DecodedText::utf8);
    }
    return member(at);
  }

  private boolean isInOpeningTag(int colon) {
    int start = colon;
    while (start > 0 && isInName(text.charAt(start - 1))) {
      start--;
    }
    return charAt(start - 1) == '<';
  }

  private int nameOfPart(int inside) {
    return text.lastIndexOf('"', inside) - "name=".length();
  }

  private int take(Pattern shape, int from, int group, UnaryOperator<String> decoding) {
    Matcher value = shape.matcher(text).region(from, text.length());
    if (!value.lookingAt() || value.group(group).isEmpty()) {
      return from;
    }
    found.add(
        new Found(value.start(group), value.end(group), decoding.apply(value.group(group)), true));
    return value.end(group);
  }

  /** Where JSON stands inside a JSON string, each of its quotes has backslashes before it. */
  private int member(int afterName) {
    int at = afterName;
    while (charAt(at) == '\\') {
      at++;
    }
    String quote = text.substring(afterName, at) + '"';
    if (charAt(at++) != '"') {
      return afterName;
    }
    while (charAt(at) == ' ') {
      at++;
    }
    Matcher before = BEFORE_VALUE.matcher(text);
    if (charAt(at) != ':' || !before.region(at + 1, text.length()).lookingAt()) {
      return afterName;
    }
    at = before.end();
    Matcher number = NUMBER.matcher(text).region(at, text.length());
    if (number.lookingAt()) {
      found.add(new Found(at, number.end(), number.group(), false));
    }
    Matcher next = NEXT_ITEM.matcher(text);
    while (text.startsWith(quote, at)) {
      at = Math.min(text.length(), string(at + quote.length(), quote.length()) + quote.length());
      if (before.group(1) == null || !next.region(at, text.length()).lookingAt()) {
        break;
      }
      at = next.end();
    }
    return at;
  }

  /**
   * Takes a string's inside, and says where that ends.
   *
   * @param width how many characters a quote or a backslash takes at this depth of quoting
   */
  private int string(int start, int width) {
    int end = start;
    int backslashes = 0;
    for (; end < text.length() && text.charAt(end) != '\n'; end++) {
      if (text.charAt(end) == '"' && (backslashes + 1) % (2 * width) != 0) {
        end -= Math.min(backslashes, width - 1);
        break;
      }
      backslashes = text.charAt(end) == '\\' ? backslashes + 1 : 0;
    }
    if (end > start) {
      String value = DecodedText.utf8(text.substring(start, end));
      for (int depth = width; depth > 0 && value.indexOf('\\') >= 0; depth /= 2) {
        value = DecodedText.withoutBackslashes(value);
      }
      found.add(new Found(start, end, value, true));
    }
    return end;
  }

  private char charAt(int index) {
    return index >= 0 && index < text.length() ? text.charAt(index) : '\0';
  }

  private static boolean isInName(char c) {
    char lower = (char) (c | 0x20);
    return (lower >= 'a' && lower <= 'z')
        || (c >= '0' && c <= '9')
        || c == '_'
        || c == '-'
        || c == '.';
  }
}
