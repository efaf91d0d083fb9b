package dev.proef.runner.run;

import dev.proef.core.emit.ArtifactStep;
import dev.proef.core.engine.Cancellation;
import dev.proef.core.engine.Captured;
import dev.proef.core.engine.Session;
import dev.proef.core.event.Fault;
import dev.proef.core.event.ScenarioInfo;
import dev.proef.core.event.Status;
import dev.proef.core.event.StepResult;
import dev.proef.core.lower.LoweredStep;
import dev.proef.core.lower.Sender;
import dev.proef.core.pack.Actor;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What one scenario does at the logins in its artifact: sends one, or takes it from the run. */
final class ScenarioLogins implements AutoCloseable {
  /** What is left to do with a step of a login. */
  enum Next {
    SEND,
    GO_ON,
    STOP,
    CANCEL
  }

  private final Logins logins;
  private final ScenarioInfo scenario;
  private final ScenarioState state;
  private final Origins origins;
  private final Session session;
  private final RunVariables variables;
  private final Set<String> loggedIn = new HashSet<>();
  private final Set<String> failed = new HashSet<>();
  private final List<Captured> captures = new ArrayList<>();
  private @Nullable Actor sending;

  ScenarioLogins(
      Logins logins,
      ScenarioInfo scenario,
      ScenarioState state,
      Origins origins,
      Session session,
      RunVariables variables) {
    this.logins = logins;
    this.scenario = scenario;
    this.state = state;
    this.origins = origins;
    this.session = session;
    this.variables = variables;
  }

  /** Why a cleanup's step cannot be sent, if it is for want of a login. */
  Optional<String> obstacleTo(Sender sender) {
    return failed.contains(sender.name())
        ? Optional.of("not run (" + failure(sender) + ")")
        : Optional.empty();
  }

  /** Asked before each request step of a login. */
  Next before(int index, Cancellation token) {
    Sender sender = step(index).lowered().sender();
    Actor actor = Objects.requireNonNull(sender.actor());
    if (loggedIn.contains(sender.name())) {
      return Next.GO_ON;
    } else if (sending != null && continuesLogin(index)) {
      return Next.SEND;
    }
    close();
    List<Logins.Outcome> claimed = new ArrayList<>();
    state.unwatched(() -> logins.claim(actor, state, token).ifPresent(claimed::add));
    if (claimed.isEmpty()) {
      return Next.CANCEL;
    } else if (claimed.get(0) instanceof Logins.Done done) {
      take(index, done);
      return Next.GO_ON;
    } else if (claimed.get(0) instanceof Logins.Failed earlier) {
      failAs(index, earlier);
      return Next.STOP;
    }
    sending = actor;
    captures.clear();
    return Next.SEND;
  }

  /**
   * Told of each request step of a login that was sent, with its merged steps up to {@code next}.
   */
  void after(int index, int next, RequestRun request, List<StepResult> results) {
    LoweredStep step = step(index).lowered();
    Actor actor = Objects.requireNonNull(sending);
    String name = step.sender().name();
    captures.addAll(request.captures());
    Optional<Fault> fault = request.faultBeyondOptional();
    if (fault.isPresent()) {
      failed.add(name);
      logins.settle(actor, state, new Logins.Failed(scenario, fault.get(), results));
      sending = null;
    } else if (!continuesLogin(next)) {
      loggedIn.add(name);
      logins.settle(actor, state, new Logins.Done(List.copyOf(captures), session.cookiesOf(name)));
      sending = null;
    }
  }

  /** Gives up a login that was broken off. */
  @Override
  public void close() {
    if (sending != null) {
      logins.settle(sending, state, null);
      sending = null;
    }
  }

  /** A login is always followed by a request of its actor, so two never adjoin. */
  private boolean continuesLogin(int index) {
    return isLogin(index) && isLogin(index - 1);
  }

  private boolean isLogin(int index) {
    return index >= 0
        && index < origins.artifact().steps().size()
        && step(index).lowered().sender().login();
  }

  private void take(int index, Logins.Done done) {
    String name = step(index).lowered().sender().name();
    loggedIn.add(name);
    session.giveCookies(name, done.cookies());
    for (Captured capture : done.captures()) {
      variables.world().put(capture.name(), capture.value());
    }
    for (int own = index; isLogin(own); own++) {
      state.report(result(own, Status.PASSED, "done earlier in this run"));
    }
  }

  private void failAs(int index, Logins.Failed earlier) {
    Sender sender = step(index).lowered().sender();
    failed.add(sender.name());
    boolean inCleanup = step(index).cleanup() != null;
    String detail =
        failure(sender) + "; see `" + earlier.in().name() + "` (" + earlier.in().place() + ")";
    if (earlier.in().equals(scenario)
        && !inCleanup
        && earlier.results().get(0).step().index() >= index) {
      // Another case of this property sent it, and only one case is shown.
      earlier.results().forEach(state::report);
      detail = ScenarioState.failuresOf(earlier.results());
    } else {
      state.report(result(index, inCleanup ? Status.WARNED : Status.FAILED, detail));
    }
    if (!inCleanup) {
      state.fail(earlier.fault(), detail);
    }
  }

  private static String failure(Sender sender) {
    return "the login of `" + sender.name() + "` failed";
  }

  private StepResult result(int index, Status status, String detail) {
    return StepResult.untimed(origins.step(index), status, 0, detail);
  }

  private ArtifactStep step(int index) {
    return origins.artifact().steps().get(index);
  }
}
