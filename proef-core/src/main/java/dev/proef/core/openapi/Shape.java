package dev.proef.core.openapi;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What a value may look like, over all the schemas and alternatives that apply to it. It serves
 * suggestions and cautious warnings; whether a value is valid is the validator's to say.
 */
public final class Shape {
  private static final List<String> CHOICES = List.of("oneOf", "anyOf");

  /** Deeper than any real chain of references and compositions. */
  private static final int MAX_NESTING = 200;

  private final List<Element> schemas = new ArrayList<>();
  private final Map<String, Shape> declaredMembers = new ConcurrentHashMap<>();
  private boolean open;

  private Shape() {}

  /** The shape of a value that follows any of these schemas. */
  public static Shape of(List<Element> alternatives) {
    Shape shape = new Shape();
    IdentityHashMap<JsonNode, Boolean> seen = new IdentityHashMap<>();
    for (Element schema : alternatives) {
      boolean telling = shape.gather(schema, seen, 0);
      shape.open |= !telling;
    }
    shape.open |= alternatives.isEmpty();
    return shape;
  }

  /** Returns whether the schema says which members a value has, if only that it has none. */
  private boolean gather(Element schema, IdentityHashMap<JsonNode, Boolean> seen, int depth) {
    JsonNode node = schema.node();
    Boolean known = seen.putIfAbsent(node, false);
    if (known != null || !node.isObject() || depth > MAX_NESTING) {
      return known != null && known;
    }
    schemas.add(schema);
    JsonNode more = node.path("additionalProperties");
    open |= more.isObject() || more.asBoolean() || node.has("patternProperties");
    boolean telling =
        !node.path("properties").isEmpty()
            || (node.has("type")
                && SchemaFaults.of(node, "type").isEmpty()
                && !schema.types().contains("object"));
    if (schema.isReference()) {
      Optional<Element> target = schema.target();
      open |= target.isEmpty();
      telling |= target.isPresent() && gather(target.get(), seen, depth + 1);
    }
    List<Element> parts = new ArrayList<>(schema.get("allOf").items());
    parts.addAll(List.of(schema.get("then"), schema.get("else")));
    parts.addAll(schema.get("dependentSchemas").members().values());
    for (Element part : parts) {
      telling |= gather(part, seen, depth + 1);
    }
    // A base schema with a discriminator stands for children that only name it.
    open |= node.has("discriminator") && CHOICES.stream().noneMatch(node::has);
    for (String keyword : CHOICES) {
      boolean all = node.has(keyword);
      for (Element choice : schema.get(keyword).items()) {
        all &= gather(choice, seen, depth + 1);
      }
      telling |= all;
    }
    seen.put(node, telling);
    return telling;
  }

  /** The documented members, each at the place where it is first declared. */
  public Map<String, Element> members() {
    Map<String, Element> members = new LinkedHashMap<>();
    schemas.forEach(schema -> schema.get("properties").members().forEach(members::putIfAbsent));
    return members;
  }

  /** Whether the contract lists the members of this value, and this is not among them. */
  public boolean lacks(String name) {
    return !open && schemas.stream().noneMatch(it -> it.node().path("properties").has(name));
  }

  /**
   * Whether a name is none of its documented members, and it is a map that has a schema for others.
   */
  public boolean takesAsData(String name) {
    return schemas.stream().noneMatch(it -> it.node().path("properties").has(name))
        && schemas.stream()
            .map(Element::node)
            .anyMatch(
                it -> it.path("additionalProperties").isObject() || it.has("patternProperties"));
  }

  public Shape member(String name) {
    List<Element> declared = each(schema -> schema.get("properties").get(name));
    return declared.isEmpty()
        ? of(each(schema -> schema.get("additionalProperties")))
        : declaredMembers.computeIfAbsent(name, key -> of(declared));
  }

  /** The shape of an array's items. */
  public Shape items() {
    List<Element> items = new ArrayList<>(each(schema -> schema.get("items")));
    schemas.forEach(schema -> items.addAll(schema.get("prefixItems").items()));
    return of(items);
  }

  public boolean requires(String name) {
    return schemas.stream().anyMatch(schema -> schema.get("required").texts().contains(name));
  }

  /** The declared types, such as {@code integer} and {@code null}; none when any will do. */
  public Set<String> types() {
    Set<String> types = new LinkedHashSet<>();
    schemas.forEach(schema -> types.addAll(schema.types()));
    return types;
  }

  /** The values of {@code enum} and {@code const}, as text. */
  public Set<String> values() {
    Set<String> values = new LinkedHashSet<>();
    each(schema -> schema.get("enum"))
        .forEach(it -> it.node().forEach(v -> values.add(v.asText())));
    each(schema -> schema.get("const")).forEach(it -> values.add(it.node().asText()));
    return values;
  }

  /** Whether a flag such as {@code readOnly} is set. */
  public boolean is(String flag) {
    return schemas.stream().anyMatch(schema -> schema.is(flag));
  }

  /** Empty when there is none. */
  public String description() {
    return each(it -> it.get("description")).stream()
        .findFirst()
        .map(it -> it.node().asText())
        .orElse("");
  }

  /** The schema that lists the members, or else the first one. */
  public Optional<Element> declaration() {
    return Stream.concat(each(schema -> schema.get("properties")).stream(), schemas.stream())
        .findFirst();
  }

  private List<Element> each(Function<Element, Element> part) {
    return schemas.stream().map(part).filter(Element::exists).toList();
  }
}
