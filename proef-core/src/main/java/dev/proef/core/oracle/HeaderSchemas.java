package dev.proef.core.oracle;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.proef.core.event.Finding;
import dev.proef.core.json.JsonReader;
import dev.proef.core.openapi.Element;
import dev.proef.core.openapi.Operation.Parameter;
import dev.proef.core.openapi.Shape;
import dev.proef.core.oracle.SchemaValidator.Fault;
import java.math.BigDecimal;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds a header whose value its schema does not allow. */
final class HeaderSchemas {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
  private static final Pattern NUMBER =
      Pattern.compile("-?[0-9]{1,100}(\\.[0-9]{1,100})?([eE][-+]?[0-9]{1,3})?");

  private final SchemaValidator validator;

  HeaderSchemas(SchemaValidator validator) {
    this.validator = validator;
  }

  void judge(Reply reply) {
    reply
        .documented()
        .get("headers")
        .resolvedMembers()
        .forEach((name, header) -> judge(reply, name, header));
  }

  private void judge(Reply reply, String name, Element written) {
    List<String> sent = reply.response.headers().values(name);
    // OpenAPI says to ignore a header of this name.
    if (sent.isEmpty() || name.equalsIgnoreCase("Content-Type")) {
      return;
    }
    Parameter header = Parameter.of(written);
    boolean isList = header.shape().types().contains("array");
    // The faults of a header that holds JSON would quote its names.
    List<String> real =
        header.element().get("content").exists() ? sent : reply.unmasked.headers().values(name);
    for (int i = 0; i < (isList ? 1 : Math.min(sent.size(), real.size())); i++) {
      String text = isList ? String.join(",", sent) : sent.get(i);
      String judged = isList ? String.join(",", real) : real.get(i);
      List<Fault> faults = faults(header, judged, reply);
      if (!faults.isEmpty() && judged.contains(Reply.MASK)) {
        reply.cannotJudge("a secret hides a value that the schema constrains");
      } else if (!faults.isEmpty()) {
        reply.find(
            Finding.Kind.HEADER_OFF_SCHEMA,
            name,
            "the header "
                + name
                + " is `"
                + Reply.shortened(text, 100)
                + "`: "
                + faults.get(0).message(),
            faults.get(0).broken());
        return;
      }
    }
  }

  /** A header is text, so {@code 7} may be meant as a number or not. */
  private List<Fault> faults(Parameter header, String text, Reply reply) {
    Element schema = header.schema();
    List<Fault> asText =
        schema.exists() ? validator.check(schema, NODES.textNode(text), reply) : List.of();
    if (asText.isEmpty()) {
      return asText;
    } else if (header.element().get("content").exists()) {
      try {
        return validator.check(schema, JsonReader.exact(text), reply);
      } catch (JsonProcessingException notJson) {
        return asText;
      }
    } else if (header.shape().types().contains("object")) {
      reply.cannotJudge("a header that holds an object is not checked");
      return List.of();
    }
    return validator.check(schema, typed(text, header.shape()), reply);
  }

  private static JsonNode typed(String text, Shape shape) {
    Set<String> types = shape.types();
    if (types.contains("array")) {
      ArrayNode items = NODES.arrayNode();
      for (String item : text.isEmpty() ? new String[0] : text.split(",", -1)) {
        items.add(scalar(item.strip(), shape.items().types()));
      }
      return items;
    }
    return scalar(text, types);
  }

  private static JsonNode scalar(String text, Set<String> types) {
    if (types.equals(Set.of("string"))) {
      return NODES.textNode(text);
    } else if (NUMBER.matcher(text).matches()) {
      return NODES.numberNode(new BigDecimal(text));
    }
    return text.matches("(?i)true|false")
        ? NODES.booleanNode(Boolean.parseBoolean(text))
        : NODES.textNode(text);
  }
}
