package dev.proef.runner.redact;

import dev.proef.core.engine.Failure;
import dev.proef.core.event.DifferenceList;
import dev.proef.core.event.Exchange;
import dev.proef.core.event.Provenance;
import dev.proef.core.template.Credentials;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An attempt that is about to be shown or kept. Only then are its bodies searched for {@link
 * NamedCredentials}, so a request that passes unseen costs nothing.
 */
public final class ShownAttempt {
  /** A whole string, field or element, in a text that quotes some of a body. */
  private static final Pattern VALUE =
      Pattern.compile(
          "(?<=\")(?:[^\"\\\\]|\\\\[^\"]){1,200}+|(?<==)[^&\\s\"\\\\]{1,200}+|(?<=>)[^<\"]{1,200}+");

  /** No failure quotes a longer value, and looking for one everywhere would be slow. */
  private static final int LONGEST_QUOTED = 64 << 10;

  private static final int EXCERPT_BYTES = 2048;

  private final Redactor redactor;
  private final List<Exchange> exchanges;

  /** The replies' credentials that are too ordinary to be masked everywhere, as they are spelt. */
  private final Set<String> ordinary = new HashSet<>();

  private final Set<String> sent = new HashSet<>();

  /** Has the credentials that these exchanges name masked from now on. */
  public ShownAttempt(Redactor redactor, List<Exchange> exchanges) {
    this.redactor = redactor;
    this.exchanges = exchanges;
    for (Exchange exchange : exchanges) {
      for (NamedCredentials.Found found : NamedCredentials.inRequest(exchange.request())) {
        add(found);
        if (found.isText()) {
          sent.add(found.value());
        }
      }
      exchange.response().ifPresent(reply -> addReply(exchange, reply));
    }
  }

  private void addReply(Exchange exchange, Exchange.Response reply) {
    for (String location : reply.headers().values("Location")) {
      NamedCredentials.in(Redactor.bytesOf(location)).forEach(this::add);
    }
    String body = reply.body().text(StandardCharsets.ISO_8859_1);
    for (NamedCredentials.Found found : NamedCredentials.inReply(exchange, body)) {
      add(found);
      if (found.isText() && Credentials.isOrdinary(found.value())) {
        ordinary.add(DecodedText.utf8(body.substring(found.start(), found.end())));
        ordinary.add(found.value());
      }
    }
  }

  private void add(NamedCredentials.Found found) {
    if (found.value().length() <= LONGEST_QUOTED) {
      redactor.addCredential(found.value());
    }
  }

  /** The status line of the reply that it ended in, and the start of the body. */
  public Optional<String> replyStart() {
    return Exchange.lastResponse(exchanges).map(this::startOf);
  }

  private String startOf(Exchange.Response reply) {
    Exchange last = exchanges.get(exchanges.size() - 1);
    byte[] start = redactor.maskReply(last, reply.body().bytes(), EXCERPT_BYTES);
    String more = reply.body().size() > EXCERPT_BYTES ? "…" : "";
    return start.length == 0
        ? reply.statusLine()
        : reply.statusLine() + "\n" + new String(start, StandardCharsets.UTF_8) + more;
  }

  /** One of its failures without those credentials. */
  public Failure mask(Failure failure) {
    Failure.Mismatch sides = failure.mismatch().orElse(null);
    String message = mask(failure.message());
    if (sides == null) {
      return new Failure(failure.fault(), failure.span(), message);
    }
    Failure.Mismatch masked = new Failure.Mismatch(mask(sides.expected()), mask(sides.actual()));
    if (masked.expected().equals(masked.actual())
        && !sides.expected().equals(sides.actual())
        && !DifferenceList.isOne(message)) {
      message += " (the difference is in a masked value)";
    }
    return new Failure(failure.fault(), failure.span(), message, Optional.of(masked));
  }

  /** One of the values that went into its request. */
  public Provenance mask(Provenance it) {
    String value = it.value();
    return value == null || sent.isEmpty()
        ? it
        : new Provenance(
            it.name(),
            it.kind(),
            sent.contains(value) ? Credentials.MASK : redactor.maskNamed(value),
            it.place());
  }

  /** A text that may quote its replies. */
  public String mask(String text) {
    String masked = redactor.mask(text);
    if (ordinary.isEmpty()) {
      return masked;
    }
    StringBuilder out = new StringBuilder();
    int copied = 0;
    Matcher value = VALUE.matcher(masked);
    for (int from = 0; from <= masked.length() && value.find(from); ) {
      if (ordinary.contains(value.group())) {
        out.append(masked, copied, value.start()).append(Credentials.MASK);
        copied = value.end();
      }
      from = Math.max(copied, value.start() + 1);
    }
    return out.append(masked, copied, masked.length()).toString();
  }
}
