package dev.proef.runner.history;

import dev.proef.core.event.Status;
import dev.proef.core.event.StepInfo;
import dev.proef.core.event.StepResult;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What became of one step.
 *
 * @param detail why it failed or was skipped, on one line
 * @param attemptDetails the earlier failures of a step that passed in the end
 * @param reproduce a curl command for its last request
 */
public record RecordedStep(
    String file,
    int line,
    String text,
    Status status,
    int attempts,
    Duration duration,
    @Nullable String fragment,
    @Nullable String label,
    @Nullable String detail,
    List<String> attemptDetails,
    @Nullable String reproduce,
    Evidence evidence) {
  public RecordedStep {
    attemptDetails = List.copyOf(attemptDetails);
  }

  public static RecordedStep of(StepResult result) {
    StepInfo step = result.step();
    return new RecordedStep(
        step.sentence().file().path(),
        step.sentence().line(),
        step.text(),
        result.status(),
        result.attempts(),
        result.duration(),
        step.fragment(),
        step.label(),
        result.detail(),
        result.attemptDetails(),
        result.curl(),
        new Evidence(
            result.failures().stream().map(Evidence.Finding::of).toList(), result.response()));
  }

  /** {@code file:line} of its sentence. */
  public String place() {
    return file + ":" + line;
  }

  /** The sentence, with the label that tells one macro's steps apart. */
  public String title() {
    return label == null ? text : text + " › " + label;
  }

  RecordedStep with(Evidence found) {
    return new RecordedStep(
        file,
        line,
        text,
        status,
        attempts,
        duration,
        fragment,
        label,
        detail,
        attemptDetails,
        reproduce,
        found);
  }
}
