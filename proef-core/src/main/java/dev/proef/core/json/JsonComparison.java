package dev.proef.core.json;

import com.fasterxml.jackson.databind.JsonNode;

/** Compares JSON by value, so that {@code 1} and {@code 1.0} are the same. */
public final class JsonComparison {
  private JsonComparison() {}

  public static boolean equal(JsonNode left, JsonNode right) {
    return left.equals(
        (a, b) -> a.isNumber() && b.isNumber() ? ofNumbers(a, b) : a.equals(b) ? 0 : 1, right);
  }

  public static int ofNumbers(JsonNode a, JsonNode b) {
    if (a.isInt() && b.isInt()) {
      return Integer.compare(a.intValue(), b.intValue());
    }
    if (a.isDouble() || b.isDouble()) {
      // That number was rounded when it was read, so the other must be too.
      return Double.compare(a.doubleValue() + 0.0, b.doubleValue() + 0.0);
    }
    return a.decimalValue().compareTo(b.decimalValue());
  }
}
