package dev.proef.runner.history;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A JSON object whose keys keep their order. It uses Jackson's streaming API alone, which loads far
 * sooner than a mapper. Reading is tolerant: a field of the wrong type counts as absent.
 */
public final class Json {
  private static final JsonFactory FACTORY = new JsonFactory();

  private final Map<String, @Nullable Object> fields = new LinkedHashMap<>();

  private Json() {}

  public static Json object() {
    return new Json();
  }

  /** The object that the text starts with; empty if it is anything else, or cut short. */
  public static Optional<Json> parse(String text) {
    try (JsonParser parser =
        FACTORY.createParser(text.startsWith("\uFEFF") ? text.substring(1) : text)) {
      return parser.nextToken() == JsonToken.START_OBJECT
          ? Optional.of(readObject(parser))
          : Optional.empty();
    } catch (JsonProcessingException malformed) {
      return Optional.empty();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Sets a string, number, boolean, null, object, map or collection; anything else as its text. */
  public Json put(String key, @Nullable Object value) {
    fields.put(key, value);
    return this;
  }

  /** Sets a field, unless the value is null, false or empty. */
  public Json putPresent(String key, @Nullable Object value) {
    boolean absent =
        value == null
            || value.equals(false)
            || value.equals("")
            || (value instanceof Collection<?> items && items.isEmpty())
            || (value instanceof Map<?, ?> map && map.isEmpty());
    return absent ? this : put(key, value);
  }

  public boolean has(String key) {
    return fields.get(key) != null;
  }

  public boolean isArray(String key) {
    return fields.get(key) instanceof List;
  }

  public @Nullable String text(String key) {
    return fields.get(key) instanceof String text ? text : null;
  }

  public String text(String key, String fallback) {
    return Objects.requireNonNullElse(text(key), fallback);
  }

  public long number(String key, long fallback) {
    return fields.get(key) instanceof Integer small
        ? small
        : fields.get(key) instanceof Long number ? number : fallback;
  }

  /** Any number; 0 when there is none. */
  public double decimal(String key) {
    return fields.get(key) instanceof Number number ? number.doubleValue() : 0;
  }

  public boolean flag(String key) {
    return fields.get(key) instanceof Boolean flag && flag;
  }

  /** A nested object, or an empty one. */
  public Json child(String key) {
    return fields.get(key) instanceof Json child ? child : new Json();
  }

  /** The items of an array that have the given type. */
  public <T> List<T> items(String key, Class<T> type) {
    return fields.get(key) instanceof List<?> items
        ? items.stream().filter(type::isInstance).map(type::cast).toList()
        : List.of();
  }

  public List<String> keys() {
    return List.copyOf(fields.keySet());
  }

  /** The fields that hold strings, in their order. */
  public Map<String, String> strings() {
    Map<String, String> strings = new LinkedHashMap<>();
    fields.forEach(
        (key, value) -> {
          if (value instanceof String text) {
            strings.put(key, text);
          }
        });
    return strings;
  }

  /** One line, without a line break. */
  public String compact() {
    return render(null);
  }

  /** Indented by two spaces, one element a line, without a final line break. */
  public String pretty() {
    DefaultIndenter indenter = new DefaultIndenter("  ", "\n");
    Separators separators =
        Separators.createDefaultInstance()
            .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
            .withObjectEmptySeparator("")
            .withArrayEmptySeparator("");
    return render(
        new DefaultPrettyPrinter(separators)
            .withObjectIndenter(indenter)
            .withArrayIndenter(indenter));
  }

  private String render(@Nullable DefaultPrettyPrinter printer) {
    StringWriter text = new StringWriter();
    try (JsonGenerator out = FACTORY.createGenerator(text).setPrettyPrinter(printer)) {
      write(out, this);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  private static void write(JsonGenerator out, @Nullable Object value) throws IOException {
    if (value == null) {
      out.writeNull();
    } else if (value instanceof Json object) {
      write(out, object.fields);
    } else if (value instanceof Map<?, ?> map) {
      out.writeStartObject();
      for (Map.Entry<?, ?> field : map.entrySet()) {
        out.writeFieldName(field.getKey().toString());
        write(out, field.getValue());
      }
      out.writeEndObject();
    } else if (value instanceof Collection<?> items) {
      out.writeStartArray();
      for (Object item : items) {
        write(out, item);
      }
      out.writeEndArray();
    } else if (value instanceof Number number) {
      out.writeNumber(number.toString());
    } else if (value instanceof Boolean flag) {
      out.writeBoolean(flag);
    } else {
      out.writeString(value.toString());
    }
  }

  private static Json readObject(JsonParser parser) throws IOException {
    Json object = new Json();
    for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
      parser.nextToken();
      object.put(key, readValue(parser));
    }
    return object;
  }

  private static @Nullable Object readValue(JsonParser parser) throws IOException {
    return switch (parser.currentToken()) {
      case START_OBJECT -> readObject(parser);
      case START_ARRAY -> {
        List<@Nullable Object> items = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          items.add(readValue(parser));
        }
        yield items;
      }
      case VALUE_STRING -> parser.getText();
      case VALUE_NUMBER_INT ->
          parser.getNumberType() == JsonParser.NumberType.BIG_INTEGER
              ? parser.getBigIntegerValue()
              : (Object) parser.getLongValue();
      case VALUE_NUMBER_FLOAT -> parser.getDecimalValue();
      case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
      default -> null;
    };
  }
}
