package dev.proef.core.hurl;

import dev.proef.core.text.Name;
import dev.proef.core.text.Span;
import java.math.BigInteger;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** A written value: a body, or what follows a query, filter, predicate or option. */
public sealed interface Operand
    permits HurlString,
        Placeholder,
        Operand.Null,
        Operand.Bool,
        Operand.Int,
        Operand.Decimal,
        Operand.Time,
        Operand.Regex,
        Operand.Binary,
        Operand.File,
        Operand.Upload,
        Operand.Multiline,
        Operand.Json,
        Operand.Xml,
        Operand.Definition,
        Operand.Unknown {
  Span span();

  record Null(Span span) implements Operand {}

  record Bool(boolean value, Span span) implements Operand {}

  record Int(BigInteger value, Span span) implements Operand {}

  record Decimal(double value, Span span) implements Operand {}

  /** A duration; one without a unit is in milliseconds. It saturates at the largest long. */
  record Time(long millis, Span span) implements Operand {}

  /** A valid pattern between slashes, with {@code \/} resolved. See {@link HurlRegex}. */
  record Regex(String pattern, Span span) implements Operand {}

  /** {@code hex,…;} or {@code base64,…;}. */
  record Binary(String hex, Span span) implements Operand {
    public byte[] bytes() {
      return HexFormat.of().parseHex(hex);
    }
  }

  /** {@code file,…;}. */
  record File(HurlString name, Span span) implements Operand {}

  /** {@code file,…;} in a multipart form. */
  record Upload(HurlString name, @Nullable HurlString contentType, Span span) implements Operand {}

  /**
   * Text between fences.
   *
   * @param variables the JSON object after {@code variables} in a GraphQL query
   */
  record Multiline(Language language, HurlString text, @Nullable Json variables, Span span)
      implements Operand {}

  /** What follows the opening fence. Raw text has no placeholders. */
  enum Language {
    NONE,
    RAW,
    JSON,
    XML,
    GRAPHQL
  }

  /**
   * A JSON body. Its text parts are the source as written, escapes and white space included; each
   * placeholder's {@link Slot} says whether it stands in a string or for a value.
   */
  record Json(HurlString source, Span span) implements Operand {}

  /** An XML body as written. It has no placeholders. */
  record Xml(String text, Span span) implements Operand {}

  /** {@code name=value}, the value being a null, boolean, number or {@link HurlString}. */
  record Definition(Name name, Operand value, Span span) implements Operand {}

  /** A value that depends on a {@link Hole}, or that is broken. */
  record Unknown(Span span) implements Operand {}
}
