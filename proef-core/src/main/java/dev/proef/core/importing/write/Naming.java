package dev.proef.core.importing.write;

import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Makes identifiers, file names and prose out of whatever a source calls things. */
public final class Naming {
  private static final int LONGEST_NAME = 60;
  private static final Pattern BREAK =
      Pattern.compile("[^A-Za-z0-9]+|(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})");
  private static final Pattern DEVICE = Pattern.compile("con|prn|aux|nul|(com|lpt)[0-9]");

  private Naming() {}

  /** In lower case and ASCII. */
  public static List<String> words(String text) {
    String plain = Normalizer.normalize(text, Normalizer.Form.NFKD).replaceAll("[\\p{M}'’]", "");
    return BREAK.splitAsStream(plain).filter(it -> !it.isEmpty()).map(Naming::lower).toList();
  }

  /** Empty for a text without words. */
  public static String lastWord(String text) {
    return words(text).stream().reduce("", (first, second) -> second);
  }

  /** Such as {@code list tasks}. */
  public static String spaced(String text) {
    return String.join(" ", words(text));
  }

  /** Such as {@code listTasks}. */
  public static String camel(String text, String fallback) {
    StringBuilder name = new StringBuilder();
    for (String word : words(text)) {
      if (name.length() + word.length() <= LONGEST_NAME) {
        name.append(name.isEmpty() ? word : capitalized(word));
      }
    }
    return name.isEmpty() || Character.isDigit(name.charAt(0)) ? fallback + name : name.toString();
  }

  /** A file's name without its ending, which is safe on every system. */
  static String slug(String text) {
    String slug = String.join("-", words(text));
    slug = slug.substring(0, Math.min(slug.length(), LONGEST_NAME)).replaceFirst("-$", "");
    return slug.isEmpty() ? "api" : DEVICE.matcher(slug).matches() ? slug + "-api" : slug;
  }

  /** Without line breaks, or characters that do not show. */
  public static String oneLine(String text) {
    return text.replaceAll("[\\p{C}\\p{Z}]+", " ").strip();
  }

  public static String capitalized(String text) {
    return text.isEmpty() ? text : Character.toUpperCase(text.charAt(0)) + text.substring(1);
  }

  static String lower(String text) {
    return text.toLowerCase(Locale.ROOT);
  }
}
