package dev.proef.runner.hurlengine.call;

import dev.proef.core.event.Exchange;
import dev.proef.core.hurl.HurlString;
import dev.proef.core.hurl.KeyValue;
import dev.proef.core.hurl.Operand;
import dev.proef.core.hurl.OptionKind;
import dev.proef.core.hurl.Request;
import dev.proef.core.text.PercentEncoding;
import dev.proef.core.text.Span;
import dev.proef.runner.http.Url;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;

/** Turns the tree of a request into a {@link RequestDraft}. */
final class RequestDrafter {
  private final Request request;
  private final CallOptions options;
  private final Renderer renderer;
  private final AssetDirectory assets;

  RequestDrafter(Request request, CallOptions options, Renderer renderer, AssetDirectory assets) {
    this.request = request;
    this.options = options;
    this.renderer = renderer;
    this.assets = assets;
  }

  RequestDraft draft() {
    String url = renderer.text(request.url());
    List<Exchange.Header> headers = headers();
    String query = pairs(request.query());
    List<String> cookies = new ArrayList<>();
    for (KeyValue cookie : request.cookies()) {
      cookies.add(oneLine(cookie.key()) + "=" + oneLine(cookie.value()));
    }
    Url target = url(url, query);
    return new RequestDraft(
        request.method().text(), target, headers, cookies, content(headers), options.user());
  }

  private Url url(String written, String query) {
    String text = written;
    if (!query.isEmpty()) {
      text += (written.endsWith("?") ? "" : written.contains("?") ? "&" : "?") + query;
    }
    try {
      Url url = Url.parse(text);
      if (url.breaksRequestLine()) {
        throw new URISyntaxException(
            text, "it holds a space or a control character; encode it, as in `%20`");
      }
      return options.flag(OptionKind.PATH_AS_IS) ? url : url.withoutDotSegments();
    } catch (URISyntaxException e) {
      throw EntryException.user(
          request.url().span(), "`" + text + "` is not a valid URL: " + e.getReason());
    }
  }

  private List<Exchange.Header> headers() {
    List<Exchange.Header> headers = new ArrayList<>();
    for (KeyValue header : request.headers()) {
      headers.add(new Exchange.Header(oneLine(header.key()), oneLine(header.value())));
    }
    KeyValue login = request.basicAuth();
    if (login != null) {
      headers.add(
          WireHeaders.basic(renderer.text(login.key()) + ":" + renderer.text(login.value())));
    }
    return headers;
  }

  /** Like stock hurl, it encodes the values and leaves the keys as they are. */
  private String pairs(List<KeyValue> pairs) {
    StringJoiner encoded = new StringJoiner("&");
    for (KeyValue pair : pairs) {
      encoded.add(
          renderer.text(pair.key()) + "=" + PercentEncoding.percent(renderer.text(pair.value())));
    }
    return encoded.toString();
  }

  /** Of several, a body wins over a multipart form and that over a form; types go the other way. */
  private Content content(List<Exchange.Header> headers) {
    String form = pairs(request.form());
    List<Multipart.Part> parts = new ArrayList<>();
    for (Request.Field field : request.multipart()) {
      parts.add(part(field));
    }
    Operand body = request.body();
    Optional<String> type;
    if (!form.isEmpty()) {
      type = Optional.of("application/x-www-form-urlencoded");
    } else if (!parts.isEmpty()) {
      type = Optional.of(Multipart.TYPE);
    } else {
      type = body == null ? Optional.empty() : impliedType(body);
    }
    if (body instanceof Operand.File file) {
      String name = renderer.text(file.name());
      Span span = file.name().span();
      return new Content(
          Exchange.Body.wrap(assets.read(name, span)),
          type,
          Optional.of(assets.resolve(name, span)),
          Optional.empty());
    }
    if (body != null) {
      return Content.of(renderer.bytes(body), type);
    }
    if (parts.isEmpty()) {
      return Content.of(form.getBytes(StandardCharsets.UTF_8), type);
    }
    Multipart multipart = Multipart.of(parts);
    String sentType = options.withHeaders(headers).first("Content-Type").orElse(type.orElseThrow());
    return new Content(
        Exchange.Body.wrap(multipart.encode(sentType)),
        type,
        Optional.empty(),
        Optional.of(multipart));
  }

  private Multipart.Part part(Request.Field field) {
    String name = renderer.text(field.key());
    if (!(field.value() instanceof Operand.Upload upload)) {
      Exchange.Body text = Exchange.Body.utf8(renderer.text((HurlString) field.value()));
      return new Multipart.Part(name, text, Optional.empty());
    }
    String file = renderer.text(upload.name());
    Span span = upload.name().span();
    HurlString type = upload.contentType();
    return new Multipart.Part(
        name,
        Exchange.Body.wrap(assets.read(file, span)),
        Optional.of(
            new Multipart.Upload(
                file,
                assets.resolve(file, span),
                type == null ? Multipart.typeOf(file) : oneLine(type))));
  }

  private static Optional<String> impliedType(Operand body) {
    if (body instanceof Operand.Multiline multiline) {
      return switch (multiline.language()) {
        case JSON, GRAPHQL -> Optional.of("application/json");
        case XML -> Optional.of("application/xml");
        case NONE, RAW -> Optional.empty();
      };
    }
    if (body instanceof Operand.Json) {
      return Optional.of("application/json");
    }
    return body instanceof Operand.Xml ? Optional.of("application/xml") : Optional.empty();
  }

  private String oneLine(HurlString template) {
    return WireHeaders.requireOneLine(renderer.text(template), template.span());
  }
}
