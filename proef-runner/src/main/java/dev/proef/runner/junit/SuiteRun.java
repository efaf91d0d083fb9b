package dev.proef.runner.junit;

import dev.proef.core.event.Fault;
import dev.proef.core.event.Labels;
import dev.proef.core.event.Place;
import dev.proef.core.event.RunEvent;
import dev.proef.core.event.RunListener;
import dev.proef.core.event.RunSummary;
import dev.proef.core.event.ScenarioResult;
import dev.proef.core.event.Status;
import dev.proef.core.event.StepResult;
import dev.proef.core.feature.ScenarioKey;
import dev.proef.runner.launch.Launch;
import dev.proef.runner.launch.Validation;
import dev.proef.runner.project.DiagnosticsException;
import dev.proef.runner.project.ProefException;
import dev.proef.runner.report.FailureText;
import dev.proef.runner.report.RunFailures;
import dev.proef.runner.report.Style;
import dev.proef.runner.run.Selection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.platform.engine.EngineExecutionListener;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.TestExecutionResult;
import org.opentest4j.AssertionFailedError;
import org.opentest4j.TestAbortedException;

/**
 * Runs what is left of a suite's tree as one run, so that setup and teardown happen once, and tells
 * JUnit as it goes.
 */
final class SuiteRun implements RunListener {
  private final TreeNode.Suite suite;
  private final EngineExecutionListener junit;
  private final Set<TreeNode.Case> open = new LinkedHashSet<>();
  private final Set<TreeNode.Case> started = new HashSet<>();
  private final Map<ScenarioKey, TreeNode.Case> tests = new HashMap<>();

  /** How many scenarios each feature that has begun still has open. */
  private final Map<TestDescriptor, Integer> features = new HashMap<>();

  private SuiteRun(TreeNode.Suite suite, EngineExecutionListener junit) {
    this.suite = suite;
    this.junit = junit;
    for (TestDescriptor feature : suite.getChildren()) {
      feature.getChildren().forEach(scenario -> open.add((TreeNode.Case) scenario));
    }
    open.forEach(test -> tests.put(test.scenario.key(), test));
  }

  static void execute(TreeNode.Suite suite, EngineExecutionListener junit) {
    junit.executionStarted(suite);
    for (TestDescriptor child : suite.getChildren()) {
      if (child instanceof TreeNode.Misconfigured test) {
        fail(test, explained(test.refusal), junit);
      }
    }
    suite.validation().ifPresent(validation -> new SuiteRun(suite, junit).run(validation));
    junit.executionFinished(suite, TestExecutionResult.successful());
  }

  private static void fail(TestDescriptor test, Throwable failure, EngineExecutionListener junit) {
    junit.executionStarted(test);
    junit.executionFinished(test, TestExecutionResult.failed(failure));
  }

  private void run(Validation validation) {
    try {
      Selection selection = Selection.of(open.stream().map(test -> test.scenario.id()).toList());
      RunSummary run = Launch.of(validation).select(selection).listener(this).run().summary();
      run.results().stream()
          .filter(result -> !result.inSuite() && result.failed())
          .collect(
              Collectors.groupingBy(
                  result -> result.scenario().phase(), TreeMap::new, Collectors.toList()))
          .forEach((phase, failed) -> add("proef::" + Labels.of(phase), failure(failed)));
      RunFailures.of(run.verdict()).forEach(it -> add(it.name(), failure(List.of(it))));
    } catch (ProefException refusal) {
      // Some refusals come only now, such as a missing secret, which discovery does not need.
      String message = validation.files().commands().completeHints(explained(refusal).getMessage());
      add(TreeNode.Misconfigured.NAME, traceless(ProefException.user(message)));
    }
    for (TreeNode.Case test : List.copyOf(open)) {
      skip(test, "the suite did not get this far");
    }
  }

  /**
   * Fails a test that is made for the purpose, which every launcher lists and counts. No rerun of
   * failed tests can select it, so none can turn it into a flake.
   */
  private void add(String name, Throwable failure) {
    TestDescriptor test = new TreeNode.OfTheRun(suite.getUniqueId(), name);
    suite.addChild(test);
    junit.dynamicTestRegistered(test);
    fail(test, failure, junit);
  }

  @Override
  public void scenarioStarted(RunEvent.ScenarioStarted event) {
    Optional.ofNullable(tests.get(event.scenario().key())).ifPresent(this::start);
  }

  @Override
  public void scenarioFinished(RunEvent.ScenarioFinished event) {
    ScenarioResult result = event.result();
    TreeNode.Case test = tests.get(result.scenario().key());
    if (test != null && result.skipped()) {
      skip(test, Objects.requireNonNullElse(result.reason(), "skipped"));
    } else if (test != null) {
      start(test);
      junit.executionFinished(test, outcome(result));
      close(test);
    }
  }

  private void start(TreeNode.Case test) {
    enterFeature(test);
    if (started.add(test)) {
      junit.executionStarted(test);
    }
  }

  private void skip(TreeNode.Case test, String reason) {
    enterFeature(test);
    if (started.contains(test)) {
      junit.executionFinished(
          test, TestExecutionResult.aborted(traceless(new TestAbortedException(reason))));
    } else {
      junit.executionSkipped(test, reason);
    }
    close(test);
  }

  private void enterFeature(TreeNode.Case test) {
    TestDescriptor feature = test.getParent().orElseThrow();
    if (features.putIfAbsent(feature, feature.getChildren().size()) == null) {
      junit.executionStarted(feature);
    }
  }

  private void close(TreeNode.Case test) {
    open.remove(test);
    TestDescriptor feature = test.getParent().orElseThrow();
    if (features.merge(feature, -1, Integer::sum) == 0) {
      junit.executionFinished(feature, TestExecutionResult.successful());
    }
  }

  private static TestExecutionResult outcome(ScenarioResult result) {
    if (result.status() != Status.FAILED) {
      return TestExecutionResult.successful();
    } else if (result.excused()) {
      return TestExecutionResult.aborted(
          traceless(
              new TestAbortedException("quarantined failure (non-gating): " + describe(result))));
    }
    return TestExecutionResult.failed(failure(List.of(result)));
  }

  /** Tells of them all, and points at the first. */
  private static Throwable failure(List<ScenarioResult> failed) {
    ScenarioResult result = failed.get(0);
    String message = failed.stream().map(SuiteRun::describe).collect(Collectors.joining("\n"));
    Optional<StepResult> step =
        result.steps().stream().filter(one -> one.status() == Status.FAILED).findFirst();
    Throwable failure =
        result.fault() == Fault.TEST
            ? assertion(message, step)
            : new ProefException(Objects.requireNonNull(result.fault()).exitCode(), message);
    Place place = step.map(one -> one.step().sentence()).orElse(result.scenario().place());
    failure.setStackTrace(
        new StackTraceElement[] {
          new StackTraceElement("proef", "step", place.file().path(), place.line())
        });
    return failure;
  }

  /** With both sides where there are any, which IDEs show side by side. */
  private static AssertionFailedError assertion(String message, Optional<StepResult> step) {
    return step.stream()
        .flatMap(one -> one.failures().stream())
        .flatMap(check -> Stream.ofNullable(check.failure()))
        .filter(failure -> failure.expected() != null && failure.actual() != null)
        .findFirst()
        .map(failure -> new AssertionFailedError(message, failure.expected(), failure.actual()))
        .orElseGet(() -> new AssertionFailedError(message));
  }

  private static String describe(ScenarioResult result) {
    return Style.strip(FailureText.of(result)).strip();
  }

  /** A refusal with every one of its errors, since no command line is at hand to show them. */
  private static ProefException explained(RuntimeException refusal) {
    String message =
        refusal instanceof DiagnosticsException found
            ? found.everyError()
            : String.valueOf(refusal.getMessage());
    return traceless(ProefException.user(message));
  }

  /** Where in proef a verdict was reached tells a reader nothing. */
  private static <T extends Throwable> T traceless(T failure) {
    failure.setStackTrace(new StackTraceElement[0]);
    return failure;
  }
}
