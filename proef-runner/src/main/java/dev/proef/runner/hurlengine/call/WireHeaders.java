package dev.proef.runner.hurlengine.call;

import dev.proef.core.event.Exchange;
import dev.proef.core.hurl.OptionKind;
import dev.proef.core.text.Span;
import dev.proef.runner.http.Outgoing;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;

/** Adds to a draft the headers that stock hurl and curl add, in their order. */
final class WireHeaders {
  private static final String USER_AGENT = "hurl/8.0.1";

  private WireHeaders() {}

  /** The written headers and those that hurl adds. A signature covers these. */
  static Exchange.Headers stated(RequestDraft draft, CallOptions options) {
    Exchange.Headers written = options.withHeaders(draft.headers());
    List<Exchange.Header> headers = new ArrayList<>(written.all());
    Consumer<Exchange.Header> unlessWritten =
        header -> {
          if (written.first(header.name()).isEmpty()) {
            headers.add(header);
          }
        };
    draft
        .content()
        .impliedType()
        .ifPresent(type -> unlessWritten.accept(new Exchange.Header("Content-Type", type)));
    String agent = Objects.requireNonNullElse(options.settings().userAgent(), USER_AGENT);
    unlessWritten.accept(new Exchange.Header("User-Agent", requireOneLine(agent, options.url())));
    if (!options.flag(OptionKind.DIGEST) && options.last(OptionKind.AWS_SIGV4).isEmpty()) {
      draft.user().map(WireHeaders::basic).ifPresent(unlessWritten);
    }
    if (options.flag(OptionKind.COMPRESSED)) {
      unlessWritten.accept(new Exchange.Header("Accept-Encoding", "gzip, deflate, br"));
    }
    Optional<Multipart> multipart = draft.content().multipart();
    if (multipart.isPresent()) {
      String type = new Exchange.Headers(headers).first("Content-Type").orElse(Multipart.TYPE);
      headers.removeIf(header -> header.isNamed("Content-Type"));
      headers.add(
          new Exchange.Header("Content-Type", type + "; boundary=" + multipart.get().boundary()));
    }
    return options.allowed(headers);
  }

  /**
   * The whole request.
   *
   * @param credentials the headers of a scheme that has to be worked out for each request
   * @param jar the pairs that the cookie jar holds for this URL
   * @param withBody false for the first try of Digest, which keeps its body back
   */
  static Outgoing complete(
      RequestDraft draft,
      CallOptions options,
      Exchange.Headers stated,
      List<Exchange.Header> credentials,
      List<String> jar,
      boolean withBody) {
    List<Exchange.Header> headers = new ArrayList<>();
    headers.add(new Exchange.Header("Host", host(draft, stated)));
    headers.addAll(credentials);
    if (stated.first("Accept").isEmpty()) {
      headers.add(new Exchange.Header("Accept", "*/*"));
    }
    List<String> cookies = cookies(draft, stated, jar);
    if (!cookies.isEmpty()) {
      headers.add(new Exchange.Header("Cookie", String.join("; ", cookies)));
    }
    for (Exchange.Header header : stated.all()) {
      if (!header.isNamed("Host") && (withBody || !describesBody(header))) {
        headers.add(header);
      }
    }
    Exchange.Body whole =
        draft.method().equals("HEAD") ? Exchange.Body.EMPTY : draft.content().body();
    Exchange.Body body = withBody ? whole : Exchange.Body.EMPTY;
    if (!whole.isEmpty() && headers.stream().noneMatch(WireHeaders::describesBody)) {
      int place = headers.size() - (draft.content().multipart().isPresent() ? 1 : 0);
      headers.add(place, new Exchange.Header("Content-Length", Integer.toString(body.size())));
    }
    return new Outgoing(draft.method(), draft.url(), options.allowed(headers), body);
  }

  /** A written {@code Cookie} header goes beside the jar's, and in place of {@code [Cookies]}. */
  static List<String> cookies(RequestDraft draft, Exchange.Headers stated, List<String> jar) {
    List<String> cookies = new ArrayList<>(jar);
    if (stated.first("Cookie").isEmpty()) {
      cookies.addAll(draft.cookies());
    }
    return cookies;
  }

  static String host(RequestDraft draft, Exchange.Headers stated) {
    return stated.first("Host").orElseGet(draft.url()::authority);
  }

  static Exchange.Header basic(String credentials) {
    return Exchange.Header.basic("Authorization", credentials);
  }

  /** A line break would let a captured value write headers of its own. */
  static String requireOneLine(String text, Span span) {
    if (text.indexOf('\n') >= 0 || text.indexOf('\r') >= 0 || text.indexOf('\0') >= 0) {
      throw EntryException.user(span, "a header cannot hold a line break or a NUL character");
    }
    return text;
  }

  private static boolean describesBody(Exchange.Header header) {
    return header.isNamed("Content-Length")
        || (header.isNamed("Transfer-Encoding")
            && header.value().toLowerCase(Locale.ROOT).contains("chunked"));
  }
}
