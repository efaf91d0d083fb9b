package dev.proef.runner.hurlengine;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import dev.proef.core.engine.Value;
import dev.proef.core.json.JsonReader;
import dev.proef.core.jsonpath.JsonPath;
import dev.proef.core.text.CodePoints;
import dev.proef.core.text.Span;
import dev.proef.runner.hurlengine.call.EntryException;
import dev.proef.runner.hurlengine.markup.TimedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Reads JSON as Hurl does, without the start-up cost of an object mapper, and queries it. */
final class JsonValues extends JsonReader {
  /** Stock hurl's own limit. */
  private static final int MAX_DEPTH = 127;

  private static final int MAX_VALUES = 1_000_000;
  private static final int MAX_STRING = 16_000_000;
  private static final int MAX_DIGITS = 1_000;
  private static final int MAX_MILLIS = 2_000;

  private static final JsonFactory PARSERS =
      JsonFactory.builder()
          .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNumberLength(MAX_DIGITS)
                  .maxStringLength(MAX_STRING)
                  .maxNameLength(MAX_STRING)
                  .build())
          .build();

  private final String subject;
  private final Span span;
  private final boolean exact;
  private int values;

  private JsonValues(JsonParser parser, String subject, Span span, boolean exact) {
    super(parser);
    this.exact = exact;
    this.subject = subject;
    this.span = span;
  }

  /** Parses {@code text}, which messages call {@code subject}. */
  static JsonNode parse(String text, String subject, Span span) {
    return parse(text, subject, span, false);
  }

  /**
   * @param exact whether fractions keep every digit
   */
  static JsonNode parse(String text, String subject, Span span, boolean exact) {
    try (JsonParser parser =
        PARSERS.createParser(new TimedReader(text, Duration.ofMillis(MAX_MILLIS)))) {
      JsonNode root = new JsonValues(parser, subject, span, exact).whole();
      if (root.isMissingNode()) {
        throw EntryException.test(span, subject + " is empty, so it is not JSON");
      }
      return root;
    } catch (TimedReader.Overdue e) {
      throw EntryException.test(
          span,
          subject
              + " takes more than the limit of "
              + MAX_MILLIS
              + " ms of processor time to parse");
    } catch (StreamConstraintsException e) {
      throw EntryException.test(
          span,
          subject
              + " has a number over the limit of "
              + MAX_DIGITS
              + " digits, or a string over "
              + MAX_STRING
              + " characters");
    } catch (JsonProcessingException e) {
      // Jackson's own message quotes a piece of the text, which might be a piece of a secret.
      JsonLocation at = e.getLocation();
      throw EntryException.test(
          span,
          text.startsWith("\uFEFF")
              ? subject + " starts with a byte order mark, which JSON does not allow"
              : subject
                  + " is not JSON (line "
                  + at.getLineNr()
                  + ", column "
                  + at.getColumnNr()
                  + ")");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** No match is no value, one match is that value, and more are a list. */
  static Optional<Value> select(JsonNode root, String path, Span span, boolean asList) {
    List<JsonNode> found;
    try {
      found = JsonPath.parse(path).select(root);
    } catch (JsonPath.Invalid e) {
      throw invalid(path, e, span);
    } catch (JsonPath.TooCostly e) {
      throw EntryException.system(span, String.valueOf(e.getMessage()));
    }
    if (found.size() > MAX_VALUES) {
      throw EntryException.system(
          span, "the JSONPath has more than the limit of " + MAX_VALUES + " matches");
    }
    // Matches often lie inside each other, so each container is converted only once.
    IdentityHashMap<JsonNode, Value> converted = new IdentityHashMap<>();
    if (asList) {
      return Optional.of(items(found, converted));
    }
    return switch (found.size()) {
      case 0 -> Optional.empty();
      case 1 -> Optional.of(value(found.get(0), converted));
      default -> Optional.of(items(found, converted));
    };
  }

  static EntryException invalid(String path, JsonPath.Invalid cause, Span span) {
    return EntryException.user(
        span, "the JSONPath `" + path + "` is not valid: " + cause.getMessage());
  }

  @Override
  protected JsonNode fraction() throws IOException {
    try {
      return exact ? DecimalNode.valueOf(parser.getDecimalValue()) : super.fraction();
    } catch (NumberFormatException e) {
      throw EntryException.test(
          span, subject + " has a number whose exponent is over the limit of 9 digits");
    }
  }

  @Override
  protected JsonNode value(int depth) throws IOException {
    JsonToken token = parser.currentToken();
    if (++values > MAX_VALUES) {
      throw EntryException.test(
          span, subject + " has more than the limit of " + MAX_VALUES + " JSON values");
    } else if (token.isStructStart() && depth > MAX_DEPTH) {
      throw EntryException.test(
          span, subject + " nests deeper than the limit of " + MAX_DEPTH + " JSON levels");
    }
    return super.value(depth);
  }

  /** Hurl sorts members by name, which decides the order of a wildcard's matches. */
  @Override
  protected Map<String, JsonNode> newMembers() {
    return new TreeMap<>(CodePoints.ORDER);
  }

  @Override
  protected String string() throws IOException {
    String text = parser.getText();
    for (int i = 0; i < text.length(); i++) {
      if (Character.isSurrogate(text.charAt(i))
          && Character.isBmpCodePoint(text.codePointAt(i++))) {
        throw new JsonParseException(parser, "half a surrogate pair");
      }
    }
    return text;
  }

  private static Value value(JsonNode node, IdentityHashMap<JsonNode, Value> converted) {
    if (!node.isContainerNode()) {
      return Value.ofScalar(node);
    }
    Value value = converted.get(node);
    if (value == null) {
      value = node.isArray() ? items(node, converted) : members(node, converted);
      converted.put(node, value);
    }
    return value;
  }

  private static Value items(Iterable<JsonNode> nodes, IdentityHashMap<JsonNode, Value> converted) {
    List<Value> items = new ArrayList<>();
    nodes.forEach(node -> items.add(value(node, converted)));
    return new Value.Items(items);
  }

  private static Value members(JsonNode object, IdentityHashMap<JsonNode, Value> converted) {
    Map<String, Value> members = new LinkedHashMap<>();
    object
        .properties()
        .forEach(each -> members.put(each.getKey(), value(each.getValue(), converted)));
    return new Value.Members(members);
  }
}
