package dev.proef.core.gen;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.proef.core.json.JsonComparison;
import dev.proef.core.openapi.Element;
import dev.proef.core.regex.InvalidRegex;
import dev.proef.core.regex.SchemaPattern;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Whether a drawn value is one that a request may carry. Drawing cannot steer by {@code not}, or
 * keep out of the other branches of a {@code oneOf}, so it asks this. The validator that judges
 * replies is too slow to start for a keystroke.
 */
final class SchemaCheck {
  private static final int MAX_STEPS = 2_000_000;

  private int steps;
  private int depth;

  private SchemaCheck() {}

  /** May throw {@link UnusableSchema}. */
  static boolean allows(Conjunction all, JsonNode value) {
    SchemaCheck check = new SchemaCheck();
    return all.schemas().stream().allMatch(it -> check.fitsItself(it, value, all.schemas()));
  }

  /** What one schema, by itself, asks of an object's member. */
  static List<Element> ofMember(Element schema, String name) {
    List<Element> found = new ArrayList<>();
    if (schema.node().path("properties").has(name)) {
      found.add(schema.get("properties").get(name));
    }
    schema
        .get("patternProperties")
        .members()
        .forEach(
            (pattern, member) -> {
              if (matches(member, pattern, name)) {
                found.add(member);
              }
            });
    return found.isEmpty() && schema.has("additionalProperties")
        ? List.of(schema.get("additionalProperties"))
        : found;
  }

  static Element ofItem(Element schema, int index) {
    Element items = schema.get("items");
    Element tuple = items.node().isArray() ? items : schema.get("prefixItems");
    return index < tuple.node().size()
        ? tuple.get(String.valueOf(index))
        : items.node().isArray() ? schema.get("additionalItems") : items;
  }

  /** The types that a schema names, with {@code integer} among them if {@code number} is. */
  static Set<String> types(Element schema) {
    Set<String> types = new HashSet<>(schema.types());
    if (types.contains("number")) {
      types.add("integer");
    }
    if (schema.isVersion30() && schema.is("nullable")) {
      types.add("null");
    }
    return types;
  }

  static boolean matches(Element at, String pattern, String text) {
    try {
      return new SchemaPattern(pattern).isFoundIn(text);
    } catch (InvalidRegex e) {
      throw UnusableSchema.unsupported(at, "cannot be used: " + e.getMessage());
    } catch (StackOverflowError e) {
      // Java's matcher recurses for each round of a group.
      throw UnusableSchema.unsupported(at, "has a pattern that cannot match so long a text");
    }
  }

  private boolean fits(Element schema, JsonNode value) {
    return fits(schema, value, List.of(schema));
  }

  /**
   * @param around the value's outermost schemas, which may make a required member read-only
   */
  private boolean fits(Element schema, JsonNode value, List<Element> around) {
    if (!schema.node().isObject()) {
      return schema.node().asBoolean(true);
    } else if (++steps > MAX_STEPS || ++depth > Conjunction.MAX_NESTING) {
      throw UnusableSchema.unsupported(schema, "has too many alternatives to try");
    }
    boolean fits =
        (!schema.isReference() || fits(Conjunction.target(schema), value, around))
            && ((schema.isVersion30() && schema.isReference())
                || (fitsItself(schema, value, around)
                    && passing(schema, "allOf", value, around)
                        == schema.node().path("allOf").size()));
    depth--;
    return fits;
  }

  private boolean fitsItself(Element schema, JsonNode value, List<Element> around) {
    JsonNode node = schema.node();
    if ((node.has("type") && !types(schema).contains(typeOf(value)))
        || (node.has("const") && !JsonComparison.equal(node.get("const"), value))
        || (node.has("enum")
            && node.get("enum").valueStream().noneMatch(it -> JsonComparison.equal(it, value)))
        || (value.isNumber() && !SchemaNumbers.allows(node, value.decimalValue()))
        || (value.isTextual() && !fitsText(schema, value.asText()))
        || (value.isArray() && !fitsArray(schema, value))
        || (value.isObject() && !fitsObject(schema, value, around))
        || (node.has("not") && fits(schema.get("not"), value))
        || (node.has("anyOf") && passing(schema, "anyOf", value, around) == 0)) {
      return false;
    }
    long branches = node.has("oneOf") ? passing(schema, "oneOf", value, around) : 1;
    // The discriminator picks the branch, so that others fit as well is no fault.
    return (branches == 1 || (branches > 1 && node.has("discriminator")))
        && (!node.has("if")
            || fits(schema.get(fits(schema.get("if"), value) ? "then" : "else"), value, around));
  }

  private long passing(Element schema, String keyword, JsonNode value, List<Element> around) {
    return schema.get(keyword).items().stream().filter(it -> fits(it, value, around)).count();
  }

  private static boolean fitsText(Element schema, String text) {
    return isWithin(schema, "minLength", text.codePointCount(0, text.length()), "maxLength")
        && TextFormat.named(schema.text("format")).map(it -> it.allows(text)).orElse(true)
        && (!schema.has("pattern") || matches(schema.get("pattern"), schema.text("pattern"), text));
  }

  private boolean fitsArray(Element schema, JsonNode array) {
    JsonNode node = schema.node();
    int contained = 0;
    for (int i = 0; i < array.size(); i++) {
      JsonNode item = array.get(i);
      if (!fits(ofItem(schema, i), item)
          || (node.path("uniqueItems").asBoolean()
              && array.valueStream().limit(i).anyMatch(it -> JsonComparison.equal(it, item)))) {
        return false;
      }
      contained += node.has("contains") && fits(schema.get("contains"), item) ? 1 : 0;
    }
    return isWithin(schema, "minItems", array.size(), "maxItems")
        && (!node.has("contains")
            || (contained >= node.path("minContains").asInt(1)
                && isWithin(schema, "minContains", contained, "maxContains")));
  }

  private boolean fitsObject(Element schema, JsonNode object, List<Element> around) {
    for (String name : schema.get("required").texts()) {
      if (!object.has(name) && !isReadOnly(name, schema, around)) {
        return false;
      }
    }
    for (Map.Entry<String, JsonNode> member : object.properties()) {
      String name = member.getKey();
      if (!ofMember(schema, name).stream().allMatch(it -> fits(it, member.getValue()))
          || !fits(schema.get("propertyNames"), JsonNodeFactory.instance.textNode(name))
          || !schema.get("dependentRequired").get(name).texts().stream().allMatch(object::has)
          || !fits(schema.get("dependentSchemas").get(name), object, around)
          || (schema.has("unevaluatedProperties")
              && !evaluates(schema, name, object, 0)
              && !fits(schema.get("unevaluatedProperties"), member.getValue()))) {
        return false;
      }
    }
    return isWithin(schema, "minProperties", object.size(), "maxProperties");
  }

  private boolean isReadOnly(String name, Element schema, List<Element> around) {
    List<Element> all = Stream.concat(Stream.of(schema), around.stream()).toList();
    return Conjunction.isReadOnly(new Conjunction(schema, all).member(name));
  }

  private boolean evaluates(Element schema, String name, JsonNode object, int level) {
    List<Element> parts =
        new ArrayList<>(schema.isReference() ? List.of(Conjunction.target(schema)) : List.of());
    Stream.of("allOf", "anyOf", "oneOf").forEach(key -> parts.addAll(schema.get(key).items()));
    if (schema.has("if")) {
      parts.add(schema.get("if"));
      parts.add(schema.get(fits(schema.get("if"), object) ? "then" : "else"));
    }
    return !ofMember(schema, name).isEmpty()
        || (level < Conjunction.MAX_NESTING
            && parts.stream()
                .anyMatch(it -> fits(it, object) && evaluates(it, name, object, level + 1)));
  }

  private static boolean isWithin(Element schema, String least, int size, String most) {
    return size >= schema.node().path(least).asDouble(0)
        && size <= schema.node().path(most).asDouble(size);
  }

  private static String typeOf(JsonNode value) {
    return value.isNumber() && value.decimalValue().stripTrailingZeros().scale() <= 0
        ? "integer"
        : value.getNodeType().name().toLowerCase(Locale.ROOT);
  }
}
