package dev.proef.core.event;

import java.time.Duration;
import java.util.List;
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
    @Nullable String response) {
  public StepResult {
    captures = List.copyOf(captures);
    attemptDetails = List.copyOf(attemptDetails);
    failures = List.copyOf(failures);
  }

  public static StepResult skipped(StepInfo step, @Nullable String detail) {
    return new StepResult(
        step,
        Status.SKIPPED,
        0,
        Duration.ZERO,
        List.of(),
        detail,
        List.of(),
        null,
        List.of(),
        null);
  }
}
