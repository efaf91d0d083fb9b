package dev.proef.core.gen;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.proef.core.json.JsonReader;
import dev.proef.core.text.JsonString;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A value with its JSON type.
 *
 * @param text a string's own characters, and JSON for anything else
 * @param form whether the text is a URL-encoded form
 */
public record Datum(Kind kind, String text, boolean form) {
  static final Datum NULL = new Datum(Kind.SCALAR, "null");

  private static final Pattern SCALAR =
      Pattern.compile("true|false|null|-?(?:0|[1-9][0-9]*)(?:\\.[0-9]+)?");

  public enum Kind {
    TEXT,
    /** A finite number, a boolean or null. */
    SCALAR,
    /** An array or an object. */
    STRUCTURE,
    /** NaN, an infinity, or a structure that holds one. */
    NOT_JSON
  }

  public Datum(Kind kind, String text) {
    this(kind, text, false);
  }

  public static Datum of(String text) {
    return new Datum(Kind.TEXT, text);
  }

  static Datum of(JsonNode value) {
    return value.isTextual()
        ? of(value.asText())
        : new Datum(value.isContainerNode() ? Kind.STRUCTURE : Kind.SCALAR, value.toString());
  }

  /** Text that counts as a number, a boolean or null if it reads as one. */
  public static Datum reading(String text) {
    return new Datum(
        mayBeScalar(text) && SCALAR.matcher(text).matches() ? Kind.SCALAR : Kind.TEXT, text);
  }

  private static boolean mayBeScalar(String text) {
    return !text.isEmpty() && "tfn-0123456789".indexOf(text.charAt(0)) >= 0;
  }

  static Datum scalar(Object value) {
    return new Datum(Kind.SCALAR, value.toString());
  }

  static Datum array(List<Datum> items) {
    return structure(
        items, items.stream().map(Datum::json).collect(Collectors.joining(", ", "[", "]")));
  }

  static Datum object(Map<String, Datum> fields) {
    return structure(
        fields.values(),
        fields.entrySet().stream()
            .map(field -> of(field.getKey()).json() + ": " + field.getValue().json())
            .collect(Collectors.joining(", ", "{", "}")));
  }

  private static Datum structure(Collection<Datum> members, String json) {
    boolean valid = members.stream().noneMatch(member -> member.kind == Kind.NOT_JSON);
    return new Datum(valid ? Kind.STRUCTURE : Kind.NOT_JSON, json);
  }

  /** As JSON on one line, in which a character that would not show is an escape. */
  public String json() {
    if (kind != Kind.TEXT) {
      return text;
    }
    StringBuilder out = new StringBuilder("\"");
    for (int c : JsonString.escaped(text).codePoints().toArray()) {
      if (shows(c)) {
        out.appendCodePoint(c);
      } else {
        for (char unit : Character.toChars(c)) {
          out.append("\\u").append(HexFormat.of().toHexDigits(unit));
        }
      }
    }
    return out.append('"').toString();
  }

  JsonNode tree() {
    try {
      return kind == Kind.TEXT ? JsonNodeFactory.instance.textNode(text) : JsonReader.exact(text);
    } catch (JsonProcessingException e) {
      throw new Rejection("is no JSON");
    }
  }

  /** Whether a reader can see a character for what it is. */
  public static boolean shows(int c) {
    return switch (Character.getType(c)) {
      case Character.CONTROL,
          Character.FORMAT,
          Character.PRIVATE_USE,
          Character.UNASSIGNED,
          Character.LINE_SEPARATOR,
          Character.PARAGRAPH_SEPARATOR ->
          false;
      case Character.SPACE_SEPARATOR -> c == ' ';
      default -> true;
    };
  }
}
