package dev.proef.core.importing.openapi;

import dev.proef.core.importing.model.ImportText;
import dev.proef.core.importing.model.ImportText.Kind;
import dev.proef.core.importing.model.ImportedAuth;
import dev.proef.core.importing.model.ImportedAuth.BasicLogin;
import dev.proef.core.importing.model.ImportedAuth.HeaderAuth;
import dev.proef.core.importing.model.ImportedAuth.NoAuth;
import dev.proef.core.importing.model.ImportedAuth.QueryAuth;
import dev.proef.core.importing.model.ImportedField;
import dev.proef.core.openapi.Contract;
import dev.proef.core.openapi.Element;
import dev.proef.core.openapi.Operation;
import dev.proef.core.template.Credentials;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Chooses, of the ways to be let in to an operation, the one that a test would use. */
final class SecurityChoice {
  /** A document can say only in prose that a key needs a word before it. */
  private static final Pattern PREFIX =
      Pattern.compile(
          "(?i)(?:prepend|prefix|preced|format|Authorization:)[^.]{0,30}?\\b(token|bearer|bot)\\b");

  private final Map<String, Element> schemes;
  private final Map<String, String> secrets = new HashMap<>();

  SecurityChoice(Contract contract) {
    schemes = contract.securitySchemes();
  }

  /** Absent when no way can be written as a header or a parameter. */
  Optional<ImportedAuth> of(Operation operation) {
    List<List<String>> ways = operation.security();
    boolean open = ways.isEmpty() || ways.contains(List.of());
    return ways.stream()
        .filter(way -> !way.isEmpty() && way.stream().allMatch(it -> rank(it) >= 0))
        .min(Comparator.comparingInt(way -> way.stream().mapToInt(this::rank).sum()))
        .map(this::auth)
        .or(() -> open ? Optional.of(new NoAuth()) : Optional.empty());
  }

  /** Lower is better, and one that cannot be used is negative. */
  private int rank(String name) {
    Element scheme = schemes.get(name);
    if (scheme == null) {
      return -1;
    }
    return switch (scheme.text("type")) {
      case "oauth2", "openIdConnect" -> 2;
      case "http" ->
          isBasic(scheme) ? 3 : scheme.text("scheme").equalsIgnoreCase("bearer") ? 1 : -1;
      case "apiKey" ->
          !scheme.text("in").equals("header")
              ? 5
              : Credentials.isCredentialHeader(scheme.text("name")) ? 1 : 4;
      default -> -1;
    };
  }

  private static boolean isBasic(Element scheme) {
    return scheme.text("scheme").equalsIgnoreCase("basic");
  }

  private ImportedAuth auth(List<String> way) {
    List<ImportedField> headers = new ArrayList<>();
    for (String name : way) {
      Element scheme = Objects.requireNonNull(schemes.get(name));
      String key = scheme.text("name");
      if (isBasic(scheme) && way.size() == 1) {
        return new BasicLogin(
            ImportText.of(Kind.VARIABLE, "login"), ImportText.of(Kind.SECRET, "password"));
      } else if (!scheme.text("type").equals("apiKey")) {
        headers.add(header("Authorization", isBasic(scheme) ? "Basic " : "Bearer ", name, "token"));
      } else if (scheme.text("in").equals("cookie")) {
        headers.add(header("Cookie", key + "=", name, key));
      } else if (scheme.text("in").equals("query") && way.size() == 1) {
        return new QueryAuth(new ImportedField(key, secret(name, key)));
      } else if (key.equalsIgnoreCase("authorization")) {
        Matcher prefix = PREFIX.matcher(scheme.text("description"));
        headers.add(header(key, prefix.find() ? prefix.group(1) + " " : "", name, "token"));
      } else if (scheme.text("in").equals("header")) {
        headers.add(header(key, "", name, key.replaceFirst("(?i)^x-", "")));
      }
    }
    return new HeaderAuth(headers);
  }

  private ImportedField header(String name, String prefix, String scheme, String secretName) {
    return new ImportedField(name, ImportText.literal(prefix).plus(secret(scheme, secretName)));
  }

  private ImportText secret(String scheme, String wanted) {
    return ImportText.of(
        Kind.SECRET,
        secrets.computeIfAbsent(scheme, it -> secrets.containsValue(wanted) ? it : wanted));
  }
}
