package dev.proef.core.jsonpath;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.proef.core.json.JsonComparison;
import dev.proef.core.text.CodePoints;
import java.util.List;

/** How a filter compares and measures values. */
final class FilterValues {
  private FilterValues() {}

  static boolean compare(JsonNode left, String operator, JsonNode right) {
    return switch (operator) {
      case "==" -> JsonComparison.equal(left, right);
      case "!=" -> !JsonComparison.equal(left, right);
      case "<" -> less(left, right);
      case ">" -> less(right, left);
      case "<=" -> less(left, right) || JsonComparison.equal(left, right);
      default -> less(right, left) || JsonComparison.equal(left, right);
    };
  }

  static JsonNode only(List<JsonNode> nodes) {
    return nodes.size() == 1 ? nodes.get(0) : MissingNode.getInstance();
  }

  static JsonNode length(JsonNode value) {
    if (value.isTextual()) {
      return IntNode.valueOf(value.textValue().codePointCount(0, value.textValue().length()));
    }
    return value.isContainerNode() ? IntNode.valueOf(value.size()) : MissingNode.getInstance();
  }

  private static boolean less(JsonNode a, JsonNode b) {
    if (a.isTextual() && b.isTextual()) {
      return CodePoints.compare(a.textValue(), b.textValue()) < 0;
    }
    return a.isNumber() && b.isNumber() && JsonComparison.ofNumbers(a, b) < 0;
  }
}
