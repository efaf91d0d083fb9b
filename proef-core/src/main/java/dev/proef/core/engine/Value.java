package dev.proef.core.engine;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proef.core.hurl.Operand;
import java.math.BigInteger;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A typed value, as Hurl has them: what a query yields and a variable holds. */
public sealed interface Value {
  /** The name of the type, as messages show it. */
  String type();

  /** The text that {@code {{name}}} gives; empty for the types that Hurl cannot write out. */
  default Optional<String> rendered() {
    return Optional.empty();
  }

  /** The value for a reader: strings quoted, collections as JSON, bytes as {@code hex,…;}. */
  default String display() {
    return ValueText.of(this);
  }

  /** A JSON string, number, boolean or null. */
  static Value ofScalar(JsonNode node) {
    if (node.isNumber()) {
      return node.isIntegralNumber()
          ? new Int(node.bigIntegerValue())
          : new Real(node.doubleValue());
    }
    return node.isTextual()
        ? of(node.textValue())
        : node.isBoolean() ? of(node.booleanValue()) : new Null();
  }

  /** A number, boolean or null as Hurl spells it; absent for any other operand. */
  static Optional<Value> ofLiteral(Operand operand) {
    if (operand instanceof Operand.Int number) {
      return Optional.of(new Int(number.value()));
    } else if (operand instanceof Operand.Decimal number) {
      return Optional.of(new Real(number.value()));
    } else if (operand instanceof Operand.Bool truth) {
      return Optional.of(of(truth.value()));
    }
    return operand instanceof Operand.Null ? Optional.of(new Null()) : Optional.empty();
  }

  static Value of(String text) {
    return new Text(text);
  }

  static Value of(long number) {
    return new Int(BigInteger.valueOf(number));
  }

  static Value of(boolean truth) {
    return new Bool(truth);
  }

  record Null() implements Value {
    @Override
    public String type() {
      return "null";
    }

    @Override
    public Optional<String> rendered() {
      return Optional.of("null");
    }
  }

  record Bool(boolean value) implements Value {
    @Override
    public String type() {
      return "boolean";
    }

    @Override
    public Optional<String> rendered() {
      return Optional.of(String.valueOf(value));
    }
  }

  /** An integer of any size. */
  record Int(BigInteger value) implements Value {
    public boolean fitsLong() {
      return value.bitLength() < Long.SIZE;
    }

    @Override
    public String type() {
      return "integer";
    }

    @Override
    public Optional<String> rendered() {
      return Optional.of(value.toString());
    }
  }

  /** A 64-bit float. It is written with a fraction and never with an exponent. */
  record Real(double value) implements Value {
    @Override
    public String type() {
      return "float";
    }

    @Override
    public Optional<String> rendered() {
      return Optional.of(ValueText.decimal(value));
    }
  }

  record Text(String value) implements Value {
    @Override
    public String type() {
      return "string";
    }

    @Override
    public Optional<String> rendered() {
      return Optional.of(value);
    }
  }

  /** Bytes, which may be a whole response body: they are shared, so nobody may change them. */
  @SuppressWarnings("ArrayRecordComponent")
  record Bytes(byte[] value) implements Value {
    @Override
    public String type() {
      return "bytes";
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Bytes bytes && Arrays.equals(value, bytes.value);
    }

    @Override
    public int hashCode() {
      return Arrays.hashCode(value);
    }
  }

  record Date(Instant value) implements Value {
    @Override
    public String type() {
      return "date";
    }

    @Override
    public Optional<String> rendered() {
      return Optional.of(ValueText.timestamp(value));
    }
  }

  record Items(List<Value> items) implements Value {
    public Items {
      items = List.copyOf(items);
    }

    @Override
    public String type() {
      return "list";
    }
  }

  /** A JSON object. */
  record Members(Map<String, Value> members) implements Value {
    public Members {
      members = Collections.unmodifiableMap(new LinkedHashMap<>(members));
    }

    @Override
    public String type() {
      return "object";
    }
  }

  /** What an XPath selected. Only its size can be tested. */
  record NodeSet(int size) implements Value {
    @Override
    public String type() {
      return "node set";
    }
  }

  /** A regex literal, which only a predicate's argument can be. */
  record Regex(String pattern) implements Value {
    @Override
    public String type() {
      return "regex";
    }
  }

  /** One hop of the {@code redirects} query: its status, and the absolute URL that it led to. */
  record Redirect(int status, String location) implements Value {
    @Override
    public String type() {
      return "redirect";
    }
  }

  /** Something that is there but has no value, such as a cookie's {@code HttpOnly}. */
  record Flag() implements Value {
    @Override
    public String type() {
      return "flag";
    }
  }
}
