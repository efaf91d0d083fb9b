package dev.proef.core.oracle;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proef.core.event.Exchange;
import dev.proef.core.event.Finding;
import dev.proef.core.event.Place;
import dev.proef.core.event.RunEvent;
import dev.proef.core.feature.ScenarioId;
import dev.proef.core.openapi.AcceptedFindings;
import dev.proef.core.openapi.Element;
import dev.proef.core.openapi.FindingKey;
import dev.proef.core.openapi.MediaTypes;
import dev.proef.core.openapi.Operation;
import dev.proef.core.template.Credentials;
import dev.proef.core.text.CodePoints;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One answered exchange while it is judged: what is known of it, and what has been found. */
final class Reply {
  /** What redaction leaves of a secret. */
  static final String MASK = Credentials.MASK;

  private static final int LONGEST_MESSAGE = 600;
  private static final int MOST_PLACES = 200;

  final ScenarioId scenario;

  /** Tells apart the credentials that masking makes look alike. */
  final int caller;

  final Exchange.Request request;
  final Exchange.Response response;

  /** The response before it was masked, where that is still known. Nothing of it may be quoted. */
  final Exchange.Response unmasked;

  final Exchange.Timings timings;

  /** The operation's name, or the request's method and path where there is none. */
  final String subject;

  final List<Finding> findings = new ArrayList<>();

  /** The entries that its other faults fall under. */
  final Set<FindingKey> accepted = new HashSet<>();

  private final AcceptedFindings known;
  private final List<String> mediaKeys;
  private final @Nullable Operation operation;
  private final @Nullable Element documented;
  private @Nullable JsonNode json;
  private @Nullable String notJudged;

  Reply(
      RunEvent.AttemptFinished attempt,
      Exchange exchange,
      Exchange unmasked,
      @Nullable Operation operation,
      String subject,
      AcceptedFindings known) {
    this.unmasked = unmasked.response().orElseThrow();
    this.known = known;
    this.scenario = attempt.scenario().id();
    this.caller = attempt.attempt().caller();
    this.request = exchange.request();
    this.response = exchange.response().orElseThrow();
    this.timings = exchange.timings();
    this.operation = operation;
    this.subject = subject;
    this.documented =
        operation == null
            ? null
            : operation.response(response.status()).flatMap(Element::resolved).orElse(null);
    this.mediaKeys =
        documented == null
            ? List.of()
            : MediaTypes.select(documented.get("content"), contentType());
  }

  boolean hasOperation() {
    return operation != null;
  }

  /** Whether the contract says something of its status. */
  boolean isDocumented() {
    return documented != null;
  }

  /** Whether it calls its body JSON, and all of that could be parsed. */
  boolean hasJson() {
    return json != null;
  }

  @Nullable Element operationElement() {
    return operation == null ? null : operation.element();
  }

  int status() {
    return response.status();
  }

  /** Empty without a {@code Content-Type}. */
  String mediaType() {
    return MediaTypes.essence(contentType());
  }

  /** Whether HTTP lets it do without a body, whatever its headers announce. */
  boolean needsNoBody() {
    return response.body().isEmpty()
        && response.decodingError().isEmpty()
        && (request.method().equals("HEAD")
            || status() < 200
            || status() == 204
            || status() == 205
            || status() / 100 == 3);
  }

  Operation operation() {
    return Objects.requireNonNull(operation);
  }

  Element documented() {
    return Objects.requireNonNull(documented);
  }

  String contentType() {
    return response.headers().first("Content-Type").orElse("");
  }

  /** The keys of the contract's entries that fit the reply's media type best. */
  List<String> mediaKeys() {
    return mediaKeys;
  }

  /** Those entries. */
  List<Element> allMedia() {
    return mediaKeys.stream().map(key -> documented().get("content").get(key).followed()).toList();
  }

  Optional<Element> media() {
    return allMedia().stream().findFirst();
  }

  JsonNode json() {
    return Objects.requireNonNull(json);
  }

  void parsedAs(JsonNode body) {
    json = body;
  }

  /** Whether a fault is a known one, which is then counted. */
  boolean accepts(Finding.Kind kind, String at) {
    return known.entryFor(key(kind, at)).map(accepted::add).isPresent();
  }

  /** A fault at one place, unless it is accepted. */
  void find(Finding.Kind kind, String at, String message, @Nullable Element broken) {
    if (!accepts(kind, at)) {
      find(kind, List.of(at), message, broken);
    }
  }

  /** One finding for faults at several places, of which none is accepted. */
  void find(Finding.Kind kind, List<String> places, String message, @Nullable Element broken) {
    Place place = broken == null ? null : new Place(broken.location(), broken.line());
    List<FindingKey> keys =
        places.stream().distinct().limit(MOST_PLACES).map(at -> key(kind, at)).toList();
    findings.add(new Finding(kind, subject, shortened(message, LONGEST_MESSAGE), place, keys));
  }

  /** At how many places it breaks the contract, accepted or not. */
  int faults() {
    return accepted.size() + findings.stream().mapToInt(it -> it.keys().size()).sum();
  }

  private FindingKey key(Finding.Kind kind, String at) {
    return new FindingKey(subject, kind.id(), status(), shortened(at, LONGEST_MESSAGE));
  }

  /** Notes that part of the reply went unchecked. A reason must not vary with the reply. */
  void cannotJudge(String reason) {
    if (notJudged == null) {
      notJudged = shortened(reason, LONGEST_MESSAGE);
    }
  }

  Optional<String> notJudged() {
    return Optional.ofNullable(notJudged);
  }

  static String shortened(String text, int limit) {
    return CodePoints.shortened(text.replace('\n', ' ').replace('\r', ' '), limit);
  }
}
