package dev.proef.runner.hurlengine.call;

import dev.proef.core.hurl.OptionKind;
import dev.proef.runner.http.Addresses;
import dev.proef.runner.http.MachineTrust;
import dev.proef.runner.http.Route;
import dev.proef.runner.http.Url;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides where a URL's connection goes: proxies, {@code connect-to} and {@code resolve}. */
final class RouteChooser {
  private static final String HOST = "(\\[[^]]*]|[^:]*)";
  private static final Pattern CONNECT_TO =
      Pattern.compile(HOST + ":(\\d{0,5}):" + HOST + "(?::(\\d{0,5}))?");
  private static final Pattern RESOLVE = Pattern.compile("\\+?" + HOST + ":(\\d{1,5}):(.+)");
  private static final int DEFAULT_PROXY_PORT = 1080;

  private final Map<String, String> environment;
  private final MachineTrust trust;

  /** As in curl, what {@code resolve} says holds for the later requests too. */
  private final Map<Route.Endpoint, List<String>> resolved = new HashMap<>();

  RouteChooser(Map<String, String> environment) {
    this.environment = environment;
    this.trust = MachineTrust.of(environment);
  }

  Route to(Url url, CallOptions options) {
    for (CallOptions.Text rule : options.all(OptionKind.RESOLVE)) {
      learn(rule);
    }
    Optional<Path> unixSocket = options.path(OptionKind.UNIX_SOCKET);
    Optional<Url> proxy = unixSocket.isPresent() ? Optional.empty() : proxy(url, options);
    Route.Endpoint destination = destination(url.endpoint(), options);
    return new Route(
        url.endpoint(),
        destination,
        addresses(proxy.map(Url::endpoint).orElse(destination)),
        options.family(),
        proxy,
        unixSocket,
        url.secure() ? Optional.of(options.tls()) : Optional.empty(),
        trust,
        options.protocol());
  }

  private List<String> addresses(Route.Endpoint hop) {
    if (resolved.isEmpty()) {
      return List.of();
    }
    List<String> anyHost = resolved.getOrDefault(endpoint("*", hop.port()), List.of());
    return resolved.getOrDefault(endpoint(hop.host(), hop.port()), anyHost);
  }

  private void learn(CallOptions.Text rule) {
    if (rule.value().startsWith("-")) {
      resolved.keySet().removeIf(known -> rule.value().equalsIgnoreCase("-" + known));
      return;
    }
    Matcher parts = RESOLVE.matcher(rule.value());
    List<String> addresses =
        parts.matches()
            ? Stream.of(parts.group(3).split(",", -1)).map(RouteChooser::withoutBrackets).toList()
            : List.of();
    if (addresses.isEmpty() || !addresses.stream().allMatch(Addresses::isLiteral)) {
      throw EntryException.user(
          rule.span(), "`resolve` must be written `host:port:address`, with an IP address");
    }
    resolved.put(endpoint(parts.group(1), Integer.parseInt(parts.group(2))), addresses);
  }

  /** The first rule that fits counts. An empty host or port fits all, or changes nothing. */
  private static Route.Endpoint destination(Route.Endpoint origin, CallOptions options) {
    for (CallOptions.Text rule : options.all(OptionKind.CONNECT_TO)) {
      Matcher parts = CONNECT_TO.matcher(rule.value());
      if (parts.matches()
          && (parts.group(1).isEmpty()
              || withoutBrackets(parts.group(1)).equalsIgnoreCase(origin.host()))
          && port(parts.group(2), origin, rule) == origin.port()) {
        String host = parts.group(3).isEmpty() ? origin.host() : withoutBrackets(parts.group(3));
        return new Route.Endpoint(host, port(parts.group(4), origin, rule));
      }
    }
    return origin;
  }

  private static int port(@Nullable String digits, Route.Endpoint origin, CallOptions.Text rule) {
    int port = digits == null || digits.isEmpty() ? origin.port() : Integer.parseInt(digits);
    if (port > 65_535) {
      throw EntryException.user(rule.span(), "a port must be a number up to 65535");
    }
    return port;
  }

  private Optional<Url> proxy(Url url, CallOptions options) {
    String configured = options.settings().proxy();
    CallOptions.Text chosen = options.last(OptionKind.PROXY).orElse(null);
    if (chosen == null) {
      chosen =
          new CallOptions.Text(configured != null ? configured : ambientProxy(url), options.url());
    }
    if (chosen.value().isEmpty()) {
      return Optional.empty();
    }
    String exempt =
        Objects.requireNonNullElse(options.settings().noProxy(), variable("no_proxy", "NO_PROXY"));
    return NoProxy.exempts(exempt, url.host()) ? Optional.empty() : Optional.of(parse(chosen));
  }

  /** A proxy from the environment could not reach this machine's loopback, so it is not asked. */
  private String ambientProxy(Url url) {
    String proxy =
        url.secure()
            ? variable("https_proxy", "HTTPS_PROXY", "all_proxy", "ALL_PROXY")
            : variable("http_proxy", "all_proxy", "ALL_PROXY");
    return proxy.isEmpty() || url.isLoopback() ? "" : proxy;
  }

  /** The first value that is not empty, if there is one. */
  private String variable(String... names) {
    String value = "";
    for (int i = 0; i < names.length && value.isEmpty(); i++) {
      value = environment.getOrDefault(names[i], "");
    }
    return value;
  }

  private static Url parse(CallOptions.Text proxy) {
    String[] halves = proxy.value().split("://", 2);
    String text =
        halves.length == 2
            ? halves[0].toLowerCase(Locale.ROOT) + "://" + halves[1]
            : "http://" + halves[0];
    if (text.startsWith("socks")) {
      throw EntryException.user(proxy.span(), "SOCKS proxies are not supported; use an HTTP proxy");
    }
    try {
      Url url = Url.parse(text);
      return url.secure() || text.matches(".*:\\d+/?")
          ? url
          : new Url(false, url.userInfo(), url.host(), DEFAULT_PROXY_PORT, "/", "", "");
    } catch (URISyntaxException e) {
      // Its text may hold a password, which no secret stands for.
      throw EntryException.user(proxy.span(), "the proxy is not a valid URL: " + e.getReason());
    }
  }

  private static Route.Endpoint endpoint(String host, int port) {
    return new Route.Endpoint(withoutBrackets(host).toLowerCase(Locale.ROOT), port);
  }

  static String withoutBrackets(String host) {
    return host.replace("[", "").replace("]", "");
  }
}
