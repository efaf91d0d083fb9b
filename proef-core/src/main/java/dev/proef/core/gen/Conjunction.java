package dev.proef.core.gen;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proef.core.openapi.Element;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** The schemas that one value must follow at once, with {@code $ref} and {@code allOf} opened. */
final class Conjunction {
  static final int MAX_NESTING = 200;

  private final List<Element> schemas = new ArrayList<>();
  private final Set<JsonNode> seen = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Element origin;

  /**
   * @param origin what to blame for a mistake that no single keyword has
   */
  Conjunction(Element origin, List<Element> all) {
    this.origin = origin;
    all.forEach(schema -> add(schema, 0));
  }

  Conjunction(Element schema) {
    this(schema, List.of(schema));
  }

  /** Whether a member is the server's to set, by any of its schemas. */
  static boolean isReadOnly(List<Element> schemas) {
    for (Element schema : schemas) {
      try {
        if (schema.is("readOnly") || new Conjunction(schema).is("readOnly")) {
          return true;
        }
      } catch (UnusableSchema reportedWhenItIsUsed) {
        return false;
      }
    }
    return false;
  }

  static Element target(Element reference) {
    return reference
        .resolved()
        .flatMap(end -> reference.target())
        .orElseThrow(
            () ->
                UnusableSchema.unsupported(
                    reference, "refers to `" + reference.text("$ref") + "`, which cannot be read"));
  }

  private void add(Element schema, int depth) {
    JsonNode node = schema.node();
    if (node.isBoolean() && !node.asBoolean()) {
      throw UnusableSchema.empty(schema, "allows no value");
    } else if (!node.isObject() || !seen.add(node)) {
      return;
    } else if (depth > MAX_NESTING) {
      throw UnusableSchema.unsupported(schema, "is nested too deeply");
    } else if (node.has("$dynamicRef")) {
      throw UnusableSchema.unsupported(schema, "has a `$dynamicRef`, which is not followed");
    }
    if (!schema.isVersion30() || !schema.isReference()) {
      schemas.add(schema);
      schema.get("allOf").items().forEach(part -> add(part, depth + 1));
    }
    if (schema.isReference()) {
      add(target(schema), depth + 1);
    }
  }

  Element origin() {
    return origin;
  }

  List<Element> schemas() {
    return schemas;
  }

  /** What each schema that has a keyword gives for it. */
  List<Element> each(String keyword) {
    return schemas.stream().filter(it -> it.has(keyword)).map(it -> it.get(keyword)).toList();
  }

  boolean hasAny(Collection<String> keywords) {
    return schemas.stream().anyMatch(it -> keywords.stream().anyMatch(it::has));
  }

  boolean is(String flag) {
    return each(flag).stream().anyMatch(it -> it.node().asBoolean());
  }

  /** The strictest of a lower bound on a size, such as {@code minLength}. */
  int least(String keyword) {
    return sizes(keyword).max().orElse(0);
  }

  int most(String keyword) {
    return sizes(keyword).min().orElse(Choices.UNBOUNDED);
  }

  private IntStream sizes(String keyword) {
    return each(keyword).stream()
        .filter(it -> it.node().isNumber())
        .mapToInt(it -> (int) Math.max(0, Math.min(it.node().asDouble(), Choices.UNBOUNDED)));
  }

  /** The schemas of an object's member. */
  List<Element> member(String name) {
    return schemas.stream().flatMap(it -> SchemaCheck.ofMember(it, name).stream()).toList();
  }

  /** The schemas of an array's item. */
  List<Element> item(int index) {
    List<Element> own =
        schemas.stream().map(it -> SchemaCheck.ofItem(it, index)).filter(Element::exists).toList();
    return own.isEmpty() ? each("unevaluatedItems") : own;
  }
}
