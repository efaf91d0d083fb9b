package dev.proef.core.openapi;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** One method on one path. A contract has one instance of each. */
public final class Operation {
  /** A value that a request may carry in its {@code path}, {@code query}, or another place. */
  public record Parameter(
      String name, String in, boolean required, String description, Shape shape) {}

  private final String method;
  private final String path;
  private final Element item;
  private final Element element;

  /** Every keystroke in a pack asks for these again, for each of its requests. */
  private final Map<OptionalInt, Shape> replies = new ConcurrentHashMap<>();

  Operation(String method, String path, Element item, Element element) {
    this.method = method;
    this.path = path;
    this.item = item;
    this.element = element;
  }

  public String method() {
    return method;
  }

  /** As written, without a base path. */
  public String path() {
    return path;
  }

  /** Such as {@code GET /tasks/{id}}. */
  public String name() {
    return method + " " + path;
  }

  public Element element() {
    return element;
  }

  /** Its own, and those of its path that it does not replace. */
  public List<Parameter> parameters() {
    Map<String, Parameter> found = new LinkedHashMap<>();
    for (Element level : List.of(item, element)) {
      for (Element written : level.get("parameters").items()) {
        written
            .resolved()
            .map(
                it ->
                    new Parameter(
                        it.text("name"),
                        it.text("in"),
                        it.node().path("required").asBoolean(),
                        it.text("description"),
                        Shape.of(List.of(it.get("schema")))))
            .ifPresent(it -> found.put(it.in() + " " + it.name(), it));
      }
    }
    return List.copyOf(found.values());
  }

  /** The shape of a request body in the media types that pass a test. */
  public Shape requestBody(Predicate<String> mediaTypes) {
    return Shape.of(
        element.get("requestBody").resolved().stream()
            .flatMap(body -> MediaTypes.schemas(body.get("content"), mediaTypes).stream())
            .toList());
  }

  /** By status, range ({@code 4XX}) or {@code default}, in written order. */
  public Map<String, Element> responses() {
    Element written = element.get("responses");
    Map<String, Element> responses = written.resolved().orElse(written).members();
    responses.keySet().removeIf(key -> key.startsWith("x-"));
    return responses;
  }

  /** What the contract says of a status: under the number, else its range, else the default. */
  public Optional<Element> response(int status) {
    Element written = element.get("responses");
    Element responses = written.resolved().orElse(written);
    return Stream.of(String.valueOf(status), status / 100 + "XX", status / 100 + "xx", "default")
        .map(responses::get)
        .filter(Element::exists)
        .findFirst();
  }

  /** The shape of a JSON reply with a status; without one, of any reply. */
  public Shape responseBody(OptionalInt status) {
    return replies.computeIfAbsent(status, this::gatherReplies);
  }

  private Shape gatherReplies(OptionalInt status) {
    Collection<Element> responses =
        status.isPresent() ? response(status.getAsInt()).stream().toList() : responses().values();
    return Shape.of(
        responses.stream()
            .flatMap(written -> written.resolved().stream())
            .flatMap(
                it ->
                    MediaTypes.schemas(
                        it.get("content"), type -> MediaTypes.isJson(type) || type.equals("*/*"))
                        .stream())
            .toList());
  }
}
