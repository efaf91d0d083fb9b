package dev.proef.core.openapi;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Media types, and the {@code content} tables that list them. */
public final class MediaTypes {
  public static final String FORM = "application/x-www-form-urlencoded";

  private MediaTypes() {}

  /** A {@code Content-Type} in lower case and without its parameters. */
  public static String essence(String contentType) {
    int semicolon = contentType.indexOf(';');
    return (semicolon < 0 ? contentType : contentType.substring(0, semicolon))
        .strip()
        .toLowerCase(Locale.ROOT);
  }

  public static boolean isJson(String contentType) {
    String essence = essence(contentType);
    return essence.endsWith("/json") || essence.endsWith("+json");
  }

  public static boolean isForm(String contentType) {
    return essence(contentType).equals(FORM);
  }

  /**
   * The keys of a table that cover a {@code Content-Type} most closely. There are several when it
   * lacks the parameter that tells them apart.
   */
  public static List<String> select(Element content, String contentType) {
    String essence = essence(contentType);
    String family = essence.substring(0, essence.indexOf('/') + 1) + "*";
    String suffix = essence.contains("+") ? essence.substring(essence.lastIndexOf('+')) : "";
    Set<String> keys = content.members().keySet();
    for (String wanted : List.of(essence, family + suffix, family, "*/*")) {
      TreeMap<Integer, List<String>> byFit = new TreeMap<>();
      for (String key : keys) {
        if (essence(key).equals(wanted)) {
          fit(key, contentType)
              .ifPresent(fit -> byFit.computeIfAbsent(fit, it -> new ArrayList<>()).add(key));
        }
      }
      if (!byFit.isEmpty()) {
        return byFit.lastEntry().getValue();
      }
    }
    return List.of();
  }

  /**
   * Higher for each parameter that both have, lower for each that is not sent; absent if one
   * differs.
   */
  private static OptionalInt fit(String key, String contentType) {
    int fit = 0;
    for (Map.Entry<String, String> declared : parameters(key).entrySet()) {
      String sent = parameters(contentType).get(declared.getKey());
      if (sent != null && !sent.equals(declared.getValue())) {
        return OptionalInt.empty();
      }
      fit += sent == null ? -1 : 100;
    }
    return OptionalInt.of(fit);
  }

  /** Without those that say how a body is encoded, and not what it holds. */
  private static Map<String, String> parameters(String type) {
    Map<String, String> parameters = new HashMap<>();
    for (String part : type.toLowerCase(Locale.ROOT).split(";", -1)) {
      String[] halves = part.split("=", 2);
      if (halves.length == 2) {
        parameters.put(halves[0].strip(), halves[1].replace("\"", "").strip());
      }
    }
    parameters.keySet().removeAll(List.of("charset", "boundary"));
    return parameters;
  }

  static List<Element> schemas(Element content, Predicate<String> wanted) {
    return content.resolvedMembers().entrySet().stream()
        .filter(entry -> wanted.test(essence(entry.getKey())))
        .map(entry -> entry.getValue().get("schema"))
        .toList();
  }
}
