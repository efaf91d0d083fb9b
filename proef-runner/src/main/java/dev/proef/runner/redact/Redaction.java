package dev.proef.runner.redact;

import dev.proef.core.event.AttemptResult;
import dev.proef.core.event.Check;
import dev.proef.core.event.DifferenceList;
import dev.proef.core.event.Exchange;
import dev.proef.core.event.Frame;
import dev.proef.core.event.Provenance;
import dev.proef.core.event.RunEvent;
import dev.proef.core.event.ScenarioInfo;
import dev.proef.core.event.ScenarioResult;
import dev.proef.core.event.StepInfo;
import dev.proef.core.event.StepResult;
import dev.proef.core.feature.ScenarioId;
import dev.proef.core.text.CodePoints;
import dev.proef.core.text.Difference;
import dev.proef.core.text.Hashes;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Rewrites events so that they hold no secret, and only then shortens their long texts. */
public final class Redaction {
  private static final int LONGEST = 8 << 10;
  private static final int KEPT_START = 4 << 10;
  private static final int KEPT_END = 1 << 10;

  private final Redactor redactor;

  private final boolean maskNames;
  private final Map<Long, Integer> callers = new ConcurrentHashMap<>();
  private final AtomicInteger lastCaller = new AtomicInteger();

  public Redaction(Redactor redactor, boolean maskNames) {
    this.maskNames = maskNames;
    this.redactor = redactor;
  }

  public RunEvent apply(RunEvent event) {
    if (event instanceof RunEvent.BatchStarted it) {
      return new RunEvent.BatchStarted(scenario(it.scenario()), it.steps());
    } else if (event instanceof RunEvent.EntryRunning it) {
      return new RunEvent.EntryRunning(
          scenario(it.scenario()), step(it.step()), it.entry(), it.retry());
    } else if (event instanceof RunEvent.StepFinished it) {
      return new RunEvent.StepFinished(scenario(it.scenario()), result(it.result()));
    } else if (event instanceof RunEvent.AttemptFinished it) {
      return new RunEvent.AttemptFinished(
          scenario(it.scenario()), step(it.step()), attempt(it.attempt()));
    } else if (event instanceof RunEvent.ScenarioStarted it) {
      return new RunEvent.ScenarioStarted(
          scenario(it.scenario()), it.timestampMs(), it.worker(), it.exclusive());
    } else if (event instanceof RunEvent.ScenarioFinished it) {
      return new RunEvent.ScenarioFinished(result(it.result()), it.timestampMs());
    } else if (event instanceof RunEvent.SuiteStarted it) {
      return new RunEvent.SuiteStarted(each(it.scenarios(), this::scenario), it.jobs());
    } else if (event instanceof RunEvent.Notice it) {
      return new RunEvent.Notice(it.severity(), redactor.mask(it.message()));
    } else if (event instanceof RunEvent.RunStarted it) {
      SortedMap<String, String> metadata = new TreeMap<>(CodePoints::compare);
      it.metadata().forEach((key, value) -> metadata.put(redactor.mask(key), redactor.mask(value)));
      return new RunEvent.RunStarted(
          it.runId(), maybe(it.env()), metadata, it.shuffled(), it.rerunOf(), it.startEpochMs());
    } else if (event instanceof RunEvent.RunFinished) {
      // A summary is built from results that have come through here.
      return event;
    }
    throw new IllegalArgumentException("no redaction for " + event.getClass());
  }

  private ScenarioInfo scenario(ScenarioInfo it) {
    if (redactor.isEmpty()) {
      return it;
    }
    return new ScenarioInfo(
        maskNames ? new ScenarioId(it.file(), redactor.maskName(it.name())) : it.id(),
        it.key(),
        it.phase(),
        it.place(),
        each(it.tags(), redactor::maskName),
        ArtifactRedaction.slug(it.id(), it.key(), it.slug(), redactor),
        it.quarantined());
  }

  private StepInfo step(StepInfo it) {
    boolean clean = isClean(it.text()) && (it.label() == null || isClean(it.label()));
    for (Frame frame : it.stack()) {
      clean &= frame.name().equals(it.text()) || isClean(frame.name());
    }
    return clean
        ? it
        : new StepInfo(
            it.index(),
            it.sentence(),
            redactor.mask(it.text()),
            maybe(it.label()),
            it.fragment(),
            each(
                it.stack(),
                frame -> new Frame(frame.kind(), redactor.mask(frame.name()), frame.place())));
  }

  private boolean isClean(String text) {
    return redactor.mask(text).equals(text);
  }

  private ScenarioResult result(ScenarioResult it) {
    return new ScenarioResult(
        scenario(it.scenario()),
        it.status(),
        each(it.steps(), this::result),
        maybe(it.reason()),
        it.fault(),
        it.faultMessage() == null ? null : line(it.faultMessage()),
        maybe(it.replay()),
        each(it.notes(), this::bounded),
        it.property());
  }

  private StepResult result(StepResult it) {
    return new StepResult(
        step(it.step()),
        it.status(),
        it.attempts(),
        it.duration(),
        it.captures(),
        it.detail() == null ? null : line(it.detail()),
        each(it.attemptDetails(), this::line),
        whole(it.curl()),
        each(it.failures(), this::check),
        maybe(it.response()),
        it.findings());
  }

  private AttemptResult attempt(AttemptResult it) {
    Map<String, String> captures = new LinkedHashMap<>();
    it.captures().forEach((name, value) -> captures.put(name, bounded(value)));
    return new AttemptResult(
        it.entry(),
        it.retry(),
        it.place(),
        each(it.exchanges(), redactor::mask),
        each(it.checks(), this::check),
        captures,
        each(
            it.values(),
            value ->
                new Provenance(
                    redactor.mask(value.name()),
                    value.kind(),
                    value.value() == null ? null : bounded(value.value()),
                    value.place())),
        it.duration(),
        it.curl() == null ? null : redactor.maskCurl(it.curl()),
        callerOf(it));
  }

  private int callerOf(AttemptResult attempt) {
    List<Exchange> hops = attempt.exchanges();
    String sent =
        hops.isEmpty() ? "" : CredentialHeaders.sentWith(hops.get(hops.size() - 1).request());
    return sent.isEmpty()
        ? 0
        : callers.computeIfAbsent(Hashes.fnv1a(sent), hash -> lastCaller.incrementAndGet());
  }

  private Check check(Check it) {
    Check.Failure failure = it.failure();
    return new Check(
        it.step(),
        bounded(it.source()),
        it.artifactLine(),
        it.place(),
        failure == null
            ? null
            : new Check.Failure(
                failure.fault(),
                DifferenceList.isOne(failure.message())
                    ? oneLine(redactor.mask(failure.message()))
                    : line(failure.message()),
                side(failure.expected(), failure.actual()),
                side(failure.actual(), failure.expected())));
  }

  /** A command is kept whole or not at all, since part of one would send another request. */
  private @Nullable String whole(@Nullable String command) {
    String masked = command == null ? null : redactor.maskCurl(command);
    return masked == null || masked.length() > LONGEST ? null : masked;
  }

  /** One side of a comparison, shortened so that its first difference from the other stays. */
  private @Nullable String side(@Nullable String text, @Nullable String other) {
    if (text == null || other == null || Math.max(text.length(), other.length()) <= LONGEST) {
      return text == null ? null : bounded(text);
    }
    String masked = redactor.mask(text);
    String shared = Difference.of(masked, redactor.mask(other)).before();
    if (shared.length() <= KEPT_START / 2) {
      return shortened(masked);
    }
    int from = between(shared, shared.length() - KEPT_END);
    return shortened("(" + from + " characters left out) … " + masked.substring(from));
  }

  private @Nullable String maybe(@Nullable String text) {
    return text == null ? null : redactor.mask(text);
  }

  private String line(String text) {
    return oneLine(bounded(text));
  }

  private static String oneLine(String text) {
    return text.replace("\r\n", " ").replace('\n', ' ').replace('\r', ' ');
  }

  private String bounded(String text) {
    return shortened(redactor.mask(text));
  }

  /** Leaves out the middle of a long text, which must have been masked. */
  public static String shortened(String masked) {
    if (masked.length() <= LONGEST) {
      return masked;
    }
    int head = between(masked, KEPT_START);
    int tail = between(masked, masked.length() - KEPT_END);
    return masked.substring(0, head)
        + " … ("
        + (tail - head)
        + " characters left out) … "
        + masked.substring(tail);
  }

  private static int between(String text, int offset) {
    return Character.isLowSurrogate(text.charAt(offset)) ? offset - 1 : offset;
  }

  private static <T> List<T> each(List<T> items, UnaryOperator<T> rewrite) {
    List<T> rewritten = new ArrayList<>(items.size());
    for (T item : items) {
      rewritten.add(rewrite.apply(item));
    }
    return rewritten;
  }
}
