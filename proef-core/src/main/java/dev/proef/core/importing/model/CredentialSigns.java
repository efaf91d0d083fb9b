package dev.proef.core.importing.model;

import dev.proef.core.template.Credentials;
import java.util.regex.Pattern;

/** What shows that something in a source is a credential. */
public final class CredentialSigns {
  /** Tokens that say what they are, so that their names and places do not matter. */
  public static final Pattern TOKEN =
      Pattern.compile(
          String.join(
              "|",
              "(?<![\\w-])eyJ[\\w-]{8,}+(?:\\.[\\w-]*+){2,4}", // A JSON Web Token.
              "(?<![A-Za-z0-9])(?:gh[opsur]_|github_pat_|glpat-|npm_|xox[abeprs]-|[rs]k_(?:live|test)_|sk-|whsec_|AIza|ya29\\.|PMAK-)(?=[\\w-]{0,99}[0-9])(?=[\\w-]{0,99}[A-Za-z0-9]{16})[\\w-]{20,}+",
              "(?<=\\b[Bb]earer )(?=[\\w.~+/-]{0,99}[0-9])[\\w.~+/-]{16,}+=*+",
              "-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----[^-]++-----END [A-Z ]{0,20}PRIVATE KEY-----"));

  private static final Pattern ALSO_SECRET =
      Pattern.compile(
          "(?i).*(passwd|pwd|passphrase|(?<![a-z])pass|(private|access|secret)[-_]?key|credentials?"
              + "|password[-_]?(confirm(ation)?|repeat|again|\\d))");
  private static final Pattern FIELD_END = Pattern.compile("(?i)(?:]|%5D)$");
  private static final Pattern SENSITIVE =
      Pattern.compile("(?i)pass|pwd|secret|token|key|cred|auth|session|cookie");
  private static final Pattern QUOTED_CREDENTIAL =
      Pattern.compile(
          "(?i)((?:pass(?:word|wd)?|pwd|secret|token|key|authorization|cookie)[\"']?\\]?\\s*"
              + "(?:[:,]|={1,3}|\\)(?:\\.\\w+){1,4}\\()\\s*(?:value\\s*:\\s*)?)([\"'`])(?:(?!\\2).)+\\2");
  private static final Pattern BARE_CREDENTIAL =
      Pattern.compile(
          "(?i)(\\b(?:Bearer|Basic) |(?:password|secret|token|key)=|://[^/:\\s]{1,99}:(?=[^/@\\s]+@))"
              + "[\\w.~+/=%!-]{4,}");

  private CredentialSigns() {}

  /** Of a nested field such as {@code user[password]}, the last name counts. */
  public static boolean isSecretName(String name) {
    String last = FIELD_END.matcher(name).replaceFirst("");
    return Credentials.isCredentialName(last) || ALSO_SECRET.matcher(last).matches();
  }

  /** A far looser test, for where a wrong yes costs nothing. */
  public static boolean mayNameOne(String text) {
    return SENSITIVE.matcher(text).find();
  }

  /** Code without the values that it gives to such names. */
  public static String maskedCode(String code) {
    String masked = QUOTED_CREDENTIAL.matcher(code).replaceAll("$1$2***$2");
    return BARE_CREDENTIAL.matcher(masked).replaceAll("$1***");
  }
}
