package dev.proef.core.template;

import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the credentials in the value of a header, or in a login. */
public final class CredentialText {
  /** Any other first word may be part of the credential. */
  private static final Pattern SCHEME =
      Pattern.compile(
          "(?:Bearer|Basic|Digest|Token|DPoP|Negotiate|NTLM|OAuth|Api-?Key|Hawk|AWS4-HMAC-SHA256)"
              + "(?:\\s+|$)",
          Pattern.CASE_INSENSITIVE);

  private static final Pattern PARAMETER = Pattern.compile("(?<![\\w-])([\\w-]++)=\"?([^\",\\s]+)");

  private static final Pattern URL_LOGIN =
      Pattern.compile("[A-Za-z][A-Za-z0-9+.-]*+://([^/?#\\s]+)@");

  private static final Pattern URL_WITH_QUERY =
      Pattern.compile("[A-Za-z][A-Za-z0-9+.-]*+://[^?#\\s]*+(?=[?#])|/[^?#\\s]*+(?=[?#])");

  private static final Pattern QUERY_FIELD = Pattern.compile("[?#&]([\\w.-]++)=([^&#\\s]++)");

  private static final Pattern MEMBER = Pattern.compile("\"([\\w.-]++)\"\\s*+:\\s*+\"([^\"]++)");

  private CredentialText() {}

  /** Whether JSON has a string under a credential's name. */
  public static boolean hasMember(String json) {
    return json.indexOf('"') >= 0 && namedIn(json, MEMBER).findAny().isPresent();
  }

  /** What a value that is a URL holds under credentials' names, in its query or its fragment. */
  public static List<String> inQueryOf(String url) {
    if (url.indexOf('=') < 0 || !URL_WITH_QUERY.matcher(url).lookingAt()) {
      return List.of();
    }
    return namedIn(url, QUERY_FIELD).toList();
  }

  /** A value without what {@link #inQueryOf} and {@link #hasMember} find in it. */
  public static String withoutNamed(String value) {
    String rest = value;
    for (String named : Stream.concat(inQueryOf(value).stream(), namedIn(value, MEMBER)).toList()) {
      rest = rest.replace(named, "");
    }
    return rest;
  }

  private static Stream<String> namedIn(String text, Pattern nameAndValue) {
    return nameAndValue
        .matcher(text)
        .results()
        .filter(field -> Credentials.isCredentialName(field.group(1)))
        .map(field -> field.group(2))
        .filter(value -> !Credentials.isOrdinary(value));
  }

  /** The {@code name:password} of a value that is a URL with one. */
  public static Optional<String> loginOf(String url) {
    if (url.indexOf('@') < 0) {
      return Optional.empty();
    }
    Matcher login = URL_LOGIN.matcher(url);
    return login.lookingAt() ? Optional.of(login.group(1)) : Optional.empty();
  }

  /** Tells the credentials in the value of a header that carries them. */
  public static void find(String name, String value, Consumer<String> found) {
    rewrite(
        name,
        value,
        credential -> {
          found.accept(credential);
          return credential;
        });
    if (isCookie(name)) {
      return;
    }
    String last = value.substring(value.strip().lastIndexOf(' ') + 1).strip();
    if (value.regionMatches(true, 0, "Basic ", 0, "Basic ".length())) {
      findInBasic(last, found);
    } else if (last.indexOf('=') < 0 || last.endsWith("=")) {
      found.accept(last);
    } else {
      PARAMETER
          .matcher(value)
          .results()
          .filter(it -> Credentials.isCredentialHeader(it.group(1)))
          .forEach(it -> found.accept(it.group(2)));
    }
  }

  /** Tells the credential in {@code name:password}, which some APIs have as the name. */
  public static void findInLogin(String login, Consumer<String> found) {
    int colon = login.indexOf(':');
    boolean hasPassword = colon >= 0 && colon < login.length() - 2;
    found.accept(
        hasPassword ? login.substring(colon + 1) : colon < 0 ? login : login.substring(0, colon));
  }

  /** A credential without the scheme that a capture or a variable may hold along with it. */
  public static String withoutScheme(String value) {
    Matcher scheme = SCHEME.matcher(value);
    return scheme.lookingAt() ? value.substring(scheme.end()) : value;
  }

  /** Passes each credential in a header's value through {@code each}. An empty one is none. */
  public static String rewrite(String name, String value, UnaryOperator<String> each) {
    if (!isCookie(name)) {
      String credential = withoutScheme(value);
      return credential.isEmpty()
          ? value
          : value.substring(0, value.length() - credential.length()) + each.apply(credential);
    }
    String[] pairs = value.split(";", -1);
    // What follows the first pair of a Set-Cookie is its attributes.
    for (int i = 0; i < (name.equalsIgnoreCase("Cookie") ? pairs.length : 1); i++) {
      int start = pairs[i].indexOf('=') + 1;
      String cookie = pairs[i].substring(start).strip().replace("\"", "");
      if (!cookie.isEmpty()) {
        pairs[i] = pairs[i].substring(0, start) + each.apply(cookie);
      }
    }
    return String.join(";", pairs);
  }

  private static void findInBasic(String encoded, Consumer<String> found) {
    try {
      findInLogin(new String(Base64.getDecoder().decode(encoded), StandardCharsets.UTF_8), found);
    } catch (IllegalArgumentException notBase64) {
      // Invalid base64 holds no password that a server could decode and echo.
    }
  }

  private static boolean isCookie(String name) {
    return name.equalsIgnoreCase("Cookie") || name.equalsIgnoreCase("Set-Cookie");
  }
}
