package dev.proef.core.jsonpath;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proef.core.reuse.Compiled;
import dev.proef.core.text.JsonString;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A parsed RFC 9535 query. Immutable. */
public final class JsonPath {
  /** How deep filters, parentheses and function calls may nest. */
  public static final int MAX_DEPTH = 100;

  /** The longest path, in UTF-16 units. */
  public static final int MAX_LENGTH = 1 << 18;

  /** How many nodes one evaluation may visit, counting each time. */
  public static final long MAX_VISITS = 20_000_000;

  /** A path that is malformed, ill-typed or nested too deeply. */
  public static final class Invalid extends Exception {
    private static final long serialVersionUID = 1;
    private final int offset;

    Invalid(String message, int offset) {
      super(message, null, false, false);
      this.offset = offset;
    }

    /** Where in the path the mistake is, in UTF-16 units. */
    public int offset() {
      return offset;
    }
  }

  /** An evaluation that passed {@link #MAX_VISITS}, or met a regex that we cannot run. */
  public static final class TooCostly extends RuntimeException {
    private static final long serialVersionUID = 1;

    TooCostly(String message) {
      super(message, null, false, false);
    }
  }

  /**
   * What one segment selects, as far as that can be said without a value.
   *
   * @param member the one name that it selects, if it does
   * @param children whether it picks among a value's own children without naming one
   */
  public record Step(@Nullable String member, boolean children) {
    /** A search in depth, or a list of names. */
    public static final Step OTHER = new Step(null, false);
  }

  private static final Compiled<JsonPath> PARSED = new Compiled<>();

  private final PathQuery query;

  private JsonPath(PathQuery query) {
    this.query = query;
  }

  /** The segment that selects a member: {@code .name}, or {@code ['a name']}. */
  public static String member(String name) {
    return name.matches("[\\p{L}_][\\p{L}0-9_]*") ? "." + name : "[" + quoted(name) + "]";
  }

  /** A text as a string of a path. */
  public static String quoted(String text) {
    StringBuilder out = new StringBuilder("'");
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      out.append(
          c == '\'' ? "\\'" : c < ' ' || c == '\\' ? JsonString.escaped(String.valueOf(c)) : c);
    }
    return out.append('\'').toString();
  }

  /** Whether it can select one value at most. */
  public boolean isSingular() {
    return query.isSingular();
  }

  public List<Step> steps() {
    return query.segments().stream().map(JsonPath::step).toList();
  }

  private static Step step(PathQuery.Segment segment) {
    if (segment.descendants()) {
      return Step.OTHER;
    } else if (segment.selectors().size() == 1
        && segment.selectors().get(0) instanceof Selector.Member member) {
      return new Step(member.name(), false);
    }
    return new Step(
        null, segment.selectors().stream().noneMatch(Selector.Member.class::isInstance));
  }

  /** Absent for a text that is no path, where the reason does not matter. */
  public static Optional<JsonPath> ifValid(String path) {
    try {
      return Optional.of(parse(path));
    } catch (Invalid other) {
      return Optional.empty();
    }
  }

  public static JsonPath parse(String path) throws Invalid {
    return PARSED.of(path, text -> new JsonPath(PathSyntax.parse(text)));
  }

  /**
   * The selected nodes, in order.
   *
   * @throws TooCostly if the work passes a limit
   */
  public List<JsonNode> select(JsonNode root) {
    return query.select(root, new PathEvaluation(root));
  }
}
