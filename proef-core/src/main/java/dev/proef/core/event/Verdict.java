package dev.proef.core.event;

import dev.proef.core.analysis.Phase;
import dev.proef.core.feature.ScenarioId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Whether a run passed, and else every reason why not. The exit code, each report and the editor
 * show this one, and none works out its own.
 */
public record Verdict(List<Reason> reasons) {
  /** What kept a run from passing, in the order in which reasons are listed. */
  public enum Kind {
    SETUP,
    /** Scenarios of the suite failed, for whatever cause, and no quarantine excuses them. */
    SCENARIOS,
    TEARDOWN,
    /** A ceiling on the run as a whole. A step over {@code max-ms} fails its scenario. */
    SLA,
    /** A strict contract judged nothing, or has findings that failed no scenario. */
    CONTRACT,
    /** A server gave an answer too many on a connection that scenarios shared. */
    CONNECTION,
    /** No scenario was selected. */
    SELECTION,
    /** The run was turned down before it began, as for a mistake in the suite. */
    REFUSED,
    CANCELLED,
    INCOMPLETE,
    /** The record or a report could not be written. */
    REPORT;

    /** The spelling in records and JSON. */
    public String id() {
      return name().toLowerCase(Locale.ROOT);
    }

    /** Whether reasons of this kind are failed scenarios, which a list of tests shows anyway. */
    public boolean isOfScenarios() {
      return this == SETUP || this == SCENARIOS || this == TEARDOWN;
    }
  }

  /**
   * One reason.
   *
   * @param message a clause for people, which holds no secret
   */
  public record Reason(Kind kind, ExitCode exitCode, String message, List<Culprit> culprits) {
    public static final Reason CANCELLED =
        new Reason(Kind.CANCELLED, ExitCode.TEST_FAILURE, "the run was cancelled");
    public static final Reason INCOMPLETE =
        new Reason(
            Kind.INCOMPLETE,
            ExitCode.SYSTEM_ERROR,
            "the run is incomplete: it was killed, is still going, or lacks a shard");

    public Reason {
      culprits = List.copyOf(culprits);
    }

    public Reason(Kind kind, ExitCode exitCode, String message) {
      this(kind, exitCode, message, List.of());
    }

    /** The message, and a line for each culprit. */
    public String describe() {
      return message
          + culprits.stream().map(it -> "\n  " + it.describe()).collect(Collectors.joining());
    }
  }

  /**
   * A scenario that is to blame.
   *
   * @param place the step's sentence, else the scenario's heading
   * @param step that sentence; absent when no step is to blame
   * @param note a few words on what is wrong with it, where its result does not tell
   */
  public record Culprit(
      ScenarioId scenario, Place place, @Nullable String step, @Nullable String note) {
    public static Culprit of(ScenarioResult result, StepResult step, @Nullable String note) {
      return new Culprit(result.id(), step.step().sentence(), step.step().title(), note);
    }

    private static Culprit ofFailure(ScenarioResult result) {
      List<StepResult> failed = result.steps(Status.FAILED);
      return failed.isEmpty()
          ? new Culprit(result.id(), result.scenario().place(), null, null)
          : of(result, failed.get(0), null);
    }

    public String describe() {
      return place
          + " — "
          + (step == null ? scenario.name() : step)
          + (note == null ? "" : " (" + note + ")");
    }
  }

  public static final Verdict PASSED = new Verdict(List.of());

  public Verdict {
    reasons = reasons.stream().distinct().sorted(Comparator.comparing(Reason::kind)).toList();
  }

  /**
   * The verdict on results, wherever they come from: one run, its shards, or a chain of reruns.
   *
   * @param results setup and teardown included
   * @param ofTheRun the reasons that no result tells; see {@link #ofTheRun}
   */
  public static Verdict of(List<ScenarioResult> results, List<Reason> ofTheRun) {
    List<Reason> reasons = new ArrayList<>(ofTheRun);
    for (Phase phase : Phase.values()) {
      List<ScenarioResult> failed =
          results.stream()
              .filter(it -> it.scenario().phase() == phase && it.failed() && !it.excused())
              .toList();
      if (!failed.isEmpty()) {
        reasons.add(failure(phase, failed));
      }
    }
    return new Verdict(reasons);
  }

  private static Reason failure(Phase phase, List<ScenarioResult> failed) {
    ExitCode worst =
        failed.stream()
            .map(it -> Objects.requireNonNullElse(it.fault(), Fault.TEST).exitCode())
            .reduce(ExitCode.OK, ExitCode::max);
    List<Culprit> culprits = failed.stream().map(Culprit::ofFailure).toList();
    return switch (phase) {
      case SETUP ->
          new Reason(
              Kind.SETUP,
              worst.max(ExitCode.USER_ERROR),
              "setup failed, so the suite did not run",
              culprits);
      case MAIN ->
          new Reason(
              Kind.SCENARIOS, worst, Labels.count(failed.size(), "scenario") + " failed", culprits);
      case TEARDOWN ->
          new Reason(
              Kind.TEARDOWN,
              ExitCode.SYSTEM_ERROR,
              "teardown failed, so test data may be left behind",
              culprits);
    };
  }

  public boolean passed() {
    return reasons.isEmpty();
  }

  /** The highest of its reasons'. */
  public ExitCode exitCode() {
    return reasons.stream().map(Reason::exitCode).reduce(ExitCode.OK, ExitCode::max);
  }

  public boolean has(Kind kind) {
    return reasons.stream().anyMatch(reason -> reason.kind() == kind);
  }

  /** The reasons that no failed scenario carries. A list of tests adds a failure for each. */
  public List<Reason> ofTheRun() {
    return reasons.stream().filter(reason -> !reason.kind().isOfScenarios()).toList();
  }

  public Verdict with(List<Reason> more) {
    return new Verdict(Stream.concat(reasons.stream(), more.stream()).toList());
  }

  public Verdict without(Kind kind) {
    return new Verdict(reasons.stream().filter(it -> it.kind() != kind).toList());
  }

  /** {@code passed}, or {@code failed:} and each reason's message. */
  public String summary() {
    return passed()
        ? "passed"
        : reasons.stream().map(Reason::message).collect(Collectors.joining("; ", "failed: ", ""));
  }
}
