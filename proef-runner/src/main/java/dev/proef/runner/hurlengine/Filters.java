package dev.proef.runner.hurlengine;

import dev.proef.core.date.DateFormat;
import dev.proef.core.engine.Value;
import dev.proef.core.hurl.Filter;
import dev.proef.core.hurl.FilterKind;
import dev.proef.core.hurl.HurlString;
import dev.proef.core.hurl.Operand;
import dev.proef.core.text.PercentEncoding;
import dev.proef.runner.hurlengine.call.EntryException;
import dev.proef.runner.hurlengine.markup.Markup;
import dev.proef.runner.hurlengine.markup.MarkupException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** One filter, applied to one value. */
final class Filters {
  private static final int MAX_PIECES = 1_000_000;

  private final Filter filter;
  private final Value input;
  private final Templates templates;
  private final boolean pathsGiveLists;

  private Filters(Filter filter, Value input, Templates templates, boolean pathsGiveLists) {
    this.filter = filter;
    this.input = input;
    this.templates = templates;
    this.pathsGiveLists = pathsGiveLists;
  }

  /** Applies filters in turn. Only the last may come up empty. */
  static Optional<Value> apply(
      List<Filter> filters, Optional<Value> found, Templates templates, boolean pathsGiveLists) {
    Optional<Value> value = found;
    for (Filter filter : filters) {
      if (value.isEmpty()) {
        throw EntryException.system(
            filter.span(),
            "nothing was found for `"
                + filter.kind().spelling()
                + "` to work on"
                + (filter.kind() == FilterKind.COUNT ? "; `not exists` tests for no match" : ""));
      }
      value = new Filters(filter, value.get(), templates, pathsGiveLists).apply();
    }
    return value;
  }

  private Optional<Value> apply() {
    Value output =
        switch (filter.kind()) {
          case BASE64_DECODE -> base64(Base64.getDecoder(), Base64.getEncoder(), "padded Base64");
          case BASE64_URL_SAFE_DECODE ->
              base64(Base64.getUrlDecoder(), urlSafeEncoder(), "URL-safe Base64 without padding");
          case BASE64_ENCODE -> Value.of(Base64.getEncoder().encodeToString(bytes()));
          case BASE64_URL_SAFE_ENCODE -> Value.of(urlSafeEncoder().encodeToString(bytes()));
          case CHARSET_DECODE, DECODE -> decoded(argument(0));
          case UTF8_DECODE -> Value.of(new String(bytes(), StandardCharsets.UTF_8));
          case UTF8_ENCODE -> new Value.Bytes(text().getBytes(StandardCharsets.UTF_8));
          case TO_HEX -> Value.of(HexFormat.of().formatHex(bytes()));
          case COUNT -> Value.of(count());
          case FIRST -> item(0);
          case LAST -> item(-1);
          case NTH -> item(templates.integer(operand(0)));
          case LOCATION -> location();
          case TO_DATE -> parsedDate(argument(0));
          case DATE_FORMAT, FORMAT -> formattedDate(argument(0));
          case DAYS_AFTER_NOW -> days(Instant.now(), date());
          case DAYS_BEFORE_NOW -> days(date(), Instant.now());
          case HTML_ESCAPE -> Value.of(HtmlEscapes.escape(text()));
          case HTML_UNESCAPE -> Value.of(HtmlEscapes.unescape(text()));
          case URL_ENCODE -> Value.of(PercentEncoding.percent(text()).replace("%2F", "/"));
          case URL_DECODE -> Value.of(PercentEncoding.decode(text()));
          case URL_QUERY_PARAM -> Urls.parameter(url(), argument(0)).map(Value::of).orElse(null);
          case JSONPATH -> jsonpath(argument(0)).orElse(null);
          case XPATH -> xpath(argument(0));
          case REGEX -> templates.regex(operand(0)).group(text(), 1).map(Value::of).orElse(null);
          case REPLACE -> replaced(argument(0), argument(1));
          case REPLACE_REGEX ->
              Value.of(templates.regex(operand(0)).replaceAll(text(), argument(1)));
          case SPLIT -> new Value.Items(pieces(argument(0)).stream().map(Value::of).toList());
          case TO_INT -> integer();
          case TO_FLOAT -> real();
          case TO_STRING ->
              Value.of(
                  input
                      .rendered()
                      .orElseThrow(() -> unfit("a string, number, boolean, date or null")));
        };
    return Optional.ofNullable(output);
  }

  private Value base64(Base64.Decoder decoder, Base64.Encoder encoder, String expected) {
    byte[] bytes;
    try {
      bytes = decoder.decode(text());
    } catch (IllegalArgumentException e) {
      throw unfit(expected);
    }
    // Hurl takes only the one canonical spelling, where Java forgives padding and spare bits.
    if (!encoder.encodeToString(bytes).equals(text())) {
      throw unfit(expected);
    }
    return new Value.Bytes(bytes);
  }

  private static Base64.Encoder urlSafeEncoder() {
    return Base64.getUrlEncoder().withoutPadding();
  }

  private Value decoded(String label) {
    byte[] bytes = bytes();
    Charset charset =
        Charsets.labelled(label)
            .orElseThrow(
                () ->
                    EntryException.user(operand(0).span(), "no charset is named `" + label + "`"));
    return Value.of(Charsets.decode(bytes, charset).orElseThrow(() -> unfit("text in " + label)));
  }

  private int count() {
    if (input instanceof Value.Items list) {
      return list.items().size();
    } else if (input instanceof Value.Bytes bytes) {
      return bytes.value().length;
    } else if (input instanceof Value.NodeSet nodes) {
      return nodes.size();
    }
    throw unfit("a list, bytes or a node set");
  }

  private Value item(long index) {
    if (!(input instanceof Value.Items list)) {
      throw unfit("a list");
    }
    int size = list.items().size();
    if (index >= size || index < -size) {
      throw unfit(
          filter.kind() == FilterKind.NTH
              ? "a list with an item at " + index
              : "a list with an item");
    }
    return list.items().get((int) (index < 0 ? size + index : index));
  }

  private Value location() {
    if (input instanceof Value.Redirect redirect) {
      return Value.of(redirect.location());
    }
    throw unfit("one redirect, such as `redirects nth 0`");
  }

  private Value parsedDate(String format) {
    try {
      return new Value.Date(
          DateFormat.of(format)
              .parse(text())
              .orElseThrow(() -> unfit("a date written as " + format)));
    } catch (DateFormat.Invalid e) {
      throw EntryException.user(operand(0).span(), String.valueOf(e.getMessage()));
    }
  }

  private Value formattedDate(String format) {
    try {
      return Value.of(DateFormat.of(format).format(date()));
    } catch (DateFormat.Invalid e) {
      throw EntryException.user(operand(0).span(), String.valueOf(e.getMessage()));
    }
  }

  /** Whole days, rounded towards zero. */
  private static Value days(Instant from, Instant to) {
    return Value.of(Duration.between(from, to).dividedBy(Duration.ofDays(1)));
  }

  private String url() {
    if (!Urls.isHttp(text())) {
      throw unfit("a URL that starts with http:// or https://");
    }
    return text();
  }

  private Optional<Value> jsonpath(String path) {
    return JsonValues.select(
        JsonValues.parse(text(), "the input of `jsonpath`", filter.span()),
        path,
        operand(0).span(),
        pathsGiveLists);
  }

  private Value xpath(String path) {
    try {
      // Without a content type to go by, Hurl reads everything as HTML.
      return Queries.xpath(Markup.html(text()), path, operand(0).span());
    } catch (MarkupException e) {
      throw EntryException.test(filter.span(), "the input of `xpath` " + e.getMessage());
    }
  }

  private Value replaced(String old, String replacement) {
    return Value.of(
        old.isEmpty() ? String.join(replacement, pieces(old)) : text().replace(old, replacement));
  }

  /** An empty separator stands before and after every character. */
  private List<String> pieces(String separator) {
    String text = text();
    List<String> pieces = new ArrayList<>();
    int start = 0;
    int end = text.indexOf(separator);
    while (end >= 0) {
      if (pieces.size() >= MAX_PIECES) {
        throw EntryException.system(
            filter.span(), "the text has more than the limit of " + MAX_PIECES + " pieces");
      }
      pieces.add(text.substring(start, end));
      start = end + separator.length();
      if (!separator.isEmpty()) {
        end = text.indexOf(separator, start);
      } else {
        end = start < text.length() ? text.offsetByCodePoints(start, 1) : -1;
      }
    }
    pieces.add(text.substring(start));
    return pieces;
  }

  private Value integer() {
    if (input instanceof Value.Int number && number.fitsLong()) {
      return number;
    } else if (input instanceof Value.Real number) {
      return Value.of((long) number.value());
    }
    return parsed(Numbers::integer, "a number, or a string of digits, within 64 bits");
  }

  private Value real() {
    if (input instanceof Value.Int number && number.fitsLong()) {
      return new Value.Real(number.value().doubleValue());
    }
    return input instanceof Value.Real
        ? input
        : parsed(Numbers::real, "a 64-bit number, or a string that holds a number");
  }

  private Value parsed(Function<String, Optional<Value>> parser, String expected) {
    if (input instanceof Value.Text text) {
      return parser.apply(text.value()).orElseThrow(() -> unfit(expected));
    }
    throw unfit(expected);
  }

  private String text() {
    if (input instanceof Value.Text text) {
      return text.value();
    }
    throw unfit("a string");
  }

  private byte[] bytes() {
    if (input instanceof Value.Bytes bytes) {
      return bytes.value();
    }
    throw unfit("bytes");
  }

  private Instant date() {
    if (input instanceof Value.Date date) {
      return date.value();
    }
    throw unfit("a date, such as `toDate` gives");
  }

  private Operand operand(int index) {
    return filter.arguments().get(index);
  }

  private String argument(int index) {
    return templates.text((HurlString) operand(index));
  }

  private EntryException unfit(String expected) {
    return EvaluationFailures.unfit(
        filter.span(),
        "`" + filter.kind().spelling() + "` cannot take this value",
        expected,
        input);
  }
}
