package dev.proef.core.importing.write;

import dev.proef.core.importing.model.CredentialSigns;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the values that a text gives to the names of credentials: in JSON, GraphQL, XML and
 * queries, also where one stands in a string of another. The text need not be well-formed.
 */
final class NamedValues {
  /** The place of a value, without its quotes or markup. */
  record Found(String name, int start, int end) {}

  private static final int MAX_DEPTH = 8;
  private static final String STRING = "\"((?:[^\"\\\\]++|\\\\.)*+)\"";
  private static final Pattern LINE_STRING = Pattern.compile("\"((?:[^\"\\\\\\n]++|\\\\.)*+)\"");
  private static final Pattern ESCAPE = Pattern.compile("\\\\(?:u(\\p{XDigit}{4})|(.))");
  private static final Pattern STRUCTURE = Pattern.compile("\\s*+[{\\[]");

  /** A member, an argument, an attribute, or a GraphQL variable with a default. */
  private static final Pattern NAME =
      Pattern.compile(
          "\"([^\"\\\\]{1,64})\"\\s*+:\\s*+|'([\\w.-]{1,64})'\\s*+:\\s*+"
              + "|\\$(\\w{1,64}+)\\s*+:\\s*+[\\w!\\[\\]]++\\s*+=\\s*+"
              + "|(?<![\\w.-])(?<!xmlns:)([\\w.-]{1,64}+)\\s*+(?::\\s*+|=\\s*+(?=[\"']))");

  /** A short number is a count or a flag. */
  private static final Pattern SCALAR =
      Pattern.compile(
          "(?s)\"\"\"\\s*+(.*?)\\s{0,99}\"\"\"|"
              + STRING
              + "|'([^']*+)'|(?<![\\w.-])(\\d{4,}+)(?=\\s*+[,}\\])])");

  private static final Pattern VALUE_MEMBER =
      Pattern.compile("(?i)\\{(?:[^{}]{0,200}?[\\s,])??\"?value\"?\\s*+:\\s*+");

  /** As in {@code {"name": "password", "value": …}}, or the same as attributes. */
  private static final Pattern NAME_THEN_VALUE =
      Pattern.compile(
          "(?i)\\b(?:name|key)\"?\\s*+[:=]\\s*+[\"']([\\w.-]{1,64})[\"'][\\s,]*+"
              + "(?:\"?value\"?\\s*+[:=]\\s*+|(>))");

  private static final Pattern START_TAG =
      Pattern.compile(
          "<(?:[\\w.-]++:)?([\\w.-]{1,64})(?:\\s(?:[^<>\"']++|\"[^<\"]*+\"|'[^<']*+')*+)?(?<!/)>"
              + "(?:\\s*+<(?i:value)>)?");
  private static final Pattern CONTENT = Pattern.compile("(?s)<!\\[CDATA\\[(.*?)]]>|([^<]++)(?=<)");

  private static final String PARAMETER = "(?<![^?&])([\\w.%\\[\\]-]{1,64})=";
  private static final Pattern IN_QUERY = Pattern.compile(PARAMETER + "([^&#\\s\"]++)");
  private static final Pattern IN_XML_QUERY = Pattern.compile(PARAMETER + "([^&#\\s\"<]++)");

  private final String text;
  private final BiPredicate<String, String> isSecretParameter;
  private final List<Found> found = new ArrayList<>();

  /** The insides of the strings that were searched by themselves. */
  private final BitSet searched = new BitSet();

  private NamedValues(String text, BiPredicate<String, String> isSecretParameter) {
    this.text = text;
    this.isSecretParameter = isSecretParameter;
  }

  /**
   * In the order of the text, and without overlaps.
   *
   * @param isSecretParameter judges the name and the value of a query's parameter
   */
  static List<Found> in(String text, BiPredicate<String, String> isSecretParameter) {
    List<Found> all = new NamedValues(text, isSecretParameter).search(0);
    all.sort(Comparator.comparingInt(Found::start));
    List<Found> apart = new ArrayList<>();
    for (Found next : all) {
      if (apart.isEmpty() || apart.get(apart.size() - 1).end() <= next.start()) {
        apart.add(next);
      } else {
        Found last = apart.remove(apart.size() - 1);
        apart.add(new Found(last.name(), last.start(), Math.max(last.end(), next.end())));
      }
    }
    return apart;
  }

  private List<Found> search(int depth) {
    // Elsewhere a quote may stand alone, and so does not show what is inside a string.
    boolean structured = STRUCTURE.matcher(text).lookingAt();
    for (Matcher string = LINE_STRING.matcher(text); depth < MAX_DEPTH && string.find(); ) {
      if (structured || string.group(1).contains("\\\"")) {
        inString(string.start(1), string.end(1), depth);
      }
    }
    for (MatchResult name : named(NAME)) {
      value(name.group(filledGroup(name)), name.end());
    }
    for (MatchResult pair : named(NAME_THEN_VALUE)) {
      if (pair.group(2) == null) {
        value(pair.group(1), pair.end());
      } else {
        content(pair.group(1), pair.end());
      }
    }
    named(START_TAG).forEach(tag -> content(tag.group(1), tag.end()));
    (text.stripLeading().startsWith("<") ? IN_XML_QUERY : IN_QUERY)
        .matcher(text)
        .results()
        .filter(it -> !searched.get(it.end(1)) && isSecretParameter.test(it.group(1), it.group(2)))
        .forEach(it -> add(it.group(1), it.start(2), it.end(2)));
    return found;
  }

  /** The matches that start with a credential's name. */
  private List<MatchResult> named(Pattern pattern) {
    return pattern
        .matcher(text)
        .results()
        .filter(it -> !searched.get(it.end() - 1))
        .filter(it -> CredentialSigns.isSecretName(it.group(filledGroup(it))))
        .toList();
  }

  private static int filledGroup(MatchResult match) {
    int group = 1;
    while (match.start(group) < 0) {
      group++;
    }
    return group;
  }

  /** Searches what a string says, once its escapes are read. */
  private void inString(int start, int end, int depth) {
    searched.set(start, end);
    if (text.substring(start, end).chars().noneMatch(c -> ":=<\\".indexOf(c) >= 0)) {
      return;
    }
    StringBuilder plain = new StringBuilder();
    int[] offsets = new int[end - start + 1];
    Matcher escape = ESCAPE.matcher(text);
    int at = start;
    while (at < end) {
      offsets[plain.length()] = at;
      boolean escaped = text.charAt(at) == '\\' && escape.region(at, end).lookingAt();
      plain.append(escaped ? unescaped(escape) : text.charAt(at));
      at = escaped ? escape.end() : at + 1;
    }
    offsets[plain.length()] = end;
    for (Found it : new NamedValues(plain.toString(), isSecretParameter).search(depth + 1)) {
      add(it.name(), offsets[it.start()], offsets[it.end()]);
    }
  }

  private static char unescaped(MatchResult escape) {
    if (escape.group(1) != null) {
      return (char) Integer.parseInt(escape.group(1), 16);
    }
    char letter = escape.group(2).charAt(0);
    int control = "nrt".indexOf(letter);
    return control < 0 ? letter : "\n\r\t".charAt(control);
  }

  /** A scalar, those of a list, or the {@code value} of an object. */
  private void value(String name, int start) {
    Matcher scalar = SCALAR.matcher(text).useTransparentBounds(true);
    Matcher member = VALUE_MEMBER.matcher(text);
    int lists = 0;
    int objects = 0;
    int at = start;
    while (at < text.length()) {
      char next = text.charAt(at);
      if (scalar.region(at, text.length()).lookingAt()) {
        if (objects == 0) {
          add(name, scalar);
        }
        at = scalar.end();
      } else {
        if (next == '{'
            && objects == 0
            && member.region(at, text.length()).lookingAt()
            && scalar.region(member.end(), text.length()).lookingAt()) {
          add(name, scalar);
        }
        lists += next == '[' ? 1 : next == ']' ? -1 : 0;
        objects += next == '{' ? 1 : next == '}' ? -1 : 0;
        at++;
      }
      if (lists <= 0) {
        return;
      }
    }
  }

  /** An element's text and CDATA up to the next tag, without the space that lays them out. */
  private void content(String name, int start) {
    Matcher piece = CONTENT.matcher(text);
    for (int at = start; piece.region(at, text.length()).lookingAt(); at = piece.end()) {
      int group = filledGroup(piece);
      String value = piece.group(group);
      int from = piece.end(group) - value.stripLeading().length();
      add(name, from, from + value.strip().length());
    }
  }

  private void add(String name, MatchResult scalar) {
    int group = filledGroup(scalar);
    add(name, scalar.start(group), scalar.end(group));
  }

  private void add(String name, int start, int end) {
    if (start < end) {
      found.add(new Found(name, start, end));
    }
  }
}
