package dev.proef.core.template;

import dev.proef.core.diag.Diagnostic;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells which environment variables hold credentials, and keeps their values out of messages. */
public final class Credentials {
  public static final String MASK = "***";

  /** How the name of a variable that supplies a secret begins. */
  public static final String SECRET_VARIABLE = "PROEF_SECRET_";

  private static final Pattern SENSITIVE =
      Pattern.compile("TOKEN|KEY|SECRET|PASS", Pattern.CASE_INSENSITIVE);
  private static final Pattern QUOTED = Pattern.compile("`([^`]+)`");

  /** Shorter texts overlap by chance. */
  private static final int SHORTEST = 4;

  private Credentials() {}

  /** Whether a name suggests that its value is a credential. */
  public static boolean isSensitive(String name) {
    return SENSITIVE.matcher(name).find();
  }

  /**
   * The environment variable that supplies a secret. A shell can neither set a name that holds a
   * dash or a dot, nor is sure to pass one on, so those become underscores unless they are there.
   */
  public static String variable(String secret, Predicate<String> isSet) {
    String literal = SECRET_VARIABLE + secret.toUpperCase(Locale.ROOT);
    return isSet.test(literal) ? literal : literal.replaceAll("\\W", "_");
  }

  /** A name for the secret that a variable supplies. */
  public static String secret(String variable) {
    return variable.substring(SECRET_VARIABLE.length()).toLowerCase(Locale.ROOT);
  }

  /** The values of the secrets that an environment supplies. */
  public static List<String> secrets(Map<String, String> environment) {
    return environment.entrySet().stream()
        .filter(it -> it.getKey().startsWith(SECRET_VARIABLE) && !it.getValue().isEmpty())
        .map(Map.Entry::getValue)
        .toList();
  }

  /**
   * A mistake in resolved text, without the credentials that its message quotes in whole or part.
   *
   * @param written the text under the mistake, which its author sees anyway
   */
  public static Diagnostic masked(
      Diagnostic problem, String written, Map<String, String> environment) {
    return problem.withMessage(
        QUOTED
            .matcher(problem.message())
            .replaceAll(
                quote ->
                    !written.contains(quote.group(1))
                            && holdsCredential(quote.group(1), environment)
                        ? "`" + MASK + "`"
                        : Matcher.quoteReplacement(quote.group())));
  }

  private static boolean holdsCredential(String quoted, Map<String, String> environment) {
    // A message shortens what it quotes.
    String start = quoted.replace("…", "");
    return environment.entrySet().stream()
        .anyMatch(it -> overlap(it.getValue(), quoted, start) && isSensitive(it.getKey()));
  }

  private static boolean overlap(String value, String quoted, String start) {
    return value.equals(quoted)
        || (value.length() >= SHORTEST && quoted.contains(value))
        || (start.length() >= SHORTEST && value.contains(start));
  }
}
