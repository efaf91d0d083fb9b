package dev.proef.core.importing.script;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proef.core.importing.script.Term.Constant;
import dev.proef.core.importing.script.Term.JsonAt;
import dev.proef.core.importing.script.Term.LengthOf;
import java.util.Optional;

/** Gives a filter for the replies on which a JavaScript operator would convert an operand. */
final class Coercions {
  private static final String INTEGER = "0|-?[1-9][0-9]{0,8}";
  private static final String NUMERIC = "(?i)\\s*([-+]?([\\d.][\\w.+-]*|Infinity))?\\s*";

  private Coercions() {}

  /** For {@code <} and its like, which are false of a missing value in both languages. */
  static Optional<String> ofOrder(Term left, Term right) {
    if (left instanceof JsonAt a && right instanceof JsonAt b) {
      return Optional.of(unlike(a, b));
    } else if (left instanceof Constant && !(right instanceof Constant)) {
      return ofOrder(right, left);
    } else if (right instanceof Constant constant) {
      JsonNode value = constant.value();
      Untranslatable.unless(value.isNumber() || (value.isTextual() && !(left instanceof LengthOf)));
      if (left instanceof JsonAt json) {
        return Optional.of(
            json.path() + " && " + isNo(json, value.isNumber() ? "number" : "string"));
      }
    }
    return Optional.empty();
  }

  /** For {@code ==} and {@code !=}, beyond what {@link Claims#looselyEqual} allows for. */
  static Optional<String> ofEquality(Term left, Term right) {
    if (left instanceof JsonAt a && right instanceof JsonAt b) {
      return Optional.of(
          String.join(
              " && ",
              a.path() + " != " + b.path(),
              // Null equals a missing value, and nothing else.
              "(%s && %s || !%s && %s == null || !%s && %s == null)"
                  .formatted(hasValue(a), hasValue(b), a.path(), b.path(), b.path(), a.path()),
              "(" + isNo(a, "boolean") + " || " + isNo(b, "boolean") + ")",
              unlike(a, b)));
    } else if (left instanceof Constant && right instanceof JsonAt) {
      return ofEquality(right, left);
    } else if (left instanceof JsonAt json && right instanceof Constant constant) {
      return ofEquality(json, constant.value());
    }
    return Optional.empty();
  }

  private static Optional<String> ofEquality(JsonAt json, JsonNode value) {
    String text = value.isNumber() ? value.decimalValue().toPlainString() : value.asText();
    boolean integer = text.matches(INTEGER);
    String other;
    if (value.isBoolean()) {
      other = isNo(json, "boolean");
    } else if (value.isNumber()) {
      other =
          isNo(json, "number")
              + (integer ? " && !match(" + json.path() + ", '" + INTEGER + "')" : "");
    } else if (!value.isTextual()) {
      return Optional.empty();
    } else if (text.matches(NUMERIC)) {
      other = isNo(json, "string") + (integer ? " && " + isNo(json, "number") : "");
    } else {
      // A list stands for the text of its items.
      return Optional.of(json.item(0).path());
    }
    return Optional.of(hasValue(json) + " && " + other);
  }

  private static String hasValue(JsonAt json) {
    return json.path() + " && " + json.path() + " != null";
  }

  private static String unlike(JsonAt a, JsonAt b) {
    return "(%s || %s) && (%s || %s)"
        .formatted(isNo(a, "number"), isNo(b, "number"), isNo(a, "string"), isNo(b, "string"));
  }

  private static String isNo(JsonAt json, String type) {
    return String.valueOf(Claims.isOfType(json, type).not().filter());
  }
}
