package dev.proef.core.event;

import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * How a step ended. It holds no exchange, so a listener may keep every one.
 *
 * @param attempts the most that any of its entries took; 0 when skipped
 * @param duration transfer time over all attempts
 * @param captures sorted names of what it captured
 * @param detail on one line and bounded: why it failed, warned or was skipped
 * @param attemptDetails the earlier failures of a step that passed in the end
 * @param curl repeats the request of a failed or warned step
 * @param failures the failed checks of the last attempt
 * @param response the status line and the start of the body that a failed or warned step got
 * @param findings the first few ways in which its replies broke the API's contract
 */
public record StepResult(
    StepInfo step,
    Status status,
    int attempts,
    Duration duration,
    List<String> captures,
    @Nullable String detail,
    List<String> attemptDetails,
    @Nullable String curl,
    List<Check> failures,
    @Nullable String response,
    List<Finding> findings) {
  public StepResult {
    captures = List.copyOf(captures);
    attemptDetails = List.copyOf(attemptDetails);
    failures = List.copyOf(failures);
    findings = List.copyOf(findings);
  }

  /** Whether it would have passed but for its findings. */
  public boolean warnsOnlyOfFindings() {
    return !findings.isEmpty() && words(findings).equals(detail);
  }

  /** Whether it would have passed but for findings against a strict contract. */
  public boolean failsOnlyOfFindings() {
    return status == Status.FAILED
        && !findings.isEmpty()
        && (strictWords() + ", in " + step.sentence()).equals(detail);
  }

  /** What a strict contract holds against it. */
  public String strictWords() {
    return findings.stream()
        .map(it -> "the contract is strict: " + it.describe())
        .collect(Collectors.joining("; "));
  }

  private static String words(List<Finding> findings) {
    return findings.stream().map(Finding::describe).collect(Collectors.joining("; "));
  }

  /** With findings, which make a step that passed warn. Any other keeps its status and detail. */
  public StepResult withFindings(List<Finding> found) {
    boolean warns = status == Status.PASSED && !found.isEmpty();

    return warns
        ? with(Status.WARNED, duration, words(found), failures, response, found)
        : withEvidence(failures, response, found);
  }

  /** This step, failed for a reason other than its checks, such as being too slow. */
  public StepResult failedFor(String why) {
    return with(Status.FAILED, duration, why, List.of(), response, findings);
  }

  /** With another time, as of other runs of the same step. */
  public StepResult taking(Duration time) {
    return with(status, time, detail, failures, response, findings);
  }

  /** With what a record keeps apart from its events. */
  public StepResult withEvidence(List<Check> failed, @Nullable String reply, List<Finding> found) {
    return with(status, duration, detail, failed, reply, found);
  }

  private StepResult with(
      Status end,
      Duration time,
      @Nullable String why,
      List<Check> failed,
      @Nullable String reply,
      List<Finding> found) {
    return new StepResult(
        step, end, attempts, time, captures, why, attemptDetails, curl, failed, reply, found);
  }

  public static StepResult skipped(StepInfo step, @Nullable String detail) {
    return untimed(step, Status.SKIPPED, 0, detail);
  }

  /** Of a step that sent nothing of its own. */
  public static StepResult untimed(
      StepInfo step, Status status, int attempts, @Nullable String detail) {
    return new StepResult(
        step,
        status,
        attempts,
        Duration.ZERO,
        List.of(),
        detail,
        List.of(),
        null,
        List.of(),
        null,
        List.of());
  }
}
