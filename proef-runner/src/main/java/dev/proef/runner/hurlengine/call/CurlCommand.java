package dev.proef.runner.hurlengine.call;

import dev.proef.core.config.HttpSettings;
import dev.proef.core.event.Exchange;
import dev.proef.core.hurl.OptionKind;
import dev.proef.core.text.ShellWords;
import dev.proef.runner.http.Route;
import dev.proef.runner.http.TlsOptions;
import dev.proef.runner.http.TlsVersion;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * Writes a request as a curl command for a POSIX shell. Every value is in single quotes, so the
 * only change to a secret's text is {@code '\''} for a quote, which masking knows.
 */
final class CurlCommand {
  private final StringBuilder line = new StringBuilder("curl");

  private CurlCommand() {}

  /** Absent where an option names no possible file, which the attempt itself reports. */
  static Optional<String> of(RequestDraft draft, CallOptions options, List<String> jar) {
    try {
      return Optional.of(write(draft, options, jar));
    } catch (EntryException e) {
      return Optional.empty();
    }
  }

  private static String write(RequestDraft draft, CallOptions options, List<String> jar) {
    CurlCommand command = new CurlCommand();
    command.method(draft);
    command.headers(draft, options, jar);
    command.content(draft);
    command.options(options);
    command.connection(options);
    if (draft.url().secure()) {
      command.tls(options.tls());
    }
    String url = draft.url().toString();
    command.flag("--globoff", url.chars().anyMatch(c -> "{}[]".indexOf(c) >= 0));
    String user = draft.url().userInfo().map(info -> info + "@").orElse("");
    int host = url.indexOf("//") + 2;
    return command.line
        + " "
        + ShellWords.quoted(url.substring(0, host) + user + url.substring(host));
  }

  private void method(RequestDraft draft) {
    String implied = draft.content().body().isEmpty() ? "GET" : "POST";
    if (draft.method().equals("HEAD")) {
      flag("--head", true);
    } else if (!draft.method().equals(implied)) {
      line.append(" --request ").append(draft.method());
    }
  }

  private void headers(RequestDraft draft, CallOptions options, List<String> jar) {
    Exchange.Headers headers = options.withHeaders(draft.headers());
    for (Exchange.Header header : headers.all()) {
      if (options.allows(header)) {
        add("--header", header.name() + (header.value().isEmpty() ? ";" : ": " + header.value()));
      }
    }
    options.all(OptionKind.NO_HEADER).forEach(name -> add("--header", name.value() + ":"));
    Content content = draft.content();
    if (headers.first("Content-Type").isEmpty()
        && options.allows(new Exchange.Header("Content-Type", ""))
        && !content.body().isEmpty()
        && content.multipart().isEmpty()) {
      // An empty one stops curl from calling the body a form.
      add("--header", "Content-Type:" + content.impliedType().map(type -> " " + type).orElse(""));
    }
    List<String> cookies = WireHeaders.cookies(draft, headers, jar);
    if (!cookies.isEmpty() && options.allows(new Exchange.Header("Cookie", ""))) {
      add("--header", "Cookie: " + String.join("; ", cookies));
    }
  }

  private void content(RequestDraft draft) {
    Content content = draft.content();
    if (content.body().isEmpty() || draft.method().equals("HEAD")) {
      return;
    }
    if (content.multipart().isPresent()) {
      content.multipart().get().parts().forEach(this::part);
    } else if (content.file().isPresent()) {
      add("--data-binary", "@" + content.file().get());
    } else {
      String text = content.body().text(StandardCharsets.UTF_8);
      if (text.indexOf('\0') < 0 && text.indexOf('\ufffd') < 0) {
        add("--data-raw", text);
      } else {
        line.insert(
            0, "printf -- " + ShellWords.quoted(printfFormat(content.body().bytes())) + " | ");
        add("--data-binary", "@-");
      }
    }
  }

  private void part(Multipart.Part part) {
    if (part.upload().isEmpty()) {
      add("--form-string", part.name() + "=" + part.value().text(StandardCharsets.UTF_8));
      return;
    }
    Multipart.Upload upload = part.upload().get();
    add(
        "--form",
        part.name()
            + "=@"
            + formWord(upload.file().toString())
            + ";filename="
            + formWord(upload.name())
            + ";type="
            + upload.type());
  }

  private static String formWord(String text) {
    return "\"" + text.replace("\\", "\\\\").replace("\"", "\\\"") + "\"";
  }

  private void options(CallOptions options) {
    for (OptionKind kind :
        List.of(
            OptionKind.COMPRESSED,
            OptionKind.DIGEST,
            OptionKind.NETRC,
            OptionKind.NETRC_OPTIONAL,
            OptionKind.PATH_AS_IS)) {
      flag("--" + kind.spelling(), options.flag(kind));
    }
    for (OptionKind kind :
        List.of(OptionKind.AWS_SIGV4, OptionKind.CONNECT_TO, OptionKind.RESOLVE, OptionKind.USER)) {
      options.all(kind).forEach(text -> add("--" + kind.spelling(), text.value()));
    }
    add("--netrc-file", options.path(OptionKind.NETRC_FILE));
    add("--user-agent", Optional.ofNullable(options.settings().userAgent()));
    if (options.followsRedirects()) {
      flag(options.flag(OptionKind.LOCATION_TRUSTED) ? "--location-trusted" : "--location", true);
    }
  }

  private void connection(CallOptions options) {
    flag("--http1.0", options.protocol() == Route.Protocol.HTTP_1_0);
    flag("--http1.1", options.protocol() == Route.Protocol.HTTP_1_1);
    flag("--http2", options.protocol() == Route.Protocol.HTTP_2);
    flag("--http2-prior-knowledge", options.protocol() == Route.Protocol.HTTP_2_AT_ONCE);
    flag("--ipv4", options.family() == Route.Family.IPV4);
    flag("--ipv6", options.family() == Route.Family.IPV6);
    flag("--limit-rate " + options.bytesPerSecond(), options.bytesPerSecond() > 0);
    if (options.timeout().toMillis() != HttpSettings.DEFAULTS.timeoutMs()) {
      flag("--max-time " + seconds(options.timeout()), true);
    }
    add(
        "--proxy",
        options
            .last(OptionKind.PROXY)
            .map(CallOptions.Text::value)
            .or(() -> Optional.ofNullable(options.settings().proxy())));
    add("--noproxy", Optional.ofNullable(options.settings().noProxy()));
    add("--unix-socket", options.path(OptionKind.UNIX_SOCKET));
  }

  private void tls(TlsOptions tls) {
    flag("--insecure", tls.insecure());
    add("--cacert", tls.authorities());
    add("--cert", tls.clientCertificate().map(path -> path.toString().replace(":", "\\:")));
    add("--key", tls.clientKey());
    add("--pass", tls.keyPassword());
    add("--pinnedpubkey", tls.pinnedKey());
    tls.oldest().ifPresent(version -> flag("--tlsv" + version.number(), true));
    add("--tls-max", tls.newest().map(TlsVersion::number));
  }

  private void flag(String flag, boolean set) {
    if (set) {
      line.append(' ').append(flag);
    }
  }

  private void add(String option, Optional<?> value) {
    value.ifPresent(it -> add(option, it.toString()));
  }

  private void add(String option, String value) {
    line.append(' ').append(option).append(' ').append(ShellWords.quoted(value));
  }

  private static String seconds(Duration duration) {
    return BigDecimal.valueOf(duration.toMillis(), 3).stripTrailingZeros().toPlainString();
  }

  private static String printfFormat(byte[] bytes) {
    StringBuilder format = new StringBuilder();
    for (byte b : bytes) {
      if (b < ' ' || b == 0x7f || b == '%' || b == '\\') {
        format.append('\\').append(Integer.toOctalString(0x200 | (b & 0xff)), 1, 4);
      } else {
        format.append((char) b);
      }
    }
    return format.toString();
  }
}
