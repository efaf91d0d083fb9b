package dev.proef.runner.run;

import dev.proef.core.analysis.Phase;
import dev.proef.core.diag.Severity;
import dev.proef.core.engine.Cancellation;
import dev.proef.core.event.ExitCode;
import dev.proef.core.event.RunEvent;
import dev.proef.core.event.RunSummary;
import dev.proef.core.event.ScenarioResult;
import dev.proef.core.event.Status;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Setup, the suite and teardown, and the verdict on them. */
public final class Run {
  private final RunContext context;
  private final Plan plan;
  private final Stop stop;
  private final List<ScenarioResult> results = new ArrayList<>();
  private final List<Phase> failedPhases = new ArrayList<>();
  private List<RunSummary.SlaBreach> breaches = List.of();
  private ExitCode verdict = ExitCode.OK;
  private boolean suiteRan;

  private Run(RunContext context, Plan plan, Cancellation interrupt) {
    this.context = context;
    this.plan = plan;
    this.stop = new Stop(interrupt);
  }

  /** Publishes every event from the plan's head onwards, except the last. */
  public static RunSummary execute(RunContext context, Plan plan, Cancellation interrupt) {
    return new Run(context, plan, interrupt).execute();
  }

  private RunSummary execute() {
    boolean ready = setUp();
    if (ready) {
      plan.whyEmpty().ifPresentOrElse(this::explain, this::runSuite);
    }
    boolean cancelled = stop.isRequested();
    // An interrupted setup may have made half of what teardown removes.
    if (ready || cancelled) {
      tearDown();
    }
    return new RunSummary(
        plan.head().runId(),
        results,
        suiteRan,
        cancelled,
        failedPhases,
        breaches,
        cancelled ? verdict.max(ExitCode.TEST_FAILURE) : verdict,
        Duration.ofMillis(context.events().now()));
  }

  private boolean setUp() {
    List<ScenarioResult> done = runPhase(plan.setup(), stop);
    ExitCode worst = worstOf(done);
    if (worst != ExitCode.OK) {
      fail(Phase.SETUP, worst.max(ExitCode.USER_ERROR), "setup failed, so the suite did not run");
    } else if (!done.isEmpty() && done.stream().allMatch(it -> it.status() == Status.SKIPPED)) {
      fail(Phase.SETUP, ExitCode.SYSTEM_ERROR, "setup was cancelled, so the suite did not run");
    }
    return failedPhases.isEmpty();
  }

  private void runSuite() {
    int jobs = Math.min(plan.jobs(), plan.suite().size());
    context
        .events()
        .publish(new RunEvent.SuiteStarted(plan.suite().stream().map(Queued::info).toList(), jobs));
    List<ScenarioResult> done = Pool.run(context, stop, plan.suite(), jobs, plan.maxFail());
    results.addAll(done);
    suiteRan = true;
    breaches = Sla.breaches(plan.sla(), done);
    verdict = worstOf(done).max(breaches.isEmpty() ? ExitCode.OK : ExitCode.TEST_FAILURE);
  }

  private void tearDown() {
    if (stop.interrupt().isCancelled() && !plan.teardown().isEmpty()) {
      context
          .events()
          .publish(new RunEvent.Notice(Severity.HINT, "cancelled; teardown still runs"));
    }
    if (worstOf(runPhase(plan.teardown(), new Stop(new Cancellation()))) != ExitCode.OK) {
      fail(
          Phase.TEARDOWN,
          ExitCode.SYSTEM_ERROR,
          "teardown failed, so test data may be left behind");
    }
  }

  private List<ScenarioResult> runPhase(List<Queued> queue, Stop stop) {
    List<ScenarioResult> done =
        queue.isEmpty() ? List.of() : Pool.run(context, stop, queue, 1, Long.MAX_VALUE);
    results.addAll(done);
    return done;
  }

  private void explain(RunEvent.Notice whyEmpty) {
    context.events().publish(whyEmpty);
    verdict = whyEmpty.severity() == Severity.ERROR ? ExitCode.USER_ERROR : ExitCode.OK;
  }

  private void fail(Phase phase, ExitCode code, String message) {
    failedPhases.add(phase);
    verdict = verdict.max(code);
    context.events().publish(new RunEvent.Notice(Severity.ERROR, message));
  }

  private static ExitCode worstOf(List<ScenarioResult> done) {
    ExitCode worst = ExitCode.OK;
    for (ScenarioResult result : done) {
      if (result.fault() != null && !result.excused()) {
        worst = worst.max(result.fault().exitCode());
      }
    }
    return worst;
  }
}
