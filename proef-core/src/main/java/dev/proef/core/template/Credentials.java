package dev.proef.core.template;

import dev.proef.core.diag.Diagnostic;
import dev.proef.core.hurl.Entry;
import dev.proef.core.hurl.FieldNames;
import dev.proef.core.hurl.Placeholder;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells which headers and variables carry credentials, and keeps their values out of messages. */
public final class Credentials {
  public static final String MASK = "***";

  /** How the name of a variable that supplies a secret begins. */
  public static final String SECRET_VARIABLE = "PROEF_SECRET_";

  private static final Pattern SENSITIVE =
      Pattern.compile("TOKEN|KEY|SECRET|PASS", Pattern.CASE_INSENSITIVE);
  private static final Pattern QUOTED = Pattern.compile("`([^`]+)`");

  /** Shorter texts overlap by chance. */
  private static final int SHORTEST = 4;

  private static final List<String> CREDENTIAL_VARIABLE_ENDINGS =
      List.of("TOKEN", "SECRET", "PASSWORD", "KEY");

  private static final Pattern SURELY_SECRET = Pattern.compile("(?i).*(?:TOKEN|SECRET|PASSWORD)");
  private static final Pattern NO_SECRET = Pattern.compile("(?i).{0,3}|true|false|null|none");

  /** Many headers end in "key" or "token" and open nothing: they page, route or deduplicate. */
  private static final Pattern HARMLESS_HEADER =
      Pattern.compile(
          "(?:idempotenc[ey]|page|paging|pagination|continuation|cursor|next|prev(?:ious)?|sync|\\block|websocket"
              + "|partition|cache|surrogate|routing|shard|sort|dedup(?:lication)?|correlation|trace"
              + "|object|request|public)[-_]?(?:key|token)$");

  private static final Endings CREDENTIAL_HEADER_ENDINGS =
      new Endings(
          "authorization",
          "authentication",
          "auth",
          "cookie",
          "key",
          "token",
          "secret",
          "password",
          "jwt",
          "session",
          "session-id",
          "sessionid");

  private static final Endings CREDENTIAL_NAME_ENDINGS =
      new Endings(
          ("token secret password passwd passphrase jwt authorization apikey api-key api_key"
                  + " secretkey secret-key secret_key privatekey private-key private_key"
                  + " accesskey access-key access_key")
              .split(" "));

  private static final int SHORTEST_CREDENTIAL = 8;

  private static final Pattern ORDINARY =
      Pattern.compile(
          String.join(
              "|",
              // One word. Five consonants in a row are the mark of a random text.
              "(?=[A-Za-z]{1,13}$)(?!.*(?i:[^aeiouy]{5}))(?:[A-Z]?[a-z]{1,12}|[A-Z]{1,12})",
              // A number, up to a time in milliseconds; a date, with or without its time.
              "-?[0-9]{1,13}(?:\\.[0-9]{1,6})?",
              "-?[0-9]\\.[0-9]{1,17}(?:[eE][-+]?[0-9]{1,3})?",
              "[0-9]{4}-[0-9]{2}-[0-9]{2}(?:[T ][0-9:.]{5,18}(?:Z|[+-][0-9:]{4,5})?)?",
              // A language, a time zone, the address of a site or a page.
              "[a-z]{2,3}-[A-Z][a-z]{3}(?:-[A-Z]{2})?",
              "[A-Z][a-z]{1,12}(?:(?:/|%2F|_)[A-Z][a-z]{1,12}){1,3}",
              "(?:https?://[\\w.-]+(?::[0-9]+)?)?(?:(?:/|%2F)(?:v[0-9]{1,2}|[a-z-]{0,16})){0,6}"));

  private Credentials() {}

  /** Whether a request header carries a credential, as {@code Cookie} and {@code X-Api-Key} do. */
  public static boolean isCredentialHeader(String name) {
    return endsIn(name, CREDENTIAL_HEADER_ENDINGS);
  }

  /**
   * Whether the name of a capture, a reply's header or a body's member says that it holds a
   * credential.
   */
  public static boolean isCredentialName(String name) {
    return endsIn(name, CREDENTIAL_NAME_ENDINGS);
  }

  /**
   * The variables that an entry sends under such names, in its query or its body.
   *
   * @param text that which it was parsed from
   */
  public static List<String> readIntoFields(Entry entry, String text) {
    List<String> variables = new ArrayList<>(0);
    for (Placeholder read : entry.placeholders()) {
      if (entry.request().span().contains(read.span())
          && isCredentialName(FieldNames.at(text, read.span().start()))) {
        variables.add(read.name().text());
      }
    }
    return variables;
  }

  /** The letters that such a name can end in, by which a search passes over most words. */
  public static String lastLettersOfNames() {
    return CREDENTIAL_NAME_ENDINGS.lastLetters()
        + CREDENTIAL_NAME_ENDINGS.lastLetters().toUpperCase(Locale.ROOT);
  }

  private static boolean endsIn(String name, Endings endings) {
    String ending = endings.of(name);
    return ending != null
        && (!(ending.endsWith("key") || ending.endsWith("token"))
            || !HARMLESS_HEADER.matcher(name.toLowerCase(Locale.ROOT)).find());
  }

  /** Whether an environment variable is masked like a secret, whatever it feeds. */
  public static boolean isCredentialVariable(String name) {
    for (String ending : CREDENTIAL_VARIABLE_ENDINGS) {
      if (name.regionMatches(true, name.length() - ending.length(), ending, 0, ending.length())) {
        return true;
      }
    }
    return false;
  }

  /**
   * Whether an environment variable is a credential however ordinary its value. A weak password is
   * still a password, but {@code SORT_KEY=name} and {@code USE_TOKEN=true} hold none.
   */
  public static boolean isSurelySecret(String name, String value) {
    return SURELY_SECRET.matcher(name).matches() && !NO_SECRET.matcher(value).matches();
  }

  /** Whether a value is so short or common that masking it everywhere would blot out other text. */
  public static boolean isOrdinary(String value) {
    return value.length() < SHORTEST_CREDENTIAL || ORDINARY.matcher(value).matches();
  }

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
        || (start.length() >= SHORTEST && value.contains(start))
        || (!start.equals(quoted) && endsInside(start, value));
  }

  /** Whether a quote was cut short in the midst of the value. */
  private static boolean endsInside(String start, String value) {
    return value.length() >= SHORTEST && start.contains(value.substring(0, SHORTEST));
  }
}
