package dev.proef.core.json;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** Tolerant reading of an object's fields: what has the wrong type counts as absent. */
public final class JsonFields {
  private JsonFields() {}

  public static long integer(JsonNode object, String key, long fallback) {
    JsonNode field = object.path(key);
    return field.isInt() || field.isLong() ? field.longValue() : fallback;
  }

  /** A count, an index or a line; 0 when there is none. */
  public static int number(JsonNode object, String key) {
    return (int) integer(object, key, 0);
  }

  /** A string; empty when there is none. */
  public static String text(JsonNode object, String key) {
    return Objects.requireNonNullElse(object.path(key).textValue(), "");
  }

  /** The objects in an array. */
  public static List<JsonNode> objects(JsonNode object, String key) {
    return object.path(key).isEmpty()
        ? List.of()
        : items(object, key).filter(JsonNode::isObject).toList();
  }

  /** The same, each as a function reads it. */
  public static <T> List<T> objects(JsonNode object, String key, Function<JsonNode, T> read) {
    return objects(object, key).stream().map(read).toList();
  }

  /** The strings in an array. */
  public static List<String> strings(JsonNode object, String key) {
    return object.path(key).isEmpty()
        ? List.of()
        : items(object, key).filter(JsonNode::isTextual).map(JsonNode::textValue).toList();
  }

  private static Stream<JsonNode> items(JsonNode object, String key) {
    JsonNode field = object.path(key);
    return field.isArray() ? StreamSupport.stream(field.spliterator(), false) : Stream.empty();
  }
}
