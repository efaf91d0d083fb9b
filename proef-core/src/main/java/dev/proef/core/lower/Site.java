package dev.proef.core.lower;

import dev.proef.core.hurl.Entry;
import dev.proef.core.hurl.Hole;
import dev.proef.core.hurl.HurlFile;
import dev.proef.core.hurl.KeyValue;
import dev.proef.core.hurl.Operand;
import dev.proef.core.hurl.OptionKind;
import dev.proef.core.hurl.Request;
import dev.proef.core.hurl.Response;
import dev.proef.core.hurl.Slot;
import dev.proef.core.text.Span;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where a generated value stands in a Hurl tree: the syntax around it, and what it is sent as. */
record Site(Role role, Slot place, String before, String after) {
  /** What the value becomes. */
  enum Role {
    METHOD,
    URL,
    HEADER,
    COOKIE,
    USER,
    PARAMETER,

    VARIABLE,
    OPTION,
    CAPTURE_NAME,
    JSON_TEXT,
    GRAPHQL_TEXT,
    XML_TEXT,
    COMMENT,
    OTHER
  }

  /**
   * Finds the site of a hole. {@code before} and {@code after} are the rest of the URL, pair or
   * fenced text that holds it, and otherwise of its line.
   *
   * @param hole absent where the parser passed over it
   */
  static Site of(HurlFile tree, Span span, @Nullable Hole hole) {
    Locator at = new Locator(tree.text(), span, hole == null ? Slot.BARE : hole.place());
    if (tree.marks().comments().stream().anyMatch(at::isIn)) {
      return at.onLine(Role.COMMENT);
    }
    return tree.entries().stream()
        .filter(entry -> at.isIn(entry.span()))
        .flatMap(at::inEntry)
        .findFirst()
        .orElseGet(() -> at.onLine(hole == null ? Role.OPTION : Role.OTHER));
  }

  /** Whether the text before ends inside a string in double quotes. */
  boolean isInString() {
    boolean inside = false;
    boolean escaped = false;
    for (int i = 0; i < before.length(); i++) {
      char c = before.charAt(i);
      inside ^= c == '"' && !escaped;
      escaped = c == '\\' && !escaped;
    }
    return inside;
  }

  private record Locator(String text, Span span, Slot place) {
    boolean isIn(Span outer) {
      return outer.start() <= span.start() && span.end() <= outer.end();
    }

    Site onLine(Role role) {
      return site(
          role, new Span(text.lastIndexOf('\n', span.start()) + 1, text.indexOf('\n', span.end())));
    }

    Stream<Site> inEntry(Entry entry) {
      Request request = entry.request();
      Response response = entry.response();
      return Stream.of(
              in(Role.METHOD, Stream.of(request.method().span())),
              in(Role.URL, Stream.of(request.url().span())),
              in(Role.HEADER, request.headers().stream().map(KeyValue::span)),
              in(
                  Role.PARAMETER,
                  Stream.concat(request.query().stream(), request.form().stream())
                      .map(KeyValue::span)),
              in(Role.COOKIE, request.cookies().stream().map(KeyValue::span)),
              in(Role.USER, Stream.ofNullable(request.basicAuth()).map(pair -> pair.key().span())),
              request.options().stream()
                  .flatMap(
                      option ->
                          in(
                              option.kind() == OptionKind.VARIABLE ? Role.VARIABLE : Role.OPTION,
                              Stream.of(option.span()))),
              in(
                  Role.CAPTURE_NAME,
                  entry.captures().stream().map(capture -> capture.name().span())),
              Stream.of(
                      Stream.ofNullable(request.body()),
                      Stream.ofNullable(response == null ? null : response.body()),
                      entry.asserts().stream().flatMap(check -> Stream.ofNullable(check.value())))
                  .flatMap(operands -> operands)
                  .flatMap(this::inBody))
          .flatMap(sites -> sites);
    }

    private Stream<Site> inBody(Operand body) {
      if (place != Slot.FENCED) {
        return Stream.empty();
      }
      if (!(body instanceof Operand.Multiline fenced)) {
        return in(Role.XML_TEXT, Stream.of(body.span()));
      }
      Role role =
          switch (fenced.language()) {
            case JSON -> Role.JSON_TEXT;
            case GRAPHQL -> Role.GRAPHQL_TEXT;
            case XML -> Role.XML_TEXT;
            case NONE, RAW -> Role.OTHER;
          };
      return in(role, Stream.of(fenced.text().span()));
    }

    private Stream<Site> in(Role role, Stream<Span> candidates) {
      return candidates.filter(this::isIn).map(outer -> site(role, outer));
    }

    private Site site(Role role, Span outer) {
      return new Site(
          role,
          place,
          text.substring(outer.start(), span.start()),
          text.substring(span.end(), outer.end()));
    }
  }
}
