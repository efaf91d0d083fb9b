package dev.proef.runner.checkpoint;

import dev.proef.core.engine.Attempt;
import dev.proef.core.engine.Captured;
import dev.proef.core.engine.Evaluation;
import dev.proef.core.engine.Failure;
import dev.proef.core.engine.Session;
import dev.proef.core.engine.Value;
import dev.proef.core.engine.World;
import dev.proef.core.event.Exchange;
import dev.proef.core.hurl.Filter;
import dev.proef.core.hurl.FilterKind;
import dev.proef.core.hurl.HurlParser;
import dev.proef.core.hurl.Query;
import dev.proef.core.hurl.QueryKind;
import dev.proef.core.template.Credentials;
import dev.proef.core.text.CodePoints;
import dev.proef.runner.redact.Redactor;
import dev.proef.runner.redact.ShownAttempt;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a held scenario knows, with its secrets masked. Any one thread may look while the scenario
 * waits at the gate.
 */
public final class Inspection {
  private static final Value HIDDEN = Value.of(Credentials.MASK);

  /** The filters that pick a whole part of a value, which masking still recognises. */
  private static final Set<FilterKind> SELECTING =
      Set.of(
          FilterKind.JSONPATH,
          FilterKind.XPATH,
          FilterKind.COUNT,
          FilterKind.FIRST,
          FilterKind.LAST,
          FilterKind.NTH,
          FilterKind.LOCATION,
          FilterKind.URL_QUERY_PARAM,
          FilterKind.DECODE,
          FilterKind.CHARSET_DECODE,
          FilterKind.UTF8_DECODE);

  private final Redactor redactor;
  private final Session session;
  private final World world;
  private final Supplier<Map<String, Value>> globals;
  private final Map<String, Captured> captures = new LinkedHashMap<>();
  private @Nullable Exchange last;
  private @Nullable ShownAttempt latest;

  public Inspection(
      Redactor redactor, Session session, World world, Supplier<Map<String, Value>> globals) {
    this.redactor = redactor;
    this.session = session;
    this.world = world;
    this.globals = globals;
  }

  void remember(Attempt attempt) {
    attempt.captures().forEach(capture -> captures.put(capture.name(), capture));
    List<Exchange> hops = attempt.exchanges();
    latest = new ShownAttempt(redactor, hops);
    last = hops.isEmpty() ? null : hops.get(hops.size() - 1);
  }

  public String mask(String text) {
    return redactor.mask(text);
  }

  /** In the order in which they were first captured. */
  public Map<String, Value> captures() {
    Map<String, Value> shown = new LinkedHashMap<>();
    captures.forEach((name, it) -> shown.put(name, it.redacted() ? HIDDEN : masked(it.value())));
    return shown;
  }

  /** In name order. */
  public Map<String, Value> globals() {
    Map<String, Value> shown = new TreeMap<>(CodePoints.ORDER);
    globals.get().forEach((name, value) -> shown.put(name, masked(value)));
    return shown;
  }

  /** What {@code {{name}}} would give now. */
  public Optional<Value> variable(String name) {
    return world.get(name).map(this::masked);
  }

  /** The last request, after any redirects, with its response if one came. */
  public Optional<Exchange> lastExchange() {
    return Optional.ofNullable(last).map(redactor::mask);
  }

  /** Tries a query or an assert on the last response. */
  public Evaluation evaluate(String expression) {
    Evaluation answer = session.evaluate(expression, world);
    boolean disguised = !redactor.isEmpty() && disguisesSecret(expression);
    if (answer instanceof Evaluation.Found found) {
      return new Evaluation.Found(disguised ? HIDDEN : masked(found.value()));
    } else if (answer instanceof Evaluation.Failed failed) {
      Failure it = failed.failure();
      if (disguised) {
        return new Evaluation.Failed(
            new Failure(it.fault(), it.span(), "the value is part of a secret"));
      }
      return new Evaluation.Failed(
          (latest == null ? new ShownAttempt(redactor, List.of()) : latest).mask(it));
    }
    return answer;
  }

  /** Whether a query cuts or rewrites a secret into something that masking would not recognise. */
  private boolean disguisesSecret(String expression) {
    Query.Filtered chain =
        HurlParser.asserts(expression, HurlParser.Mode.PLAIN).tree().stream()
            .findFirst()
            .map(it -> new Query.Filtered(it.query(), it.filters()))
            .or(() -> HurlParser.query(expression).tree())
            .orElse(null);
    if (chain == null) {
      return false;
    }
    String input = chain.query().span().of(expression);
    if (chain.query().kind() == QueryKind.REGEX && takesFromSecret("body", input)) {
      return true;
    }
    if (chain.query().kind() == QueryKind.RAWBYTES && last != null) {
      // Compressed bytes hide a secret from masking, but not from whoever decompresses them.
      if (last.response()
          .filter(
              it ->
                  it.compressedBody().isPresent()
                      && redactor.finds(it.body().text(StandardCharsets.UTF_8)))
          .isPresent()) {
        return true;
      }
    }
    for (Filter filter : chain.filters()) {
      String output = input + " " + filter.span().of(expression);
      if (!SELECTING.contains(filter.kind()) && takesFromSecret(input, output)) {
        return true;
      }
      input = output;
    }
    return false;
  }

  /** Whether the input query holds a secret, and the output shows text that masking had hidden. */
  private boolean takesFromSecret(String input, String output) {
    if (session.evaluate(input, world) instanceof Evaluation.Found before
        && session.evaluate(output, world) instanceof Evaluation.Found after) {
      Value shown = masked(before.value());
      List<Value> parts =
          after.value() instanceof Value.Items list ? list.items() : List.of(after.value());
      return !shown.equals(before.value())
          && !parts.stream().allMatch(part -> textOf(shown).contains(textOf(masked(part))));
    }
    return false;
  }

  private static String textOf(Value value) {
    return value.rendered().orElseGet(value::display);
  }

  private Value masked(String name, Value member) {
    return member instanceof Value.Text text
            && !text.value().isEmpty()
            && Credentials.isCredentialName(name)
        ? HIDDEN
        : masked(member);
  }

  private Value masked(Value value) {
    if (value instanceof Value.Text text) {
      return Value.of(redactor.maskNamed(text.value()));
    } else if (value instanceof Value.Bytes bytes) {
      return new Value.Bytes(redactor.mask(bytes.value()));
    } else if (value instanceof Value.Items list) {
      return new Value.Items(list.items().stream().map(this::masked).toList());
    } else if (value instanceof Value.Members object) {
      Map<String, Value> members = new LinkedHashMap<>();
      object.members().forEach((name, member) -> members.put(mask(name), masked(name, member)));
      return new Value.Members(members);
    }
    return redactor.finds(value.display()) ? Value.of(mask(value.display())) : value;
  }
}
