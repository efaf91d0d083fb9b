package dev.proef.runner.hurlengine;

import dev.proef.core.date.WireDates;
import dev.proef.core.engine.Value;
import dev.proef.core.hurl.CookieAttribute;
import dev.proef.core.text.Span;
import dev.proef.runner.hurlengine.call.EntryException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The {@code cookie} query. It reads headers more literally than a cookie jar does. */
final class SetCookies {
  private SetCookies() {}

  /** An attribute of the first cookie with this name. */
  static Optional<Value> read(
      List<String> headers, String name, CookieAttribute attribute, Span span) {
    return headers.stream()
        .filter(header -> header.startsWith(name + "=") && header.indexOf('=') == name.length())
        .findFirst()
        .flatMap(
            header -> read(header.substring(name.length() + 1).split(";", -1), attribute, span));
  }

  private static Optional<Value> read(String[] parts, CookieAttribute attribute, Span span) {
    Stream<String[]> named =
        Arrays.stream(parts, 1, parts.length)
            .map(part -> part.split("=", -1))
            .filter(pair -> pair[0].strip().equalsIgnoreCase(attribute.spelling()));
    return switch (attribute) {
      case VALUE -> Optional.of(Value.of(parts[0]));
      case SECURE, HTTP_ONLY ->
          named.anyMatch(pair -> pair.length == 1)
              ? Optional.of(new Value.Flag())
              : Optional.empty();
      case DOMAIN, PATH, SAME_SITE -> text(named).map(Value::of);
      case MAX_AGE -> text(named).flatMap(Numbers::integer);
      case EXPIRES -> text(named).map(text -> expiry(text, span));
    };
  }

  private static Optional<String> text(Stream<String[]> named) {
    return named.findFirst().filter(pair -> pair.length > 1).map(pair -> pair[1]);
  }

  private static Value expiry(String text, Span span) {
    return new Value.Date(
        WireDates.cookieExpiry(text)
            .orElseThrow(
                () -> EntryException.test(span, "the cookie's `Expires` is not a valid date")));
  }
}
