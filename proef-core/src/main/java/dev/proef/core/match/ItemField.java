package dev.proef.core.match;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.proef.core.jsonpath.JsonPath;
import java.util.List;
import java.util.Optional;

/**
 * One place within each item of a list, as a table's header or an order names it.
 *
 * @param segments its JSONPath after the {@code $}
 */
public record ItemField(String segments, JsonPath path) {
  /** Reads {@code a.b}, {@code tags[0]}, or a JSONPath that selects one value at most. */
  public static Optional<ItemField> named(String name) {
    StringBuilder segments = new StringBuilder();
    if (name.matches("(?s)\\$([.\\[].*)?|\\[.*")) {
      segments.append(name.substring(name.startsWith("$") ? 1 : 0));
    } else {
      for (String part : name.split("\\.", -1)) {
        int end = part.contains("[") ? part.indexOf('[') : part.length();
        if (end == 0) {
          return Optional.empty();
        }
        segments.append(JsonPath.member(part.substring(0, end))).append(part, end, part.length());
      }
    }
    return JsonPath.ifValid("$" + segments)
        .filter(JsonPath::isSingular)
        .map(path -> new ItemField(segments.toString(), path));
  }

  /** The missing node where the item lacks it. */
  public JsonNode of(JsonNode item) {
    List<JsonNode> found = path.select(item);
    return found.isEmpty() ? MissingNode.getInstance() : found.get(0);
  }

  /** For a reader. */
  String label() {
    return segments.isEmpty() ? "$" : segments.substring(segments.startsWith(".") ? 1 : 0);
  }
}
