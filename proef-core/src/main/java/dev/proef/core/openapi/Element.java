package dev.proef.core.openapi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.proef.core.text.Location;
import dev.proef.core.text.Source;
import dev.proef.core.text.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A value in one of a contract's files, or the absence of one. Immutable. */
public final class Element {
  private final ContractFiles documents;
  private final ContractFile document;
  private final JsonNode node;
  private final int offset;

  /** The members or items of a value that was put together from others, which keep their places. */
  private final Map<String, Element> parts;

  Element(ContractFiles documents, ContractFile document, JsonNode node, int offset) {
    this(documents, document, node, offset, Map.of());
  }

  private Element(
      ContractFiles documents,
      ContractFile document,
      JsonNode node,
      int offset,
      Map<String, Element> parts) {
    this.parts = parts;
    this.documents = documents;
    this.document = document;
    this.node = node;
    this.offset = offset;
  }

  /** An object that counts as written here. Absent members are left out. */
  Element asObject(Map<String, Element> members) {
    ObjectNode object = JsonNodeFactory.instance.objectNode();
    members.forEach(
        (key, member) -> {
          if (member.exists()) {
            object.set(key, member.node);
          }
        });
    return new Element(documents, document, object, offset, Map.copyOf(members));
  }

  /** An array that counts as written here. */
  Element asArray(List<Element> items) {
    ArrayNode array = JsonNodeFactory.instance.arrayNode();
    Map<String, Element> byIndex = new HashMap<>();
    for (Element item : items) {
      byIndex.put(String.valueOf(array.size()), item);
      array.add(item.node);
    }
    return new Element(documents, document, array, offset, byIndex);
  }

  /** A value that counts as written here. */
  Element as(JsonNode value) {
    return new Element(documents, document, value, offset);
  }

  Element asText(String text) {
    return as(JsonNodeFactory.instance.textNode(text));
  }

  /** For reading only. */
  public JsonNode node() {
    return node;
  }

  public boolean exists() {
    return !node.isMissingNode();
  }

  /** The member of an object, or the item of an array, that a step of a JSON pointer names. */
  public Element get(String key) {
    Element part = parts.get(key);
    if (part != null) {
      return part;
    } else if (node.isArray()) {
      return item(key.matches("[0-9]{1,9}") ? Integer.parseInt(key) : -1);
    }
    int at = document.offsetOf(node, key);
    return new Element(documents, document, node.path(key), at < 0 ? offset : at);
  }

  public boolean has(String key) {
    return node.has(key);
  }

  /** Whether a member such as {@code required} is true. */
  public boolean is(String flag) {
    return node.path(flag).asBoolean();
  }

  /** Whether a schema here is one of OpenAPI 3.0, which differs from JSON Schema. */
  public boolean isVersion30() {
    return documents.isVersion30();
  }

  /** The types that a schema names, in either spelling of {@code type}. */
  public List<String> types() {
    return node.path("type").isTextual() ? List.of(text("type")) : get("type").texts();
  }

  /** The text of a member; empty when it has none. */
  public String text(String key) {
    return node.path(key).asText("");
  }

  /** An object's members in written order. */
  public Map<String, Element> members() {
    Map<String, Element> members = new LinkedHashMap<>();
    node.fieldNames().forEachRemaining(key -> members.put(key, get(key)));
    return members;
  }

  /** The members with references followed, and without those whose reference is broken. */
  public Map<String, Element> resolvedMembers() {
    Map<String, Element> members = new LinkedHashMap<>();
    members().forEach((key, member) -> member.resolved().ifPresent(it -> members.put(key, it)));
    return members;
  }

  public List<Element> items() {
    List<Element> items = new ArrayList<>();
    for (int i = 0; node.isArray() && i < node.size(); i++) {
      items.add(item(i));
    }
    return items;
  }

  /** An array's items as text. */
  public List<String> texts() {
    return items().stream().map(item -> item.node.asText()).toList();
  }

  /** What this object's own {@code $ref} names; absent when that cannot be found. */
  public Optional<Element> target() {
    return follow(text("$ref"));
  }

  /** What a reference that is written here names. */
  public Optional<Element> follow(String reference) {
    return documents.find(document, reference);
  }

  public boolean isReference() {
    return node.path("$ref").isTextual();
  }

  /** The end of a chain of references; absent when it breaks or goes round. */
  public Optional<Element> resolved() {
    Optional<Element> current = Optional.of(this);
    for (int hops = 0; current.isPresent() && current.get().isReference(); hops++) {
      current = hops < 64 ? current.get().target() : Optional.empty();
    }
    return current;
  }

  /**
   * As {@link #resolved}, but a broken reference stands for itself, and so has no members of use.
   */
  public Element followed() {
    return resolved().orElse(this);
  }

  /** From its key, or the nearest key above it, to the end of that line. */
  public Location location() {
    Source source = document.source();
    // A minified file is one line, which an editor should not light up whole.
    int end = Math.min(offset + 120, source.text().length());
    return source.at(source.firstLineOf(new Span(offset, end)));
  }

  /** Counted from 1. */
  public int line() {
    return document.source().line(offset) + 1;
  }

  private Element item(int index) {
    Element part = parts.isEmpty() ? null : parts.get(String.valueOf(index));
    if (part != null) {
      return part;
    }
    JsonNode item = node.path(index);
    int at =
        item.isObject() && !item.isEmpty()
            ? document.offsetOf(item, item.fieldNames().next())
            : offset;
    return new Element(documents, document, item, at);
  }
}
