package dev.proef.core.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Fills an {@link ObjectNode} in one expression, and writes it. Keys keep their order. */
public record JsonBuilder(ObjectNode node) {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

  public static JsonBuilder object() {
    return new JsonBuilder(NODES.objectNode());
  }

  /**
   * Sets a string, number, boolean, null, node, builder, map, collection or stream; anything else
   * as its text.
   */
  public JsonBuilder put(String key, @Nullable Object value) {
    node.set(key, nodeOf(value));
    return this;
  }

  public JsonBuilder putNonNull(String key, @Nullable Object value) {
    return value == null ? this : put(key, value);
  }

  /** Sets a field, unless the value is null, false or empty. */
  public JsonBuilder putPresent(String key, @Nullable Object value) {
    boolean absent =
        value == null
            || value.equals(false)
            || value.equals("")
            || (value instanceof Collection<?> items && items.isEmpty())
            || (value instanceof Map<?, ?> map && map.isEmpty());
    return absent ? this : put(key, value);
  }

  /** One line, without a line break. */
  public String compact() {
    return render(node, null);
  }

  /** Indented by two spaces, one element a line, without a final line break. */
  public String pretty() {
    return pretty(node);
  }

  public static String pretty(JsonNode node) {
    DefaultIndenter indenter = new DefaultIndenter("  ", "\n");
    Separators separators =
        Separators.createDefaultInstance()
            .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
            .withObjectEmptySeparator("")
            .withArrayEmptySeparator("");
    return render(
        node,
        new DefaultPrettyPrinter(separators)
            .withObjectIndenter(indenter)
            .withArrayIndenter(indenter));
  }

  private static String render(JsonNode node, @Nullable DefaultPrettyPrinter printer) {
    StringWriter text = new StringWriter(256);
    try (JsonGenerator out = JsonReader.FACTORY.createGenerator(text).setPrettyPrinter(printer)) {
      write(node, out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  /** A node's own way to write itself needs a mapper. */
  static void write(JsonNode node, JsonGenerator out) throws IOException {
    if (node instanceof ObjectNode object) {
      out.writeStartObject();
      for (Map.Entry<String, JsonNode> member : object.properties()) {
        out.writeFieldName(member.getKey());
        write(member.getValue(), out);
      }
      out.writeEndObject();
    } else if (node instanceof ArrayNode array) {
      out.writeStartArray();
      for (JsonNode item : array) {
        write(item, out);
      }
      out.writeEndArray();
    } else if (node.isNull() || node.isMissingNode()) {
      out.writeNull();
    } else {
      node.serialize(out, null);
    }
  }

  private static JsonNode nodeOf(@Nullable Object value) {
    if (value == null) {
      return NODES.nullNode();
    } else if (value instanceof String text) {
      return NODES.textNode(text);
    } else if (value instanceof Integer || value instanceof Long) {
      return NODES.numberNode(((Number) value).longValue());
    } else if (value instanceof JsonNode node) {
      return node;
    } else if (value instanceof JsonBuilder builder) {
      return builder.node;
    } else if (value instanceof Map<?, ?> map) {
      ObjectNode object = NODES.objectNode();
      map.forEach((key, member) -> object.set(key.toString(), nodeOf(member)));
      return object;
    } else if (value instanceof Collection<?> items) {
      ArrayNode array = NODES.arrayNode();
      items.forEach(item -> array.add(nodeOf(item)));
      return array;
    } else if (value instanceof Stream<?> items) {
      return nodeOf(items.toList());
    } else if (value instanceof Double fraction) {
      return NODES.numberNode(fraction);
    } else if (value instanceof Number number) {
      return DecimalNode.valueOf(new BigDecimal(number.toString()));
    }
    return value instanceof Boolean flag
        ? NODES.booleanNode(flag)
        : NODES.textNode(value.toString());
  }
}
