package dev.proef.runner.hurlengine;

import dev.proef.core.diag.Spelling;
import dev.proef.core.engine.Value;
import dev.proef.core.engine.World;
import dev.proef.core.hurl.HurlFunction;
import dev.proef.core.hurl.HurlRegex;
import dev.proef.core.hurl.HurlString;
import dev.proef.core.hurl.Operand;
import dev.proef.core.hurl.Placeholder;
import dev.proef.core.hurl.Slot;
import dev.proef.core.lower.SavedReads;
import dev.proef.core.regex.InvalidRegex;
import dev.proef.core.text.CodePoints;
import dev.proef.core.text.JsonString;
import dev.proef.core.text.Span;
import dev.proef.runner.hurlengine.call.EntryException;
import dev.proef.runner.hurlengine.call.Renderer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Fills placeholders from a scenario's variables. */
final class Templates implements Renderer {
  /** Hurl looks only at how a bare JSON value starts. */
  private static final Pattern JSON_SCALAR =
      Pattern.compile("true|false|null|-?\\d++(?!\\.(?!\\d))");

  private final World world;
  private final Function<Placeholder, String> asWritten = this::written;

  Templates(World world) {
    this.world = world;
  }

  /** The value of any operand that stands for one without reading a file. */
  Value value(Operand operand) {
    if (operand instanceof Placeholder placeholder) {
      return lookUp(placeholder);
    } else if (operand instanceof HurlString string) {
      return Value.of(text(string));
    } else if (operand instanceof Operand.Regex regex) {
      return new Value.Regex(regex.pattern());
    } else if (operand instanceof Operand.Binary binary) {
      return new Value.Bytes(binary.bytes());
    } else if (operand instanceof Operand.Multiline multiline) {
      return Value.of(fenced(multiline));
    } else if (operand instanceof Operand.Json json) {
      return Value.of(text(json.source()));
    } else if (operand instanceof Operand.Xml xml) {
      return Value.of(xml.text());
    }
    return Value.ofLiteral(operand).orElseThrow();
  }

  @Override
  public String text(HurlString string) {
    return string.filled(asWritten);
  }

  @Override
  public byte[] bytes(Operand body) {
    Value value = value(body);
    return value instanceof Value.Text text
        ? text.value().getBytes(StandardCharsets.UTF_8)
        : ((Value.Bytes) value).value();
  }

  @Override
  public boolean bool(Operand operand) {
    Value value = value(operand);
    if (value instanceof Value.Bool bool) {
      return bool.value();
    }
    throw wrongType(operand, "a boolean", value);
  }

  @Override
  public long integer(Operand operand) {
    Value value = value(operand);
    if (value instanceof Value.Int number && number.fitsLong()) {
      return number.value().longValue();
    }
    throw wrongType(operand, "a 64-bit integer", value);
  }

  @Override
  public Duration duration(Operand operand) {
    long millis = operand instanceof Operand.Time time ? time.millis() : integer(operand);
    if (millis < 0) {
      throw EntryException.user(operand.span(), "a duration cannot be negative");
    }
    return Duration.ofMillis(millis);
  }

  /** A regex literal, or a string that holds a pattern. */
  HurlRegex regex(Operand operand) {
    return regex(value(operand), operand.span());
  }

  static HurlRegex regex(Value pattern, Span span) {
    try {
      return HurlRegex.compile(
          pattern instanceof Value.Regex regex ? regex.pattern() : ((Value.Text) pattern).value());
    } catch (InvalidRegex e) {
      throw EntryException.user(span, "the regex is not valid: " + e.getMessage());
    }
  }

  private Value lookUp(Placeholder placeholder) {
    HurlFunction function = placeholder.function();
    if (function != null) {
      return switch (function) {
        case NEW_UUID -> Value.of(UUID.randomUUID().toString());
        case NEW_DATE -> new Value.Date(Instant.now());
      };
    }
    String name = placeholder.name().text();
    return world.get(name).orElseThrow(() -> undefined(name, placeholder.span()));
  }

  private EntryException undefined(String name, Span span) {
    return EntryException.user(
        span,
        "the variable `"
            + name
            + "` is not set"
            + world.adviceOn(name).orElseGet(() -> guess(name)));
  }

  private String guess(String name) {
    return Spelling.nearest(name, world.names())
        .filter(near -> Spelling.distance(name, near, Spelling.MAX_EDITS) * 2 < name.length())
        .map(Spelling::didYouMean)
        .orElse("; capture it in an earlier step, or bind it");
  }

  /** What a placeholder gives in its place. */
  String written(Placeholder placeholder) {
    Value value = lookUp(placeholder);
    String text =
        value
            .rendered()
            .orElseThrow(
                () -> wrongType(placeholder, "a string, number, boolean, date or null", value));
    if (placeholder.place() == Slot.JSON_VALUE
        && !JSON_SCALAR.matcher(text).lookingAt()
        && !SavedReads.isJson(placeholder.name().text())) {
      throw EvaluationFailures.unfit(
          placeholder.span(),
          "`{{"
              + placeholder.name().text()
              + "}}` needs quotes around it to be sent as a JSON string",
          "a number, boolean or null",
          value);
    }
    return placeholder.place() == Slot.JSON_STRING ? JsonString.escaped(text) : text;
  }

  private String fenced(Operand.Multiline multiline) {
    String text = text(multiline.text());
    if (multiline.language() != Operand.Language.GRAPHQL) {
      return text;
    }
    Operand.Json variables = multiline.variables();
    return "{\"query\":\""
        + JsonString.escaped(CodePoints.trim(text))
        + (variables == null ? "\"" : "\",\"variables\":" + compact(text(variables.source())))
        + "}";
  }

  private static String compact(String json) {
    StringBuilder compact = new StringBuilder();
    boolean inString = false;
    boolean escaping = false;
    for (int i = 0; i < json.length(); i++) {
      char c = json.charAt(i);
      inString ^= c == '"' && !escaping;
      escaping = c == '\\' && !escaping;
      if (inString || !Character.isWhitespace(c)) {
        compact.append(c);
      }
    }
    return compact.toString();
  }

  private static EntryException wrongType(Operand operand, String expected, Value actual) {
    String what =
        operand instanceof Placeholder placeholder
            ? "`{{" + placeholder.name().text() + "}}`"
            : "the value";
    return EvaluationFailures.unfit(
        operand.span(), what + " has the wrong type for its place", expected, actual);
  }
}
