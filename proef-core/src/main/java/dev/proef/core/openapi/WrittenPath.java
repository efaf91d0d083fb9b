package dev.proef.core.openapi;

import dev.proef.core.hurl.HurlString;
import dev.proef.core.jsonpath.JsonPath;
import dev.proef.core.text.Span;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;

/** Follows a JSONPath through the shape of a reply. */
public final class WrittenPath {
  /** A member that the contract does not have, and the shape that lacks it. */
  public record Stray(Span span, String name, Shape owner) {}

  private WrittenPath() {}

  /** The shape of what a path selects; absent when the path is malformed or searches in depth. */
  public static Optional<Shape> follow(Shape root, String path) {
    Optional<Shape> shape = Optional.of(root);
    for (JsonPath.Step step : steps(path).orElse(List.of(JsonPath.Step.OTHER))) {
      shape = shape.flatMap(it -> below(it, step));
    }
    return shape;
  }

  /** The first member of a quoted path that cannot be there. Spans are offsets into the text. */
  public static Optional<Stray> stray(Shape root, HurlString quoted, String text) {
    String written = WrittenUrl.masked(quoted, text);
    if (written.length() < 2) {
      return Optional.empty();
    }
    String path = quoted.constant().orElseGet(() -> knownStart(written.substring(1)));
    Shape shape = root;
    int from = 0;
    for (Iterator<JsonPath.Step> steps = steps(path).orElse(List.of()).iterator();
        steps.hasNext(); ) {
      JsonPath.Step step = steps.next();
      String name = step.member();
      if (name != null) {
        int at = written.indexOf(name, from);
        if (shape.lacks(name)) {
          Span span =
              at < 0
                  ? quoted.span()
                  : new Span(at, at + name.length()).shift(quoted.span().start());
          return Optional.of(new Stray(span, name, shape));
        }
        from = Math.max(from, at + name.length());
      }
      Optional<Shape> next = steps.hasNext() ? below(shape, step) : Optional.empty();
      if (next.isEmpty()) {
        break;
      }
      shape = next.get();
    }
    return Optional.empty();
  }

  /** The whole segments before the first unknown value. */
  private static String knownStart(String masked) {
    int unknown = Math.max(masked.indexOf(PathTree.UNKNOWN), 0);
    return masked.substring(
        0,
        Math.max(0, Math.max(masked.lastIndexOf('.', unknown), masked.lastIndexOf('[', unknown))));
  }

  private static Optional<Shape> below(Shape shape, JsonPath.Step step) {
    if (step.member() != null) {
      return Optional.of(shape.member(step.member()));
    }
    // On an object, a wildcard or a filter picks members that we cannot name.
    return step.children() && shape.members().isEmpty()
        ? Optional.of(shape.items())
        : Optional.empty();
  }

  private static Optional<List<JsonPath.Step>> steps(String path) {
    return JsonPath.ifValid(path).map(JsonPath::steps);
  }
}
