package dev.proef.lsp.ide.contract;

import dev.proef.core.openapi.Element;
import dev.proef.core.openapi.Operation;
import dev.proef.core.openapi.Shape;
import dev.proef.core.text.CodePoints;
import dev.proef.lsp.ide.markdown.Markdown;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The contract's parts in words. What its authors wrote stays text. */
public final class ContractDescriptions {
  private static final int LONGEST = 400;
  private static final int MOST_LISTED = 15;

  private ContractDescriptions() {}

  public static String type(Shape shape) {
    return String.join(" or ", shape.types());
  }

  public static String of(Shape shape, String description) {
    String values =
        shape.values().stream()
            .limit(MOST_LISTED)
            .map(Markdown::code)
            .collect(Collectors.joining(", "));
    return new Markdown()
        .add(text(description.isEmpty() ? shape.description() : description))
        .add(
            values.isEmpty()
                ? ""
                : "One of " + values + (shape.values().size() > MOST_LISTED ? ", …" : ""))
        .toString();
  }

  public static String of(Operation operation) {
    Element element = operation.element();
    List<String> parameters = new ArrayList<>();
    for (Operation.Parameter it : operation.parameters()) {
      parameters.add(field(it.name(), it.in(), it.shape(), it.required()));
    }
    Shape body = operation.requestBody(any -> true);
    body.members().keySet().stream()
        .filter(name -> !body.member(name).is("readOnly"))
        .forEach(
            name -> parameters.add(field(name, "body", body.member(name), body.requires(name))));
    List<String> responses = new ArrayList<>();
    for (Map.Entry<String, Element> response : operation.responses().entrySet()) {
      String description =
          response.getValue().resolved().orElse(response.getValue()).text("description");
      responses.add(
          Markdown.code(response.getKey())
              + " "
              + text(description.lines().findFirst().orElse("")));
    }
    return new Markdown()
        .add(
            Markdown.code(operation.name())
                + (element.node().path("deprecated").asBoolean() ? " (deprecated)" : ""))
        .add(text(element.text("summary")))
        .add(text(element.text("description")))
        .list(bounded(parameters))
        .add("Responses")
        .list(bounded(responses))
        .add(place(element))
        .toString();
  }

  public static String place(Element element) {
    return Markdown.text(element.location().file() + ":" + element.line());
  }

  private static String field(String name, String where, Shape shape, boolean required) {
    return Markdown.code(name)
        + " "
        + Markdown.text((type(shape) + " in " + where).strip() + (required ? ", required" : ""));
  }

  private static List<String> bounded(List<String> items) {
    return items.size() <= MOST_LISTED
        ? items
        : Stream.concat(
                items.stream().limit(MOST_LISTED),
                Stream.of("and " + (items.size() - MOST_LISTED) + " more"))
            .toList();
  }

  private static String text(String written) {
    return Markdown.text(CodePoints.shortened(written.strip().replaceAll("\\s+", " "), LONGEST));
  }
}
