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
  /**
   * A value that a request may carry in its {@code path}, {@code query}, or another place.
   *
   * @param element has its {@code style}, {@code explode} and {@link Examples}
   * @param schema its own, or that of its {@code content}
   */
  public record Parameter(
      String name,
      String in,
      boolean required,
      String description,
      Shape shape,
      Element element,
      Element schema) {
    /** Reads a parameter, or a reply's header, which is written like one. */
    public static Parameter of(Element written) {
      Element schema =
          written.get("content").resolvedMembers().values().stream()
              .findFirst()
              .orElse(written)
              .get("schema");
      return new Parameter(
          written.text("name"),
          written.text("in"),
          written.is("required"),
          written.text("description"),
          Shape.of(List.of(schema)),
          written,
          schema);
    }
  }

  private final String method;
  private final String path;
  private final Element root;
  private final Element item;
  private final Element element;

  /** Every keystroke in a pack asks for these again, for each of its requests. */
  private final Map<OptionalInt, Shape> replies = new ConcurrentHashMap<>();

  Operation(String method, String path, Element root, Element item, Element element) {
    this.root = root;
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

  /** Without the query or fragment by which some documents tell uses of one path apart. */
  public String route() {
    return path.replaceFirst("(?s)[?#].*", "");
  }

  /** Such as {@code GET /tasks/{id}}. */
  public String name() {
    return method + " " + path;
  }

  public Element element() {
    return element;
  }

  /** Its {@code operationId}. */
  public Optional<String> id() {
    return Optional.of(element.text("operationId")).filter(id -> !id.isEmpty());
  }

  /** Its own, and those of its path that it does not replace. */
  public List<Parameter> parameters() {
    return declaredParameters().stream().map(Parameter::of).toList();
  }

  List<Element> declaredParameters() {
    return declaredParameters(item, element);
  }

  static List<Element> declaredParameters(Element item, Element operation) {
    Map<String, Element> found = new LinkedHashMap<>();
    for (Element level : List.of(item, operation)) {
      for (Element written : level.get("parameters").items()) {
        written.resolved().ifPresent(it -> found.put(it.text("in") + " " + it.text("name"), it));
      }
    }
    return List.copyOf(found.values());
  }

  /**
   * What it may be sent, by media type. Each has a {@code schema}, and may have {@link Examples}.
   */
  public Map<String, Element> bodies() {
    return body().get("content").resolvedMembers();
  }

  public boolean requiresBody() {
    return body().is("required");
  }

  /** The shape of a request body in the media types that pass a test. */
  public Shape requestBody(Predicate<String> mediaTypes) {
    return Shape.of(MediaTypes.schemas(body().get("content"), mediaTypes));
  }

  /**
   * The ways to be let in, each with the names of the {@link Contract#securitySchemes} that it
   * takes together. None, or an empty one, means that anyone may call.
   */
  public List<List<String>> security() {
    return (element.get("security").exists() ? element : root)
        .get("security").items().stream().map(way -> List.copyOf(way.members().keySet())).toList();
  }

  private Element body() {
    return element.get("requestBody").followed();
  }

  /** By status, range ({@code 4XX}) or {@code default}, in written order. */
  public Map<String, Element> responses() {
    Map<String, Element> responses = responseTable().members();
    responses.keySet().removeIf(key -> key.startsWith("x-"));
    return responses;
  }

  /** What the contract says of a status: under the number, else its range, else the default. */
  public Optional<Element> response(int status) {
    return Optional.of(responseTable().get(responseKey(status))).filter(Element::exists);
  }

  /** The key that would cover a status. */
  public String responseKey(int status) {
    return Stream.of(String.valueOf(status), status / 100 + "XX", status / 100 + "xx")
        .filter(responseTable().node()::has)
        .findFirst()
        .orElse("default");
  }

  private Element responseTable() {
    return element.get("responses").followed();
  }

  /** The shape of a JSON reply with a status; without one, of any reply. */
  public Shape responseBody(OptionalInt status) {
    return replies.computeIfAbsent(status, this::gatherReplies);
  }

  private Shape gatherReplies(OptionalInt status) {
    Collection<Element> responses =
        status.isPresent() ? response(status.getAsInt()).stream().toList() : responses().values();
    Predicate<String> json = type -> MediaTypes.isJson(type) || type.equals("*/*");
    return Shape.of(
        responses.stream()
            .flatMap(written -> written.resolved().stream())
            .flatMap(it -> MediaTypes.schemas(it.get("content"), json).stream())
            .toList());
  }
}
