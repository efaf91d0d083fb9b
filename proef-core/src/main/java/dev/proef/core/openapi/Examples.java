package dev.proef.core.openapi;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;

/** Finds sample values wherever a version of OpenAPI lets them be written. */
public final class Examples {
  private Examples() {}

  /** Those of a media type, parameter or schema in written order, and then those of its schema. */
  public static List<JsonNode> of(Element holder) {
    List<Element> found = new ArrayList<>();
    for (Element start : List.of(holder, holder.get("schema"))) {
      add(start, found);
      if (start.isReference()) {
        start.resolved().ifPresent(target -> add(target, found));
      }
    }
    return found.stream().filter(Element::exists).map(Element::node).toList();
  }

  private static void add(Element holder, List<Element> found) {
    found.add(holder.get("example"));
    found.addAll(holder.get("examples").items());
    for (Element example : holder.get("examples").resolvedMembers().values()) {
      found.add(example.get(example.has("dataValue") ? "dataValue" : "value"));
    }
  }
}
