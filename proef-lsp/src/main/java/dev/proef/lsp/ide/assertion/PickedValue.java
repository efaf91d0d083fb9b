package dev.proef.lsp.ide.assertion;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proef.core.jsonpath.JsonPath;
import dev.proef.core.lower.Escapes;
import dev.proef.core.template.Credentials;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A value in a JSON body, and the Hurl lines that can be written about it.
 *
 * @param path from the root: a {@code String} for a member and an {@code Integer} for an item
 */
public record PickedValue(List<Object> path, JsonNode value) {
  private static final int MAX_EXPONENT = 308;

  private static final Pattern CAPTURE_NAME = Pattern.compile("[A-Za-z][A-Za-z0-9_-]*");
  private static final Pattern UUID =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
  private static final Pattern ISO_DATE =
      Pattern.compile("\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d(\\.\\d+)?(Z|[+-]\\d\\d:\\d\\d)");

  /** Asserts that hold for the value, the strictest first. */
  public List<String> asserts() {
    List<String> predicates = new ArrayList<>();
    if (value.isArray()) {
      predicates.addAll(List.of("count == " + value.size(), "isList"));
    } else if (value.isObject()) {
      predicates.add("isObject");
    } else if (value.isNumber()) {
      predicates.addAll(aboutNumber());
    } else if (value.isBoolean()) {
      predicates.addAll(List.of("== " + value.asText(), "isBoolean"));
    } else if (value.isNull()) {
      predicates.add("== null");
    } else {
      predicates.addAll(aboutText(value.asText()));
    }
    predicates.add("exists");
    return predicates.stream().map(predicate -> query(path) + " " + predicate).toList();
  }

  public String capture(String name) {
    return name + ": " + query(path);
  }

  public static boolean isCaptureName(String name) {
    return CAPTURE_NAME.matcher(name).matches();
  }

  /** A name for a capture, after the nearest member. */
  public String captureName() {
    String name = "value";
    for (Object step : path) {
      if (step instanceof String member) {
        String letters = member.replaceAll("^[^A-Za-z]+", "").replaceAll("[^A-Za-z0-9_-]+", "_");
        name = letters.isEmpty() ? name : letters;
      }
    }
    return name;
  }

  /** Hurl has no exponents, and one beyond a double's range is not worth spelling out. */
  private List<String> aboutNumber() {
    String type = value.isIntegralNumber() ? "isInteger" : "isNumber";
    return Math.abs((long) value.decimalValue().scale()) > MAX_EXPONENT
        ? List.of(type)
        : List.of("== " + value.decimalValue().toPlainString(), type);
  }

  private static List<String> aboutText(String text) {
    List<String> predicates = new ArrayList<>();
    // A masked secret is not what the API sent.
    if (!text.contains(Credentials.MASK)) {
      predicates.add("== " + quoted(text));
    }
    if (UUID.matcher(text).matches()) {
      predicates.add("isUuid");
    }
    if (ISO_DATE.matcher(text).matches()) {
      predicates.add("isIsoDate");
    }
    predicates.add("isString");
    return predicates;
  }

  /** The Hurl query for the value at a path. */
  public static String query(List<Object> path) {
    StringBuilder jsonPath = new StringBuilder("$");
    for (Object step : path) {
      jsonPath.append(step instanceof String member ? JsonPath.member(member) : "[" + step + "]");
    }
    return "jsonpath " + quoted(jsonPath.toString());
  }

  /** A Hurl string that holds no template or reference, and nothing that YAML would refuse. */
  private static String quoted(String text) {
    return '"' + Escapes.QUOTED.of(text).replace("${", "$\\u{7b}") + '"';
  }
}
