package dev.proef.runner.run;

import dev.proef.core.emit.ArtifactStep;
import dev.proef.core.engine.AssertResult;
import dev.proef.core.engine.Attempt;
import dev.proef.core.engine.Cancellation;
import dev.proef.core.engine.Captured;
import dev.proef.core.engine.EntryResult;
import dev.proef.core.engine.Failure;
import dev.proef.core.engine.Session;
import dev.proef.core.engine.Value;
import dev.proef.core.engine.World;
import dev.proef.core.event.AttemptResult;
import dev.proef.core.event.Check;
import dev.proef.core.event.Exchange;
import dev.proef.core.event.Fault;
import dev.proef.core.event.RunEvent;
import dev.proef.core.event.ScenarioInfo;
import dev.proef.core.event.Status;
import dev.proef.core.event.StepResult;
import dev.proef.core.hurl.Entry;
import dev.proef.core.lower.Sender;
import dev.proef.core.reuse.Lazy;
import dev.proef.core.text.CodePoints;
import dev.proef.core.text.Span;
import dev.proef.runner.checkpoint.DebugHooks;
import dev.proef.runner.redact.Redaction;
import dev.proef.runner.redact.ShownAttempt;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CancellationException;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs the entries of one request step, and judges it together with the {@code expect:} steps that
 * were merged into it. Each of those owns the failures on its own lines.
 */
final class RequestRun {
  static final String REQUEST_NOT_RUN = "not run (its request entry did not run)";
  private static final String NOT_EVALUATED = "not run (its request failed before this check)";

  private static final String NO_REPLY =
      "there is no response to check: the optional step before got none";

  /** Retries may number thousands, each with a message of its own. */
  private static final int MAX_REMEMBERED = 200;

  /** A failure of some attempt, in words that are masked and bounded. */
  private record Remembered(int step, String text) {}

  private final RunContext context;
  private final ScenarioInfo scenario;
  private final Origins origins;
  private final ReplayGaps gaps;
  private final ScenarioState state;
  private final int host;
  private final int end;
  private final MergedSteps merged;
  private final List<Remembered> remembered = new ArrayList<>();
  private final List<Captured> captures = new ArrayList<>();
  private Duration duration = Duration.ZERO;
  private int attempts;
  private int entriesRun;
  private @Nullable EntryResult last;

  /** What became of the entry with the merged asserts, if it was reached. */
  private @Nullable EntryResult judged;

  /** The latest attempt of this step, or else of an earlier one of its sentence. */
  private @Nullable Attempt latest;

  /** By step, the failures of the last entry. */
  private final Map<Integer, List<Failure>> failures = new HashMap<>();

  /** After a failure, the steps of which some assert was evaluated. */
  private final BitSet evaluated = new BitSet(0);

  /** By merged step, the failures of those that the entry left to be judged afterwards. */
  private final Map<Integer, List<Failure>> judgedLate = new HashMap<>();

  /**
   * @param host the request step's index; the steps after it and before {@code end} are merged
   */
  RequestRun(
      RunContext context,
      ScenarioInfo scenario,
      Origins origins,
      ReplayGaps gaps,
      ScenarioState state,
      int host,
      int end) {
    this.context = context;
    this.scenario = scenario;
    this.origins = origins;
    this.gaps = gaps;
    this.state = state;
    this.host = host;
    this.end = end;
    this.merged = new MergedSteps(origins.artifact().steps(), host, end);
  }

  /**
   * @param earlier the latest attempt that the same call of the sentence has made
   */
  void run(
      Session session,
      World world,
      Cancellation token,
      DebugHooks hooks,
      @Nullable Attempt earlier) {
    latest = earlier;
    sendEntries(session, world, token, hooks);
    assignFailures();
    try {
      for (int step = host + 1; step < end && !cancelled(); step++) {
        judgeLate(step, session, world, token);
      }
    } catch (CancellationException whileJudging) {
      last = new EntryResult(EntryResult.Status.CANCELLED, attempts, duration, Optional.empty());
      failures.clear();
    }
  }

  private void assignFailures() {
    for (Failure failure : last == null ? List.<Failure>of() : last.failures()) {
      failures.computeIfAbsent(merged.owner(failure.span()), any -> new ArrayList<>()).add(failure);
    }
    if (!failures.isEmpty() && judged != null) {
      judged.last().stream()
          .flatMap(attempt -> attempt.asserts().stream())
          .filter(AssertResult::evaluated)
          .forEach(it -> evaluated.set(merged.owner(it.span())));
    }
  }

  private void sendEntries(Session session, World world, Cancellation token, DebugHooks hooks) {
    for (Entry entry : step(host).entries()) {
      hooks.before(host, entry);
      Session.Listener listener = listener(entry, origins.firstEntry(host) + entriesRun++);
      Sender sender = step(host).lowered().sender();
      session.sendAs(sender.name(), sender.addedTo(entriesRun - 1));
      EntryResult result = session.run(entry, world, token, listener);
      if (result.status() == EntryResult.Status.SKIPPED) {
        // The record announces an entry before it is known to skip itself.
        listener.attemptStarted(0);
      }
      if (result.last().isPresent()) {
        latest = result.last().get();
        gaps.note(entry, entriesRun - 1, sender, latest, world);
        hooks.answered(latest);
        captures.addAll(latest.captures());
      }
      last = result;
      judged = entriesRun == step(host).lowered().judgedEntry() + 1 ? result : judged;

      attempts = Math.max(attempts, result.attempts());
      duration = duration.plus(result.duration());

      if (result.status() == EntryResult.Status.FAILED || cancelled()) {
        return;
      }
    }
  }

  /**
   * Judges a merged step that Hurl would drop: its entry skipped itself after the sentence had sent
   * something else, or its entry failed early and is forgiven for that.
   */
  private void judgeLate(int step, Session session, World world, Cancellation token) {
    boolean dropped =
        failures.isEmpty()
            ? judged != null && judged.status() == EntryResult.Status.SKIPPED && latest != null
            : step(host).lowered().optional() && !evaluated.get(step);
    if (!dropped) {
      return;
    }
    Span lines = step(step).span();
    Entry entry = step(host).entries().get(step(host).lowered().judgedEntry());
    // The reply to an earlier entry of the step is not the one that the check was written for.
    Optional<List<AssertResult>> results =
        judged == null ? Optional.empty() : session.judgeLatest(entry, lines, world, token);
    judgedLate.put(
        step,
        results
            .map(all -> all.stream().flatMap(it -> it.failure().stream()).toList())
            .orElseGet(() -> List.of(new Failure(Fault.TEST, lines, NO_REPLY))));
  }

  /** See {@link #run}. */
  @Nullable Attempt latest() {
    return latest;
  }

  boolean attempted() {
    return attempts > 0;
  }

  boolean failed() {
    return !failures.isEmpty()
        || (!judgedLate.isEmpty() && judgedLate.values().stream().anyMatch(it -> !it.isEmpty()));
  }

  boolean cancelled() {
    return last != null && last.status() == EntryResult.Status.CANCELLED;
  }

  /** What its entries captured, in order. */
  List<Captured> captures() {
    return captures;
  }

  /**
   * The result of the request step, then of each merged one.
   *
   * @param warning makes the request step warn if it passed
   */
  List<StepResult> results(Optional<String> warning) {
    List<StepResult> results = new ArrayList<>();
    Lazy<ShownAttempt> shown =
        new Lazy<>(
            () -> new ShownAttempt(context.redactor(), Objects.requireNonNull(latest).exchanges()));
    for (int step = host; step < end; step++) {
      List<Failure> own = failuresOf(step);
      results.add(
          !own.isEmpty()
              ? failure(step, isForgiven(step) ? Status.WARNED : Status.FAILED, own, shown.get())
              : step == host ? requestResult(warning) : mergedResult(step));
    }
    return results;
  }

  /** Whose failure it is; absent when there is none, or it only warns. */
  Optional<Fault> fault() {
    return faultOf(step -> !isForgiven(step));
  }

  /** The same, if a cleanup's failures counted too. */
  Optional<Fault> faultBeyondOptional() {
    return faultOf(step -> !step(step).lowered().optional());
  }

  private Optional<Fault> faultOf(IntPredicate counts) {
    if (!failed()) {
      return Optional.empty();
    }
    return IntStream.range(host, end)
        .filter(counts)
        .boxed()
        .flatMap(step -> failuresOf(step).stream())
        .map(Failure::fault)
        .min(Comparator.naturalOrder());
  }

  private boolean isForgiven(int step) {
    return step(step).cleanup() != null || step(step).lowered().optional();
  }

  private List<Failure> failuresOf(int step) {
    return judgedLate.getOrDefault(step, failures.getOrDefault(step, List.of()));
  }

  private StepResult requestResult(Optional<String> warning) {
    if (attempts == 0) {
      return StepResult.skipped(origins.step(host), null);
    }
    return new StepResult(
        origins.step(host),
        warning.isPresent() ? Status.WARNED : Status.PASSED,
        attempts,
        duration,
        captureNames(),
        warning.orElse(null),
        earlierFailures(host),
        warning.isEmpty() || latest == null ? null : latest.curl().get().orElse(null),
        List.of(),
        null,
        List.of());
  }

  private StepResult mergedResult(int step) {
    boolean late = judgedLate.containsKey(step);
    if (!late && (judged == null || judged.last().isEmpty())) {
      return StepResult.skipped(origins.step(step), REQUEST_NOT_RUN);
    }
    return late || failures.isEmpty() || evaluated.get(step)
        ? StepResult.untimed(origins.step(step), Status.PASSED, Math.max(attempts, 1), null)
        : StepResult.skipped(origins.step(step), NOT_EVALUATED);
  }

  private StepResult failure(int step, Status status, List<Failure> plain, ShownAttempt shown) {
    Attempt attempt = Objects.requireNonNull(latest);
    List<Failure> own = plain.stream().map(shown::mask).toList();
    return new StepResult(
        origins.step(step),
        status,
        Math.max(attempts, 1),
        step == host ? duration : Duration.ZERO,
        step == host ? captureNames() : List.of(),
        Stream.concat(earlierFailures(step).stream(), own.stream().map(this::words))
            .distinct()
            .collect(Collectors.joining("; ")),
        List.of(),
        attempt.curl().get().orElse(null),
        own.stream().map(it -> origins.check(step, it.span(), Optional.of(it))).toList(),
        shown.replyStart().orElse(null),
        List.of());
  }

  private Session.Listener listener(Entry entry, int number) {
    return new Session.Listener() {
      @Override
      public void attemptStarted(int retry) {
        state.publish(new RunEvent.EntryRunning(scenario, origins.step(host), number, retry));
      }

      @Override
      public void attemptFinished(Attempt attempt) {
        attempt.exchanges().forEach(context.redactor()::addCredentialsOf);
        boolean wanted = context.events().wantsAttempts() || context.judging() != null;
        ShownAttempt shown =
            wanted || !attempt.failures().isEmpty()
                ? new ShownAttempt(context.redactor(), attempt.exchanges())
                : null;
        hideCompressedSecrets(attempt, entry);
        if (shown == null) {
          return;
        }
        for (Failure failure : attempt.failures()) {
          if (remembered.size() < MAX_REMEMBERED) {
            remembered.add(
                new Remembered(merged.owner(failure.span()), words(shown.mask(failure))));
          }
        }
        if (wanted) {
          Lazy<RunEvent.AttemptFinished> whole =
              new Lazy<>(() -> finished(describe(entry, number, attempt, shown)));
          state.publishAttempt(
              context.events().wantsAttempts()
                  ? whole.get()
                  : finished(
                      AttemptResult.bare(
                          number, attempt.retry(), attempt.exchanges(), attempt.duration())),
              whole::get);
        }
      }
    };
  }

  private RunEvent.AttemptFinished finished(AttemptResult attempt) {
    return new RunEvent.AttemptFinished(scenario, origins.step(host), attempt);
  }

  /** {@code rawbytes} shows a body as it arrived, which anyone could decompress. */
  private void hideCompressedSecrets(Attempt attempt, Entry entry) {
    if (context.redactor().isEmpty()
        || !entry.span().of(origins.artifact().hurl().text()).contains("rawbytes")) {
      return;
    }
    for (Exchange exchange : attempt.exchanges()) {
      exchange
          .response()
          .filter(it -> context.redactor().finds(it.body().text(StandardCharsets.UTF_8)))
          .flatMap(Exchange.Response::compressedBody)
          .ifPresent(raw -> context.redactor().addBytes(raw.bytes()));
    }
  }

  private AttemptResult describe(Entry entry, int number, Attempt attempt, ShownAttempt shown) {
    List<Check> checks = new ArrayList<>();
    for (AssertResult result : attempt.asserts()) {
      if (result.evaluated()) {
        checks.add(
            origins.check(
                merged.owner(result.span()), result.span(), result.failure().map(shown::mask)));
      }
    }
    attempt
        .error()
        .ifPresent(
            error ->
                checks.add(
                    origins.check(merged.owner(error.span()), error.span(), attempt.error())));
    Map<String, String> values = new LinkedHashMap<>();
    for (Captured capture : attempt.captures()) {
      Value value = capture.value();
      values.put(
          capture.name(),
          capture.redacted() ? "***" : shown.mask(value.rendered().orElseGet(value::display)));
    }
    values.keySet().removeAll(step(host).copies());
    return new AttemptResult(
        number,
        attempt.retry(),
        origins.placeOfLine(entry.span()),
        attempt.exchanges(),
        checks,
        values,
        origins.valuesOf(entry).stream().map(shown::mask).toList(),
        attempt.duration(),
        attempt.curl().get().orElse(null),
        0);
  }

  private List<String> earlierFailures(int step) {
    return remembered.isEmpty()
        ? List.of()
        : remembered.stream().filter(it -> it.step() == step).map(Remembered::text).toList();
  }

  private String words(Failure failure) {
    return Redaction.shortened(context.redactor().mask(origins.describe(failure)));
  }

  private List<String> captureNames() {
    Set<String> names = new TreeSet<>(CodePoints.ORDER);
    captures.forEach(it -> names.add(it.name()));
    return List.copyOf(names);
  }

  private ArtifactStep step(int index) {
    return origins.artifact().steps().get(index);
  }
}
