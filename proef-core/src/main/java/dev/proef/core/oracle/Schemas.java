package dev.proef.core.oracle;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.path.NodePath;
import dev.proef.core.openapi.Contract;
import dev.proef.core.openapi.Discriminators;
import dev.proef.core.openapi.Element;
import dev.proef.core.openapi.SchemaFaults;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Hands a contract's schemas to the validator as JSON Schema 2020-12 for replies. Each schema that
 * is referred to gets a name of ours, so the validator never sees an address that it could follow.
 */
final class Schemas {
  private static final String PREFIX = "urn:proef:schema:";
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

  /** Those that JSON Schema defines. The validator has ideas of its own about others. */
  private static final Pattern FORMATS =
      Pattern.compile(
          "date-time|date|time|duration|(idn-)?(email|hostname)|ipv[46]|[ui]ri(-reference)?|uuid"
              + "|uri-template|(relative-)?json-pointer|regex");

  private static final Set<String> ASSERTIONS =
      Set.of(
          "type",
          "enum",
          "const",
          "pattern",
          "multipleOf",
          "minimum",
          "maximum",
          "exclusiveMinimum",
          "exclusiveMaximum",
          "minLength",
          "maxLength",
          "minItems",
          "maxItems",
          "uniqueItems",
          "minContains",
          "maxContains",
          "minProperties",
          "maxProperties",
          "dependentRequired");

  /** Thrown through the validator when a value cannot be checked. */
  static final class Unusable extends RuntimeException {
    private static final long serialVersionUID = 1;

    Unusable(String reason) {
      super(reason, null, false, false);
    }
  }

  /** How the schema behind a name is meant. */
  private enum Use {
    WHOLE,
    /** As a part of one of the schemas that its discriminator stands for. */
    INHERITED,
    /** It cannot be used, and fails only for a value that reaches it. */
    BROKEN
  }

  private record Named(Element schema, Use use) {}

  private final Discriminators discriminators;
  private final List<Named> named = new ArrayList<>();
  private final IdentityHashMap<JsonNode, Map<Use, String>> names = new IdentityHashMap<>();

  Schemas(Contract contract) {
    this.discriminators = new Discriminators(contract);
  }

  String nameOf(Element schema) {
    return nameOf(schema, Use.WHOLE);
  }

  private synchronized String nameOf(Element schema, Use use) {
    return names
        .computeIfAbsent(schema.node(), node -> new EnumMap<>(Use.class))
        .computeIfAbsent(
            use,
            key -> {
              named.add(new Named(schema, use));
              return PREFIX + (named.size() - 1);
            });
  }

  /** The text of a named schema. */
  String text(String name) {
    Named wanted = named(name);
    if (wanted.use == Use.BROKEN) {
      return "false";
    }
    JsonNode converted = convert(wanted.schema, wanted.use);
    return (converted instanceof ObjectNode object
            ? object.put(ReferenceBudget.KEYWORD, true)
            : converted)
        .toString();
  }

  /** The broken schema that a place of the validator's stands for, if it does. */
  Optional<Element> brokenAt(SchemaLocation location) {
    return Optional.of(named(location.getAbsoluteIri().toString()))
        .filter(it -> it.use == Use.BROKEN)
        .map(Named::schema);
  }

  /** The nearest place in the contract to one in what the validator was given. */
  Element locate(SchemaLocation location) {
    Element found = named(location.getAbsoluteIri().toString()).schema;
    NodePath path = location.getFragment();
    for (int i = 0; i < path.getNameCount(); i++) {
      Element next = found.get(path.getName(i));
      found = next.exists() ? next : found;
    }
    return found;
  }

  private synchronized Named named(String name) {
    return named.get(Integer.parseInt(name.substring(PREFIX.length())));
  }

  private JsonNode convert(Element schema, Use use) {
    JsonNode node = schema.node();
    if (!node.isObject()) {
      return node.isBoolean() ? node : NODES.objectNode();
    }
    ObjectNode out = NODES.objectNode();
    if (schema.isReference()) {
      Optional<Element> target = schema.resolved().flatMap(end -> schema.target());
      out.put(
          "$ref", target.map(this::nameOf).orElseGet(() -> nameOf(schema.get("$ref"), Use.BROKEN)));
    } else if (node.path("$dynamicRef").isTextual()) {
      out.put("$ref", nameOf(schema.get("$dynamicRef"), Use.BROKEN));
    }
    if (!schema.isVersion30() || !schema.isReference()) {
      keywords(schema, out);
      discriminate(schema, use, out);
    }
    if (schema.isVersion30() && node.path("nullable").asBoolean()) {
      ObjectNode nullable = NODES.objectNode();
      nullable.putObject("if").put("type", "null");
      out = nullable.set("else", out);
    }
    return node.path("writeOnly").asBoolean() ? out.put("writeOnly", true) : out;
  }

  private void keywords(Element schema, ObjectNode out) {
    boolean broken = false;
    for (String keyword : schema.members().keySet()) {
      if (SchemaFaults.of(schema.node(), keyword).isEmpty()) {
        convert(schema, keyword, out);
      } else {
        // `required: true` on a member is a common slip, and says nothing about its value.
        broken |= !keyword.equals("required");
      }
    }
    if (broken) {
      out.withArrayProperty("allOf").add(reference(schema, Use.BROKEN));
    }
    exclusiveBound(out, "exclusiveMinimum", "minimum");
    exclusiveBound(out, "exclusiveMaximum", "maximum");
  }

  private void convert(Element schema, String keyword, ObjectNode out) {
    Element value = schema.get(keyword);
    if (SchemaFaults.ONE_SCHEMA.contains(keyword)) {
      out.set(keyword, convert(value, Use.WHOLE));
    } else if (SchemaFaults.SCHEMA_LIST.contains(keyword)) {
      ArrayNode list = out.putArray(keyword);
      for (Element item : value.items()) {
        Optional<Element> base =
            item.resolved()
                .filter(it -> keyword.equals("allOf") && discriminators.standsFor(it, schema));
        list.add(
            base.isPresent() ? reference(base.get(), Use.INHERITED) : convert(item, Use.WHOLE));
      }
    } else if (SchemaFaults.SCHEMA_MAP.contains(keyword)) {
      ObjectNode map = out.putObject(keyword);
      value.members().forEach((name, member) -> map.set(name, convert(member, Use.WHOLE)));
    } else if (keyword.equals("required")) {
      value.texts().forEach(out.putArray(keyword)::add);
    } else if (ASSERTIONS.contains(keyword)
        || (keyword.equals("format") && FORMATS.matcher(value.node().asText()).matches())) {
      out.set(keyword, value.node());
    }
  }

  /**
   * A value that names its schema is held to that one. Any other is held to the default, or else
   * may fit any alternative.
   */
  private void discriminate(Element schema, Use use, ObjectNode out) {
    if (!schema.get("discriminator").exists()) {
      return;
    }
    JsonNode choices = out.remove(out.has("oneOf") ? "oneOf" : "anyOf");
    if (use == Use.INHERITED) {
      return;
    }
    String property = schema.get("discriminator").text("propertyName");
    Map<String, Element> tags = discriminators.of(schema);
    tags.forEach((tag, named) -> whenTagged(out, property, Set.of(tag)).set("then", chosen(named)));
    Optional<Element> fallback = discriminators.fallback(schema);
    if (fallback.isPresent()) {
      whenTagged(out, property, tags.keySet()).set("else", chosen(fallback.get()));
    } else if (choices != null) {
      (tags.isEmpty() ? out : whenTagged(out, property, tags.keySet()).putObject("else"))
          .set("anyOf", choices);
    }
  }

  /** A base may name itself. */
  private ObjectNode chosen(Element schema) {
    return reference(schema, discriminators.standsFor(schema, schema) ? Use.INHERITED : Use.WHOLE);
  }

  /** Adds a condition to a schema, and returns the object that takes its consequences. */
  private static ObjectNode whenTagged(ObjectNode out, String property, Set<String> tags) {
    ObjectNode rule = out.withArrayProperty("allOf").addObject();
    ObjectNode condition = rule.putObject("if").put("type", "object");
    condition.putArray("required").add(property);
    tags.forEach(condition.putObject("properties").putObject(property).putArray("enum")::add);
    return rule;
  }

  private ObjectNode reference(Element schema, Use use) {
    return NODES.objectNode().put("$ref", nameOf(schema, use));
  }

  /** OpenAPI 3.0 has a flag beside the bound where JSON Schema has a bound of its own. */
  private static void exclusiveBound(ObjectNode out, String exclusive, String bound) {
    if (out.path(exclusive).isBoolean() && out.remove(exclusive).asBoolean() && out.has(bound)) {
      out.set(exclusive, out.remove(bound));
    }
  }
}
