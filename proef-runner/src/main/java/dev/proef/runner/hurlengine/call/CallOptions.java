package dev.proef.runner.hurlengine.call;

import dev.proef.core.config.HttpSettings;
import dev.proef.core.event.Exchange;
import dev.proef.core.hurl.HurlString;
import dev.proef.core.hurl.Operand;
import dev.proef.core.hurl.Option;
import dev.proef.core.hurl.OptionKind;
import dev.proef.core.hurl.Request;
import dev.proef.core.text.Span;
import dev.proef.runner.http.Route;
import dev.proef.runner.http.TlsOptions;
import dev.proef.runner.http.TlsVersion;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The {@code [http]} settings, overridden by one request's {@code [Options]}. */
final class CallOptions {
  private static final int DEFAULT_MAX_REDIRECTS = 50;

  /** An option's text, and where it was written. */
  record Text(String value, Span span) {}

  private final HttpSettings settings;
  private final AssetDirectory assets;
  private final Span url;
  private final Map<OptionKind, Boolean> flags = new HashMap<>();
  private final Map<OptionKind, List<Text>> texts = new HashMap<>();
  private final Map<OptionKind, Long> numbers = new HashMap<>();
  private final List<Exchange.Header> headers = new ArrayList<>();
  private Route.Protocol protocol = Route.Protocol.DEFAULT;
  private Route.Family family = Route.Family.ANY;
  private Optional<Span> http3 = Optional.empty();
  private Optional<TlsVersion> oldestTls = Optional.empty();
  private Optional<TlsVersion> newestTls = Optional.empty();

  CallOptions(Request request, HttpSettings settings, Renderer renderer, AssetDirectory assets) {
    this.settings = settings;
    this.assets = assets;
    this.url = request.url().span();
    for (Option option : request.options()) {
      apply(option, renderer);
    }
    if (http3.isPresent()) {
      throw EntryException.user(http3.get(), "HTTP/3 is not supported; use `http2` or `http1.1`");
    }
  }

  /** Turning a version or an address family off chooses its neighbour, as in stock hurl. */
  private void apply(Option option, Renderer renderer) {
    OptionKind kind = option.kind();
    Operand value = option.value();
    switch (kind) {
      case COMPRESSED, DIGEST, INSECURE, LOCATION, NETRC, NETRC_OPTIONAL, PATH_AS_IS ->
          flags.put(kind, renderer.bool(value));
      case LOCATION_TRUSTED -> {
        flags.put(kind, renderer.bool(value));
        if (flag(kind)) {
          flags.put(OptionKind.LOCATION, true);
        }
      }
      case HTTP1_0 -> {
        if (renderer.bool(value)) {
          speak(Route.Protocol.HTTP_1_0);
        }
      }
      case HTTP1_1 ->
          speak(renderer.bool(value) ? Route.Protocol.HTTP_1_1 : Route.Protocol.HTTP_1_0);
      case HTTP2 -> speak(renderer.bool(value) ? Route.Protocol.HTTP_2 : Route.Protocol.HTTP_1_1);
      case HTTP2_PRIOR_KNOWLEDGE ->
          speak(renderer.bool(value) ? Route.Protocol.HTTP_2_AT_ONCE : Route.Protocol.HTTP_1_1);
      case TLS_MIN -> oldestTls = tlsVersion(option, renderer);
      case TLS_MAX -> newestTls = tlsVersion(option, renderer);
      case HTTP3 -> {
        speak(Route.Protocol.HTTP_2);
        http3 = renderer.bool(value) ? Optional.of(option.span()) : Optional.empty();
      }
      case IPV4 -> family = renderer.bool(value) ? Route.Family.IPV4 : Route.Family.IPV6;
      case IPV6 -> family = renderer.bool(value) ? Route.Family.IPV6 : Route.Family.IPV4;
      case NTLM, NEGOTIATE -> {
        if (renderer.bool(value)) {
          String scheme = kind == OptionKind.NTLM ? "NTLM" : "Negotiate";
          throw EntryException.user(option.span(), scheme + " authentication is not supported");
        }
      }
      case CONNECT_TIMEOUT, MAX_TIME -> numbers.put(kind, renderer.duration(value).toMillis());
      case LIMIT_RATE -> numbers.put(kind, atLeast(0, option, renderer));
      case MAX_REDIRS -> numbers.put(kind, atLeast(-1, option, renderer));
      case HEADER -> headers.add(header(renderer.text((HurlString) value), value.span()));
      case AWS_SIGV4,
          CACERT,
          CERT,
          CONNECT_TO,
          KEY,
          NETRC_FILE,
          NO_HEADER,
          PINNEDPUBKEY,
          PROXY,
          RESOLVE,
          UNIX_SOCKET,
          USER ->
          texts
              .computeIfAbsent(kind, absent -> new ArrayList<>())
              .add(new Text(renderer.text((HurlString) value), value.span()));
      case DELAY,
          FAIL_WITH_BODY,
          NO_JSONPATH_COERCION,
          OUTPUT,
          REPEAT,
          RETRY,
          RETRY_INTERVAL,
          SKIP,
          VARIABLE,
          VERBOSE,
          VERBOSITY,
          VERY_VERBOSE -> {
        // These steer the entry, not its exchange.
      }
    }
  }

  private void speak(Route.Protocol version) {
    protocol = version;
    http3 = Optional.empty();
  }

  private static long atLeast(long least, Option option, Renderer renderer) {
    long number = renderer.integer(option.value());
    if (number < least) {
      throw EntryException.system(
          option.value().span(),
          "`" + option.kind().spelling() + "` must be at least " + least + ", but is " + number);
    }
    return number;
  }

  private static Optional<TlsVersion> tlsVersion(Option option, Renderer renderer) {
    String number = renderer.text((HurlString) option.value());
    Optional<TlsVersion> version = TlsVersion.of(number);
    if (version.isEmpty()) {
      throw EntryException.user(
          option.value().span(),
          "`%s` must be 1.0, 1.1, 1.2 or 1.3, but is `%s`"
              .formatted(option.kind().spelling(), number));
    }
    return version;
  }

  private static Exchange.Header header(String line, Span span) {
    String[] halves = WireHeaders.requireOneLine(line, span).split(":", 2);
    if (halves.length < 2) {
      throw EntryException.user(span, "the header `" + line + "` must be written `Name: value`");
    }
    return new Exchange.Header(halves[0].strip(), halves[1].strip());
  }

  /** The span to blame for what has no option of its own. */
  Span url() {
    return url;
  }

  HttpSettings settings() {
    return settings;
  }

  boolean flag(OptionKind kind) {
    return flags.getOrDefault(kind, false);
  }

  /** Every value of an option that may be repeated. */
  List<Text> all(OptionKind kind) {
    return texts.getOrDefault(kind, List.of());
  }

  Optional<Text> last(OptionKind kind) {
    List<Text> all = all(kind);
    return all.isEmpty() ? Optional.empty() : Optional.of(all.get(all.size() - 1));
  }

  Optional<Path> path(OptionKind kind) {
    Text name = last(kind).orElse(null);
    return name == null ? Optional.empty() : Optional.of(assets.locate(name.value(), name.span()));
  }

  /** Written headers, followed by those of the {@code header} option. */
  Exchange.Headers withHeaders(List<Exchange.Header> written) {
    List<Exchange.Header> all = new ArrayList<>(written);
    all.addAll(headers);
    return new Exchange.Headers(all);
  }

  /** Some headers, without those that {@code no-header} keeps back. */
  Exchange.Headers allowed(List<Exchange.Header> headers) {
    return new Exchange.Headers(
        texts.containsKey(OptionKind.NO_HEADER)
            ? headers.stream().filter(this::allows).toList()
            : headers);
  }

  /** Whether {@code no-header} lets a header go out. */
  boolean allows(Exchange.Header header) {
    for (Text name : all(OptionKind.NO_HEADER)) {
      if (header.isNamed(name.value())) {
        return false;
      }
    }
    return true;
  }

  Optional<String> user() {
    return last(OptionKind.USER).map(Text::value);
  }

  boolean followsRedirects() {
    return flags.getOrDefault(OptionKind.LOCATION, settings.followLocation());
  }

  /** Or -1, for no limit. */
  long maxRedirects() {
    long configured = Objects.requireNonNullElse(settings.maxRedirs(), DEFAULT_MAX_REDIRECTS);
    return numbers.getOrDefault(OptionKind.MAX_REDIRS, configured);
  }

  Duration timeout() {
    return Duration.ofMillis(numbers.getOrDefault(OptionKind.MAX_TIME, settings.timeoutMs()));
  }

  Duration connectTimeout() {
    return Duration.ofMillis(
        numbers.getOrDefault(OptionKind.CONNECT_TIMEOUT, settings.connectTimeoutMs()));
  }

  long bytesPerSecond() {
    return numbers.getOrDefault(OptionKind.LIMIT_RATE, 0L);
  }

  Route.Protocol protocol() {
    return protocol;
  }

  Route.Family family() {
    return family;
  }

  TlsOptions tls() {
    Optional<Path> certificate = configured(settings.clientCert());
    Optional<String> password = Optional.empty();
    Optional<Text> written = last(OptionKind.CERT);
    if (written.isPresent()) {
      // The first colon that is neither escaped nor a Windows drive's starts the password.
      String[] halves = written.get().value().split("(?<!\\\\)(?:(?<!^[A-Za-z]):|:(?![\\\\/]))", 2);
      certificate = Optional.of(assets.locate(halves[0].replace("\\:", ":"), written.get().span()));
      password = halves.length == 2 ? Optional.of(halves[1]) : Optional.empty();
    }
    return new TlsOptions(
        flags.getOrDefault(OptionKind.INSECURE, settings.insecure()),
        path(OptionKind.CACERT).or(() -> configured(settings.cacert())),
        certificate,
        path(OptionKind.KEY).or(() -> configured(settings.clientKey())),
        password,
        last(OptionKind.PINNEDPUBKEY)
            .map(
                pin ->
                    pin.value().startsWith("sha256//")
                        ? pin.value()
                        : assets.locate(pin.value(), pin.span()).toString()),
        oldestTls,
        newestTls);
  }

  private Optional<Path> configured(@Nullable String path) {
    return Optional.ofNullable(path).map(name -> assets.locate(name, url));
  }
}
