package dev.proef.runner.hurlengine;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proef.core.engine.Failure;
import dev.proef.core.engine.Value;
import dev.proef.core.event.Exchange;
import dev.proef.core.text.Span;
import dev.proef.runner.hurlengine.call.Call;
import dev.proef.runner.hurlengine.call.EntryException;
import dev.proef.runner.hurlengine.markup.Markup;
import dev.proef.runner.hurlengine.markup.MarkupException;
import java.nio.charset.Charset;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The final response of a call. Its body is decoded and parsed once, by the first query that needs
 * it, and a failure is laid at that query's span.
 */
final class FinalResponse {
  private final Call call;
  private final Exchange.Response response;
  private @Nullable String text;
  private final Parse<JsonNode> json = new Parse<>();
  private final Parse<JsonNode> exactJson = new Parse<>();
  private final Parse<Markup> markup = new Parse<>();

  /** Keeps a refusal too, or each assert would pay for it again. */
  private static final class Parse<T> {
    private @Nullable T tree;
    private @Nullable Failure refusal;

    T once(Span span, Supplier<T> parser) {
      if (refusal != null) {
        throw new EntryException(new Failure(refusal.fault(), span, refusal.message()));
      } else if (tree == null) {
        try {
          tree = parser.get();
        } catch (EntryException e) {
          refusal = e.failure();
          throw e;
        }
      }
      return tree;
    }
  }

  FinalResponse(Call call) {
    this.call = call;
    Exchange exchange = call.exchanges().get(call.exchanges().size() - 1);
    this.response = exchange.response().orElseThrow();
  }

  static Duration transferTime(Call call) {
    Duration sum = Duration.ZERO;
    for (Exchange each : call.exchanges()) {
      sum = sum.plus(each.timings().total());
    }
    return sum;
  }

  Exchange.Response response() {
    return response;
  }

  Duration duration() {
    return transferTime(call);
  }

  String url() {
    return call.urls().get(call.urls().size() - 1).href();
  }

  /** The version without {@code HTTP/}. */
  String version() {
    return response.version().substring("HTTP/".length());
  }

  List<Value> redirects() {
    List<Exchange> hops = call.redirects();
    List<Value> redirects = new ArrayList<>();
    for (int i = 1; i < hops.size(); i++) {
      redirects.add(
          new Value.Redirect(
              hops.get(i - 1).response().orElseThrow().status(), call.urls().get(i).href()));
    }
    return redirects;
  }

  byte[] rawBytes() {
    return response.rawBody().bytes();
  }

  byte[] bytes(Span span) {
    Optional<String> error = response.decodingError();
    if (error.isPresent()) {
      throw EntryException.system(span, error.get());
    }
    return response.body().bytes();
  }

  String text(Span span) {
    if (text == null) {
      byte[] bytes = bytes(span);
      String label = response.headers().charsetLabel().orElse("UTF-8");
      Charset charset =
          Charsets.labelled(label)
              .orElseThrow(
                  () ->
                      EntryException.system(
                          span, "the response's charset `" + label + "` is unknown"));
      text =
          Charsets.decode(bytes, charset)
              .orElseThrow(
                  () ->
                      EntryException.system(
                          span,
                          "the body is not valid "
                              + label
                              + "; `bytes` reads it without decoding"));
    }
    return text;
  }

  JsonNode json(Span span) {
    return json.once(span, () -> JsonValues.parse(text(span), "the body", span));
  }

  /** With every digit of its fractions, where Hurl keeps those of a double. */
  JsonNode exactJson(Span span) {
    return exactJson.once(span, () -> JsonValues.parse(text(span), "the body", span, true));
  }

  Markup markup(Span span) {
    return markup.once(span, () -> parseMarkup(span));
  }

  private Markup parseMarkup(Span span) {
    String type = response.headers().first("Content-Type").orElse("");
    boolean html = type.strip().toLowerCase(Locale.ROOT).startsWith("text/html");
    try {
      return html ? Markup.html(text(span)) : Markup.xml(text(span));
    } catch (MarkupException e) {
      throw EntryException.test(
          span, "the body, read as " + (html ? "HTML, " : "XML, ") + e.getMessage());
    }
  }
}
