package dev.proef.runner.hurlengine;

import dev.proef.core.engine.AssertResult;
import dev.proef.core.engine.Cancellation;
import dev.proef.core.engine.Captured;
import dev.proef.core.engine.Evaluation;
import dev.proef.core.engine.Failure;
import dev.proef.core.engine.Value;
import dev.proef.core.engine.World;
import dev.proef.core.event.Fault;
import dev.proef.core.hurl.Assertion;
import dev.proef.core.hurl.Capture;
import dev.proef.core.hurl.Filter;
import dev.proef.core.hurl.FilterKind;
import dev.proef.core.hurl.HurlError;
import dev.proef.core.hurl.HurlParser;
import dev.proef.core.hurl.HurlVersion;
import dev.proef.core.hurl.JsonCheck;
import dev.proef.core.hurl.KeyValue;
import dev.proef.core.hurl.Operand;
import dev.proef.core.hurl.Parsed;
import dev.proef.core.hurl.Query;
import dev.proef.core.hurl.QueryKind;
import dev.proef.core.hurl.Response;
import dev.proef.core.lower.SavedReads;
import dev.proef.core.text.Span;
import dev.proef.runner.hurlengine.call.AssetDirectory;
import dev.proef.runner.hurlengine.call.EntryException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Holds a response against what an entry expects, and takes its captures. */
final class ResponseJudge {
  private final FinalResponse answer;
  private final ResponseWorkLimit workLimit;
  private final World world;
  private final AssetDirectory assets;
  private final Templates templates;
  private final Queries queries;
  private final boolean pathsGiveLists;

  ResponseJudge(
      FinalResponse answer,
      World world,
      AssetDirectory assets,
      Cancellation cancellation,
      boolean pathsGiveLists) {
    this.pathsGiveLists = pathsGiveLists;
    this.answer = answer;
    this.workLimit = new ResponseWorkLimit(answer.response().body().size(), cancellation);
    this.world = world;
    this.assets = assets;
    this.templates = new Templates(world);
    this.queries = new Queries(answer, templates, world, pathsGiveLists);
  }

  /** Where the asserts are, implicit ones included, in the order of the text. */
  static List<Span> spans(Response expected) {
    List<Span> spans = new ArrayList<>();
    if (expected.version() != HurlVersion.ANY) {
      spans.add(expected.versionSpan());
    }
    if (expected.status().isPresent()) {
      spans.add(expected.statusSpan());
    }
    expected.headers().forEach(header -> spans.add(header.span()));
    expected.asserts().forEach(assertion -> spans.add(assertion.span()));
    expected.jsonChecks().forEach(check -> spans.add(check.span()));
    spans.sort(Comparator.comparingInt(Span::start));
    if (expected.body() != null) {
      spans.add(expected.body().span());
    }
    return spans;
  }

  /**
   * As in Hurl, a wrong status line ends the matter, and so does a failed capture. All other
   * asserts are evaluated, after the captures, which they may read.
   */
  Judgement judge(Response expected) {
    return workLimit.inTurn(() -> judgeNow(expected));
  }

  private Judgement judgeNow(Response expected) {
    List<AssertResult> results = statusLine(expected);
    for (AssertResult result : results) {
      if (result.failure().isPresent()) {
        return cutShort(expected, results, Optional.empty());
      }
    }
    List<Captured> captures = new ArrayList<>();
    try {
      for (Capture capture : expected.captures()) {
        captures.add(capture(capture));
      }
    } catch (EntryException e) {
      return cutShort(expected, results, Optional.of(e.failure()));
    }
    for (KeyValue header : expected.headers()) {
      results.add(attempt(header.span(), () -> header(header)));
    }
    results.addAll(assertsAndBody(expected, span -> true));
    return new Judgement(captures, results, Optional.empty());
  }

  /** Judges the asserts in a span, whatever the status line and the captures would come to. */
  List<AssertResult> judgeOnly(Response expected, Span asserts) {
    return workLimit.inTurn(() -> assertsAndBody(expected, asserts::contains));
  }

  private List<AssertResult> assertsAndBody(Response expected, Predicate<Span> wanted) {
    List<AssertResult> results = new ArrayList<>();
    for (Assertion each : expected.asserts()) {
      if (wanted.test(each.span())) {
        results.add(attempt(each.span(), () -> explicit(each)));
      }
    }
    for (JsonCheck each : expected.jsonChecks()) {
      if (wanted.test(each.span())) {
        results.add(
            attempt(
                each.span(),
                () -> workLimit.query(false, () -> JsonChecks.check(each, answer, templates))));
      }
    }
    results.sort((a, b) -> Integer.compare(a.span().start(), b.span().start()));
    Operand body = expected.body();
    if (body != null && wanted.test(body.span())) {
      results.add(attempt(body.span(), () -> body(body)));
    }
    return results;
  }

  /** Tries a query with its filters, or one assert. */
  Evaluation evaluate(String expression) {
    Parsed<Optional<Query.Filtered>> query = HurlParser.query(expression);
    if (query.ok() && query.tree().isPresent()) {
      try {
        return read(query.tree().get().query(), query.tree().get().filters())
            .<Evaluation>map(Evaluation.Found::new)
            .orElseGet(Evaluation.Nothing::new);
      } catch (EntryException e) {
        return new Evaluation.Failed(e.failure());
      }
    }
    Parsed<List<Assertion>> asserts = HurlParser.asserts(expression, HurlParser.Mode.PLAIN);
    if (!asserts.ok()) {
      HurlError error = asserts.errors().get(0);
      return new Evaluation.Failed(new Failure(Fault.USER, error.span(), error.message()));
    } else if (asserts.tree().size() != 1) {
      return new Evaluation.Failed(
          new Failure(
              Fault.USER, new Span(0, expression.length()), "expected one query or assert"));
    }
    Assertion assertion = asserts.tree().get(0);
    return attempt(assertion.span(), () -> explicit(assertion))
        .failure()
        .<Evaluation>map(Evaluation.Failed::new)
        .orElseGet(Evaluation.Holds::new);
  }

  private List<AssertResult> statusLine(Response expected) {
    List<AssertResult> results = new ArrayList<>();
    if (expected.version() != HurlVersion.ANY) {
      results.add(
          same(
              expected.versionSpan(),
              "HTTP version",
              expected.version().spelling(),
              answer.response().version()));
    }
    if (expected.status().isPresent()) {
      results.add(
          same(
              expected.statusSpan(),
              "status",
              String.valueOf(expected.status().getAsLong()),
              String.valueOf(answer.response().status())));
    }
    return results;
  }

  private static AssertResult same(Span span, String what, String expected, String actual) {
    return expected.equals(actual)
        ? AssertResult.passed(span)
        : AssertResult.failed(
            span,
            EvaluationFailures.mismatch(
                Fault.TEST, span, "the " + what + " differs", expected, actual));
  }

  private Judgement cutShort(
      Response expected, List<AssertResult> results, Optional<Failure> error) {
    expected.captures().forEach(this::conceal);
    List<AssertResult> all = new ArrayList<>(results);
    spans(expected).stream().skip(results.size()).map(AssertResult::notEvaluated).forEach(all::add);
    return new Judgement(List.of(), all, error);
  }

  /** The response is about to be shown, so what its captures would have masked still must be. */
  private void conceal(Capture capture) {
    try {
      if (capture.redact()) {
        read(capture.query(), capture.filters()).flatMap(Value::rendered).ifPresent(world::conceal);
      } else if (world.isCredential(templates.text(capture.name()))) {
        read(capture.query(), capture.filters()).ifPresent(world::noteCredential);
      }
    } catch (EntryException absent) {
      // The query found nothing in this response, so there is no credential to mask.
    }
  }

  private Captured capture(Capture capture) {
    String name = templates.text(capture.name());
    Value value =
        ofSavedStructure(name, capture)
            .or(() -> read(capture.query(), capture.filters()))
            .orElseThrow(
                () ->
                    EntryException.system(
                        capture.span(), "the capture `" + name + "` found nothing"));
    if (!capture.redact()) {
      world.put(name, value);
    } else if (value instanceof Value.Text text) {
      world.putSecret(name, text.value());
    } else {
      throw EntryException.system(
          capture.span(),
          "only a string can be redacted, and `" + name + "` is of type " + value.type());
    }
    return new Captured(name, value, capture.redact());
  }

  /** See {@link SavedReads}. */
  private Optional<Value> ofSavedStructure(String name, Capture capture) {
    boolean json = SavedReads.isJson(name);
    return json || SavedReads.isSkip(name)
        ? read(capture.query(), List.of())
            .filter(it -> it instanceof Value.Items || it instanceof Value.Members)
            .map(it -> json ? Value.of(it.display()) : Value.of(false))
        : Optional.empty();
  }

  private Optional<Failure> header(KeyValue header) {
    String name = templates.text(header.key());
    String expected = templates.text(header.value());
    if (answer.response().headers().values(name).contains(expected)) {
      return Optional.empty();
    }
    Optional<Value> actual = queries.header(name);
    return Optional.of(
        EvaluationFailures.mismatch(
            Fault.TEST,
            header.span(),
            "the header `" + name + (actual.isEmpty() ? "` is missing" : "` differs"),
            EvaluationFailures.typed(Value.of(expected)),
            actual.map(EvaluationFailures::typed).orElse("no value")));
  }

  private Optional<Failure> explicit(Assertion assertion) {
    Optional<Value> actual = read(assertion.query(), assertion.filters());
    Operand argument = assertion.value();
    Value expected = argument == null ? new Value.Null() : value(argument);
    return workLimit.query(false, () -> Predicates.check(assertion, actual, expected));
  }

  private Optional<Failure> body(Operand body) {
    Value expected = value(body);
    Value actual =
        expected instanceof Value.Bytes
            ? new Value.Bytes(answer.bytes(body.span()))
            : Value.of(answer.text(body.span()));
    if (expected.equals(actual)) {
      return Optional.empty();
    }
    Span span = body.span();
    String message = "the body differs";
    if (expected instanceof Value.Text wanted && actual instanceof Value.Text got) {
      TextDifference difference = TextDifference.of(wanted.value(), got.value());
      message += " at line " + (difference.line() + 1) + ", column " + (difference.column() + 1);
      span = body instanceof Operand.Multiline fenced ? difference.lineIn(fenced.text()) : span;
    }
    return Optional.of(
        EvaluationFailures.mismatch(
            Fault.TEST,
            span,
            message,
            EvaluationFailures.typed(expected),
            EvaluationFailures.typed(actual)));
  }

  private Optional<Value> read(Query query, List<Filter> filters) {
    boolean xpath = query.kind() == QueryKind.XPATH;
    for (Filter filter : filters) {
      xpath |= filter.kind() == FilterKind.XPATH;
    }
    return workLimit.query(
        xpath, () -> Filters.apply(filters, queries.read(query), templates, pathsGiveLists));
  }

  private Value value(Operand operand) {
    return operand instanceof Operand.File file
        ? new Value.Bytes(assets.read(templates.text(file.name()), file.span()))
        : templates.value(operand);
  }

  /** Whatever stops an assert is a test failure, unless the suite itself is at fault. */
  private static AssertResult attempt(Span span, Supplier<Optional<Failure>> check) {
    try {
      return new AssertResult(span, true, check.get());
    } catch (EntryException e) {
      Failure cause = e.failure();
      Fault fault = cause.fault() == Fault.USER ? Fault.USER : Fault.TEST;
      return AssertResult.failed(
          span, new Failure(fault, cause.span(), cause.message(), cause.mismatch()));
    }
  }
}
