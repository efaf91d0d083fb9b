package dev.proef.runner.http;

import dev.proef.core.text.PercentEncoding;
import java.net.IDN;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * An HTTP URL, read as leniently as curl reads it. {@link java.net.URI} refuses characters that
 * people write and servers accept, such as braces.
 *
 * @param userInfo still percent-encoded
 * @param host without the brackets of an IPv6 address
 * @param path starts with a slash
 * @param query with its question mark, or empty
 * @param fragment with its number sign, or empty; it is never sent
 */
public record Url(
    boolean secure,
    Optional<String> userInfo,
    String host,
    int port,
    String path,
    String query,
    String fragment) {
  private static final Pattern SCHEME = Pattern.compile("[A-Za-z][A-Za-z0-9+.-]*:");
  private static final Pattern ENCODED_DOTS = Pattern.compile("(?i)(?<=/)(?:%2e|\\.){1,2}(?=/|$)");

  /** Reads an absolute URL. */
  public static Url parse(String text) throws URISyntaxException {
    boolean secure = text.startsWith("https://");
    if (!secure && !text.startsWith("http://")) {
      throw new URISyntaxException(text, "it must start with http:// or https://");
    }
    String rest = text.substring(secure ? 8 : 7, indexOfAny(text, "#"));
    int authorityEnd = indexOfAny(rest, "/?");
    int queryStart = indexOfAny(rest, "?");
    int at = rest.lastIndexOf('@', authorityEnd - 1);
    String hostAndPort = rest.substring(at + 1, authorityEnd);
    int colon = hostAndPort.indexOf(':', hostAndPort.lastIndexOf(']') + 1);
    String port = colon < 0 ? "" : hostAndPort.substring(colon + 1);
    return new Url(
        secure,
        at < 0 ? Optional.empty() : Optional.of(rest.substring(0, at)),
        host(
            PercentEncoding.decode(colon < 0 ? hostAndPort : hostAndPort.substring(0, colon)),
            text),
        port.isEmpty() ? defaultPort(secure) : port(port, text),
        authorityEnd == queryStart ? "/" : rest.substring(authorityEnd, queryStart),
        rest.substring(queryStart),
        text.substring(indexOfAny(text, "#")));
  }

  /** Follows a {@code Location} header, as a browser would. */
  public Url resolve(String header) throws URISyntaxException {
    // After this URL's own scheme, the rest may be relative.
    String location = header.replace("\t", "").replaceFirst("(?i)^" + scheme() + ":", "");
    int headEnd = indexOfAny(location, "?#");
    String head = location.substring(0, headEnd).replace('\\', '/');
    String tail = location.substring(headEnd);
    String base = base();
    String absolute;
    if (SCHEME.matcher(head).lookingAt()) {
      int colon = head.indexOf(':');
      absolute = head.substring(0, colon).toLowerCase(Locale.ROOT) + head.substring(colon);
    } else if (head.startsWith("//")) {
      absolute = scheme() + ":" + head;
    } else if (head.startsWith("/")) {
      absolute = base + head;
    } else if (head.isEmpty()) {
      absolute = base + path + (tail.startsWith("?") ? "" : query);
    } else {
      absolute = base + path.substring(0, path.lastIndexOf('/') + 1) + head;
    }
    return parse(absolute + tail).normalized();
  }

  /** The whole URL as a browser would show it, with its credentials and fragment. */
  public String href() {
    Url url = normalized();
    return url.base() + url.path + url.query + url.fragment;
  }

  private Url normalized() {
    String slashed = path.replace('\\', '/');
    if (slashed.contains("%2")) {
      slashed =
          ENCODED_DOTS.matcher(slashed).replaceAll(dots -> PercentEncoding.decode(dots.group()));
    }
    return new Url(
            secure,
            userInfo,
            host.toLowerCase(Locale.ROOT),
            port,
            encode(slashed, " \"<>`{}", true),
            encode(query, " \"<>'", true),
            encode(fragment, " \"<>`", true))
        .withoutDotSegments();
  }

  private String base() {
    return scheme() + "://" + userInfo.map(user -> user + "@").orElse("") + authority();
  }

  public Url withoutDotSegments() {
    if (!path.contains("/.")) {
      return this;
    }
    Deque<String> kept = new ArrayDeque<>();
    String[] segments = path.substring(1).split("/", -1);
    for (int i = 0; i < segments.length; i++) {
      if (segments[i].equals("..")) {
        kept.pollLast();
      }
      if (!segments[i].equals("..") && !segments[i].equals(".")) {
        kept.add(segments[i]);
      } else if (i == segments.length - 1) {
        kept.add("");
      }
    }
    return new Url(secure, userInfo, host, port, "/" + String.join("/", kept), query, fragment);
  }

  public Route.Endpoint endpoint() {
    return new Route.Endpoint(host, port);
  }

  public boolean hasOriginOf(Url other) {
    return secure == other.secure && port == other.port && host.equalsIgnoreCase(other.host);
  }

  /** Whether the host is this machine by definition, without asking a name server. */
  public boolean isLoopback() {
    return Addresses.isLoopback(host);
  }

  /** The value of a {@code Host} header. */
  public String authority() {
    String name = host.contains(":") ? "[" + host + "]" : host;
    return port == defaultPort(secure) ? name : name + ":" + port;
  }

  /** The path of a request line. Like curl, it encodes only what is not ASCII. */
  public String sentPath() {
    return encode(path, "", false);
  }

  /** Whether its path or query holds a space or a control character. */
  public boolean breaksRequestLine() {
    String written = path + query;
    for (int i = 0; i < written.length(); i++) {
      if (written.charAt(i) <= ' ' || written.charAt(i) == 0x7f) {
        return true;
      }
    }
    return false;
  }

  /** The path and query of a request line. */
  public String target() {
    return sentPath() + query;
  }

  /** The decoded {@code user:password} of the URL. */
  public Optional<String> credentials() {
    return userInfo.map(info -> PercentEncoding.decode(info.contains(":") ? info : info + ":"));
  }

  /** The URL as it is requested, without credentials. */
  @Override
  public String toString() {
    return scheme() + "://" + authority() + target();
  }

  private static String encode(String text, String reserved, boolean upperCase) {
    if (reserved.isEmpty() && isPrintableAscii(text)) {
      return text;
    }
    HexFormat hex = upperCase ? HexFormat.of().withUpperCase() : HexFormat.of();
    StringBuilder out = new StringBuilder(text.length());
    for (byte b : text.getBytes(StandardCharsets.UTF_8)) {
      if (b < ' ' || b == 0x7f || reserved.indexOf(b) >= 0) {
        out.append('%').append(hex.toHexDigits(b));
      } else {
        out.append((char) b);
      }
    }
    return out.toString();
  }

  private static boolean isPrintableAscii(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) < ' ' || text.charAt(i) >= 0x7f) {
        return false;
      }
    }
    return true;
  }

  private String scheme() {
    return secure ? "https" : "http";
  }

  private static int defaultPort(boolean secure) {
    return secure ? 443 : 80;
  }

  private static String host(String written, String url) throws URISyntaxException {
    if (written.startsWith("[") && written.matches("\\[[0-9A-Fa-f.]*:[0-9A-Fa-f:.]*]")) {
      return written.substring(1, written.length() - 1);
    }
    if (written.isEmpty()) {
      throw new URISyntaxException(url, "it has no host");
    }
    try {
      for (int i = 0; i < written.length(); i++) {
        char c = written.charAt(i);
        if (c <= ' ' || "\"#%/:<>?@[\\]^`{|}".indexOf(c) >= 0) {
          throw new URISyntaxException(url, "its host cannot contain `" + c + "`");
        }
        if (c > 0x7f) {
          return host(IDN.toASCII(written), url);
        }
      }
      return written;
    } catch (IllegalArgumentException e) {
      throw new URISyntaxException(url, "its host is not a valid international name");
    }
  }

  private static int port(String digits, String url) throws URISyntaxException {
    try {
      int port = Integer.parseInt(digits);
      if (Character.isDigit(digits.charAt(0)) && port <= 65_535) {
        return port;
      }
    } catch (NumberFormatException e) {
      // Refused below, like a number out of range.
    }
    throw new URISyntaxException(url, "its port must be a number up to 65535");
  }

  /** The first place of any of these characters, or the text's length. */
  private static int indexOfAny(String text, String characters) {
    int first = text.length();
    for (int i = 0; i < characters.length(); i++) {
      int at = text.indexOf(characters.charAt(i));
      first = at < 0 ? first : Math.min(first, at);
    }
    return first;
  }
}
