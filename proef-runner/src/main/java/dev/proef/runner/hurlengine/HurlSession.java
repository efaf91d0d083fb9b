package dev.proef.runner.hurlengine;

import dev.proef.core.engine.AssertResult;
import dev.proef.core.engine.Attempt;
import dev.proef.core.engine.Cancellation;
import dev.proef.core.engine.EntryResult;
import dev.proef.core.engine.Evaluation;
import dev.proef.core.engine.Failure;
import dev.proef.core.engine.Session;
import dev.proef.core.engine.World;
import dev.proef.core.event.Fault;
import dev.proef.core.hurl.Entry;
import dev.proef.core.hurl.Response;
import dev.proef.core.lower.UrlScope;
import dev.proef.core.text.Span;
import dev.proef.runner.hurlengine.call.AssetDirectory;
import dev.proef.runner.hurlengine.call.Call;
import dev.proef.runner.hurlengine.call.Caller;
import dev.proef.runner.hurlengine.call.CookieJar;
import dev.proef.runner.hurlengine.call.EntryException;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Steers entries through their rounds and retries. */
final class HurlSession implements Session {
  private final Caller caller;
  private final AssetDirectory assets;
  private @Nullable Call lastCall;
  private boolean pathsGiveLists;
  private List<UrlScope> added = List.of();

  HurlSession(Caller caller, AssetDirectory assets) {
    this.caller = caller;
    this.assets = assets;
  }

  @Override
  public EntryResult run(Entry entry, World world, Cancellation cancellation, Listener listener) {
    return new EntryRun(entry, world, cancellation, listener).run();
  }

  @Override
  public Evaluation evaluate(String expression, World world) {
    if (lastCall == null) {
      return new Evaluation.Failed(
          new Failure(Fault.USER, new Span(0, expression.length()), "there is no response yet"));
    }
    return judgeOf(new FinalResponse(lastCall), world, new Cancellation()).evaluate(expression);
  }

  @Override
  public Optional<List<AssertResult>> judgeLatest(
      Entry entry, Span asserts, World world, Cancellation cancellation) {
    Response expected = entry.response();
    return Optional.ofNullable(lastCall)
        .map(
            call ->
                expected == null
                    ? List.of()
                    : judgeOf(new FinalResponse(call), world, cancellation)
                        .judgeOnly(expected, asserts));
  }

  private ResponseJudge judgeOf(FinalResponse answer, World world, Cancellation cancellation) {
    return new ResponseJudge(answer, world, assets, cancellation, pathsGiveLists);
  }

  @Override
  public void sendAs(String actor, List<UrlScope> added) {
    this.added = added;
    caller.useCookiesOf(actor);
  }

  @Override
  public Cookies cookiesOf(String actor) {
    return new KeptCookies(caller.cookiesOf(actor).copy());
  }

  @Override
  public void giveCookies(String actor, Cookies cookies) {
    caller.cookiesOf(actor).addAll(((KeptCookies) cookies).jar());
  }

  private record KeptCookies(CookieJar jar) implements Cookies {}

  @Override
  public void close() {
    caller.close();
  }

  private final class EntryRun {
    private final Entry entry;
    private final World world;
    private final Templates templates;
    private final Cancellation cancellation;
    private final Listener listener;
    private int attempts;
    private Duration transferring = Duration.ZERO;
    private @Nullable Attempt last;

    EntryRun(Entry entry, World world, Cancellation cancellation, Listener listener) {
      this.entry = entry;
      this.world = world;
      this.templates = new Templates(world);
      this.cancellation = cancellation;
      this.listener = listener;
    }

    EntryResult run() {
      EntryResult.Status status;
      try {
        status = cancellation.isCancelled() ? EntryResult.Status.CANCELLED : rounds();
      } catch (CancellationException whileJudging) {
        // The response goes unreported, since what it would have redacted is not known.
        status = EntryResult.Status.CANCELLED;
      }
      return new EntryResult(status, attempts, transferring, Optional.ofNullable(last));
    }

    private EntryResult.Status rounds() {
      for (long round = 1; ; round++) {
        SendOptions steering;
        try {
          // Each round reads the options afresh, so it sees what the round before captured.
          steering = SendOptions.read(entry.request().options(), templates, world);
        } catch (EntryException e) {
          lastCall = null;
          listener.attemptStarted(0);
          finish(0, Call.unsent(Optional.empty()), unjudged(e.failure()));
          return EntryResult.Status.FAILED;
        }
        if (steering.skip() || steering.rounds() == 0) {
          return round == 1 ? EntryResult.Status.SKIPPED : EntryResult.Status.PASSED;
        }
        EntryResult.Status status = round(steering);
        if (status != EntryResult.Status.PASSED || round >= steering.rounds()) {
          return status;
        }
      }
    }

    private EntryResult.Status round(SendOptions steering) {
      for (int retry = 0; waitFor(retry == 0 ? steering.delay() : steering.interval()); retry++) {
        listener.attemptStarted(retry);
        lastCall = null;
        Call call = caller.call(entry.request(), allowances(), templates, cancellation);
        Optional<Failure> failure = call.failure();
        if (finish(
            retry, call, failure.isPresent() ? unjudged(failure.get()) : judge(call, steering))) {
          return EntryResult.Status.PASSED;
        } else if (failure.isPresent() && cancellation.isCancelled()) {
          break;
        } else if (retry >= steering.retries()) {
          return EntryResult.Status.FAILED;
        }
      }
      return EntryResult.Status.CANCELLED;
    }

    private List<Predicate<String>> allowances() {
      List<Predicate<String>> tests = new ArrayList<>();
      for (UrlScope scope : added) {
        tests.add(url -> scope.covers(url, world::text));
      }
      return tests;
    }

    private Judgement judge(Call call, SendOptions steering) {
      FinalResponse answer = new FinalResponse(call);
      lastCall = call;
      pathsGiveLists = steering.pathsGiveLists();
      Response expected = entry.response();
      Judgement judgement =
          expected == null
              ? new Judgement(List.of(), List.of(), Optional.empty())
              : judgeOf(answer, world, cancellation).judge(expected);
      SendOptions.Output output = steering.output();
      if (output != null && (judgement.passed() || steering.outputOnFailure())) {
        try {
          write(output, steering.compressed() ? answer.bytes(output.span()) : answer.rawBytes());
        } catch (EntryException e) {
          return new Judgement(judgement.captures(), judgement.asserts(), Optional.of(e.failure()));
        }
      }
      return judgement;
    }

    private void write(SendOptions.Output output, byte[] body) {
      try {
        assets.write(output.file(), output.span(), body);
      } catch (IOException e) {
        throw EntryException.user(
            output.span(),
            "cannot write `" + output.file() + "`: its directory must exist and be writable");
      }
    }

    private Judgement unjudged(Failure failure) {
      Response expected = entry.response();
      List<Span> asserts = expected == null ? List.of() : ResponseJudge.spans(expected);
      return new Judgement(
          List.of(),
          asserts.stream().map(AssertResult::notEvaluated).toList(),
          Optional.of(failure));
    }

    /** Reports an attempt, and says whether it passed. */
    private boolean finish(int retry, Call call, Judgement judgement) {
      Attempt attempt =
          new Attempt(
              retry,
              call.exchanges(),
              call.curl(),
              FinalResponse.transferTime(call),
              judgement.captures(),
              judgement.asserts(),
              judgement.error());
      attempts = Math.max(attempts, retry + 1);
      transferring = transferring.plus(attempt.duration());
      last = attempt;
      listener.attemptFinished(attempt);
      return attempt.passed();
    }

    /** Waits, and says whether the run goes on. */
    private boolean waitFor(Duration pause) {
      if (pause.isZero()) {
        return !cancellation.isCancelled() && !Thread.currentThread().isInterrupted();
      }
      CountDownLatch woken = new CountDownLatch(1);
      Cancellation.Registration waking = cancellation.onCancel(woken::countDown);
      try (waking) {
        return !woken.await(pause.toMillis(), TimeUnit.MILLISECONDS);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        return false;
      }
    }
  }
}
