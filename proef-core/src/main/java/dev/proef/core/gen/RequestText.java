package dev.proef.core.gen;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.proef.core.openapi.Element;
import dev.proef.core.openapi.Operation;
import dev.proef.core.text.PercentEncoding;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;

/** Writes values as parameters and forms carry them, by their {@code style} and {@code explode}. */
final class RequestText {
  private RequestText() {}

  static Generator parameter(Operation.Parameter parameter, Generator values) {
    Element written = parameter.element();
    String usual = Set.of("path", "header").contains(parameter.in()) ? "simple" : "form";
    String style = written.node().path("style").asText(usual);
    if (Set.of("matrix", "label", "deepObject").contains(style)) {
      throw UnusableSchema.unsupported(written.get("style"), "has the style `" + style + "`");
    }
    boolean exploded = written.node().path("explode").asBoolean(style.equals("form"));
    boolean repeated = exploded && !style.equals("simple");
    Conjunction all = new Conjunction(parameter.schema());
    return choices -> {
      Datum value = values.draw(choices);
      JsonNode tree = value.tree();
      if (!tree.isContainerNode()) {
        return value;
      } else if (!repeated) {
        return Datum.of(joined(tree, style, exploded));
      }
      // One reference stands for one `name=value`, which is a list of one item.
      if (tree.isArray()
          && !tree.isEmpty()
          && !tree.get(0).isContainerNode()
          && SchemaCheck.allows(all, JsonNodeFactory.instance.arrayNode().add(tree.get(0)))) {
        return Datum.of(tree.get(0));
      }
      throw new Rejection("takes several `name=value` pairs");
    };
  }

  static Datum form(Datum object, Element encodings) {
    JsonNode tree = object.tree();
    if (!tree.isObject()) {
      throw new Rejection("is no object, as a form must be");
    }
    StringJoiner form = new StringJoiner("&");
    for (Map.Entry<String, JsonNode> field : tree.properties()) {
      JsonNode encoding = encodings.node().path(field.getKey());
      String style = encoding.path("style").asText("form");
      boolean styled = encoding.has("style") || encoding.has("explode");
      boolean exploded = encoding.path("explode").asBoolean(style.equals("form"));
      JsonNode value = field.getValue();
      if (style.equals("deepObject")) {
        addDeep(form, field.getKey(), value);
      } else if (value.isArray() && exploded) {
        value.forEach(item -> add(form, field.getKey(), Datum.of(item).text()));
      } else if (value.isObject() && styled && exploded) {
        value.properties().forEach(it -> add(form, it.getKey(), Datum.of(it.getValue()).text()));
      } else {
        add(
            form,
            field.getKey(),
            value.isContainerNode() && styled
                ? joined(value, style, false)
                : Datum.of(value).text());
      }
    }
    return new Datum(Datum.Kind.TEXT, form.toString(), true);
  }

  private static void addDeep(StringJoiner form, String name, JsonNode value) {
    value.properties().forEach(it -> addDeep(form, name + "[" + it.getKey() + "]", it.getValue()));
    for (int i = 0; value.isArray() && i < value.size(); i++) {
      addDeep(form, name + "[" + i + "]", value.get(i));
    }
    if (!value.isContainerNode()) {
      add(form, name, Datum.of(value).text());
    }
  }

  private static void add(StringJoiner form, String name, String value) {
    form.add(PercentEncoding.percent(name) + "=" + PercentEncoding.percent(value));
  }

  private static String joined(JsonNode value, String style, boolean exploded) {
    String separator =
        switch (style) {
          case "spaceDelimited" -> " ";
          case "pipeDelimited" -> "|";
          case "tabDelimited" -> "\t";
          default -> ",";
        };
    StringJoiner text = new StringJoiner(separator);
    if (value.isArray()) {
      value.forEach(item -> text.add(plain(item, separator)));
    }
    for (Map.Entry<String, JsonNode> member : value.properties()) {
      text.add(
          plain(JsonNodeFactory.instance.textNode(member.getKey()), separator)
              + (exploded ? "=" : separator)
              + plain(member.getValue(), separator));
    }
    return text.toString();
  }

  private static String plain(JsonNode item, String separator) {
    String text = Datum.of(item).text();
    if (item.isContainerNode() || text.contains(separator)) {
      throw new Rejection("has an item that would be read as several");
    }
    return text;
  }
}
