package dev.proef.core.importing.openapi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.proef.core.importing.write.Naming;
import dev.proef.core.openapi.Element;
import dev.proef.core.openapi.Examples;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Makes up a plain value for a schema: its example if it has one, and else little more than it
 * requires.
 */
final class SampleValues {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
  private static final int MOST_DEPTH = 12;
  private static final int MOST_VALUES = 2000;
  private static final int MOST_OPTIONAL = 3;
  private static final Map<String, String> FORMATS =
      Map.of(
          "date", "2030-01-15",
          "date-time", "2030-01-15T09:30:00Z",
          "email", "ada@example.com",
          "uuid", "00000000-0000-4000-8000-000000000001",
          "uri", "https://example.com",
          "url", "https://example.com",
          "hostname", "example.com",
          "ipv4", "192.0.2.1",
          "byte", "ZXhhbXBsZQ==");

  /** A schema with all that it refers to or is composed of, and the first of any alternatives. */
  record Merged(List<Element> parts) {
    static Merged of(Element schema) {
      List<Element> parts = new ArrayList<>(List.of(schema));
      Set<JsonNode> seen = Collections.newSetFromMap(new IdentityHashMap<>());
      for (int i = 0; i < parts.size(); i++) {
        Element part = parts.get(i);
        if (part.node().isObject() && seen.add(part.node())) {
          parts.addAll(part.isReference() ? part.target().stream().toList() : List.of());
          parts.addAll(part.get("allOf").items());
          for (String choice : List.of("oneOf", "anyOf")) {
            part.get(choice).items().stream()
                .filter(it -> !it.text("type").equals("null"))
                .findFirst()
                .ifPresent(parts::add);
          }
        }
      }
      return new Merged(parts);
    }

    Element get(String keyword) {
      return declaring(keyword).get(keyword);
    }

    private Element declaring(String keyword) {
      return parts.stream().filter(it -> it.has(keyword)).findFirst().orElse(parts.get(0));
    }

    String text(String keyword) {
      return get(keyword).node().asText("");
    }

    Map<String, Element> members() {
      Map<String, Element> members = new LinkedHashMap<>();
      parts.forEach(it -> it.get("properties").members().forEach(members::putIfAbsent));
      return members;
    }

    Set<String> required() {
      return parts.stream()
          .flatMap(it -> it.get("required").texts().stream())
          .filter(members()::containsKey)
          .collect(Collectors.toSet());
    }

    String type() {
      return declaring("type").types().stream()
          .filter(it -> !it.equals("null"))
          .findFirst()
          .orElse(get("properties").exists() ? "object" : get("items").exists() ? "array" : "");
    }

    boolean isFile() {
      return text("format").equals("binary") || get("contentMediaType").exists();
    }

    Optional<JsonNode> example() {
      return parts.stream()
          .flatMap(it -> Examples.of(it).stream())
          .filter(it -> !it.isNull())
          .findFirst();
    }
  }

  private int values;

  private SampleValues() {}

  /**
   * @param holder a parameter or media type, whose own example comes first
   */
  static JsonNode of(Element holder, Element schema, String name) {
    return Examples.of(holder).stream()
        .filter(it -> !it.isNull())
        .findFirst()
        .orElseGet(() -> new SampleValues().value(schema, name, 0));
  }

  private JsonNode value(Element written, String name, int depth) {
    Merged schema = Merged.of(written);
    Optional<JsonNode> given =
        Stream.concat(
                schema.example().stream(),
                Stream.of(
                    schema.get("const").node(),
                    schema.get("default").node(),
                    schema.get("enum").node().path(0)))
            .filter(it -> !it.isMissingNode() && !it.isNull())
            .findFirst();
    if (given.isPresent()) {
      return given.get();
    }
    boolean more = depth < MOST_DEPTH && values++ < MOST_VALUES;
    return switch (schema.type()) {
      case "object" -> more ? object(schema, depth) : NODES.objectNode();
      case "array" ->
          more
              ? NODES.arrayNode().add(value(schema.get("items"), name, depth + 1))
              : NODES.arrayNode();
      case "boolean" -> NODES.booleanNode(false);
      case "integer", "number" -> number(schema);
      default ->
          depth == 0 && name.isEmpty() && schema.type().isEmpty()
              ? NODES.objectNode()
              : NODES.textNode(text(schema, name));
    };
  }

  private JsonNode object(Merged schema, int depth) {
    ObjectNode object = NODES.objectNode();
    Set<String> required = schema.required();
    schema
        .members()
        .forEach(
            (name, written) -> {
              if (!required.isEmpty() && !required.contains(name)) {
                return;
              }
              Merged member = Merged.of(written);
              // An empty body shows nothing to start from.
              boolean shows =
                  object.size() < MOST_OPTIONAL
                      && depth < 2
                      && !member.type().equals("object")
                      && !member.get("deprecated").node().asBoolean();
              if (!member.get("readOnly").node().asBoolean()
                  && (shows || required.contains(name))) {
                object.set(name, value(written, name, depth + 1));
              }
            });
    return object;
  }

  private static JsonNode number(Merged schema) {
    BigDecimal value = BigDecimal.ONE;
    for (String bound : List.of("minimum", "exclusiveMinimum", "maximum", "exclusiveMaximum")) {
      JsonNode limit = schema.get(bound).node();
      if (limit.isNumber()) {
        // OpenAPI 3.0 has a flag beside the bound.
        boolean exclusive =
            bound.startsWith("exclusive")
                || schema.get("exclusive" + Naming.capitalized(bound)).node().booleanValue();
        BigDecimal step = exclusive ? BigDecimal.ONE : BigDecimal.ZERO;
        value =
            bound.endsWith("inimum")
                ? value.max(limit.decimalValue().add(step))
                : value.min(limit.decimalValue().subtract(step));
      }
    }
    return NODES.numberNode(value);
  }

  private static String text(Merged schema, String name) {
    String last = Naming.lastWord(name);
    String formatted =
        FORMATS.getOrDefault(
            schema.text("format"), last.matches("email|url|uri") ? FORMATS.get(last) : null);
    if (formatted != null) {
      return formatted;
    }
    String text =
        "example"
            + "x".repeat(Math.max(0, Math.min(schema.get("minLength").node().asInt(), 256) - 7));
    return text.substring(
        0,
        Math.max(0, Math.min(text.length(), schema.get("maxLength").node().asInt(text.length()))));
  }
}
