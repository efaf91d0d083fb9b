package dev.proef.runner.testing;

import dev.proef.core.event.Exchange;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;

/**
 * A request as a {@link MockServer} saw it.
 *
 * @param headerLines each {@code Name: value} as it was sent
 * @param connection counts the server's connections from 1
 */
public record Received(
    String requestLine, List<String> headerLines, Exchange.Body body, int connection) {
  public Received {
    headerLines = List.copyOf(headerLines);
  }

  public String method() {
    return requestLine.substring(0, requestLine.indexOf(' '));
  }

  /** The path and the query, undecoded. */
  public String target() {
    return requestLine.substring(requestLine.indexOf(' ') + 1, requestLine.lastIndexOf(' '));
  }

  public String path() {
    return target().split("\\?", 2)[0];
  }

  /** The decoded value of a query parameter, or the empty string. */
  public String query(String name) {
    return Arrays.stream(target().substring(target().indexOf('?') + 1).split("&"))
        .filter(pair -> pair.startsWith(name + "="))
        .map(pair -> pair.substring(name.length() + 1))
        .map(value -> java.net.URLDecoder.decode(value, StandardCharsets.UTF_8))
        .findFirst()
        .orElse("");
  }

  /** The first value of a header, or the empty string. */
  public String header(String name) {
    return headers(name).stream().findFirst().orElse("");
  }

  public List<String> headers(String name) {
    return headerLines.stream()
        .filter(line -> line.regionMatches(true, 0, name + ":", 0, name.length() + 1))
        .map(line -> line.substring(name.length() + 1).strip())
        .toList();
  }

  /** The body as UTF-8. */
  public String text() {
    return body.text(StandardCharsets.UTF_8);
  }
}
