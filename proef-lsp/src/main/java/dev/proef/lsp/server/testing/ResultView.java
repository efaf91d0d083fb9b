package dev.proef.lsp.server.testing;

import dev.proef.core.event.Check;
import dev.proef.core.event.Place;
import dev.proef.core.event.ScenarioResult;
import dev.proef.core.event.Status;
import dev.proef.core.event.StepResult;
import dev.proef.core.text.CodePoints;
import dev.proef.lsp.ide.expectation.AnsweredStep;
import dev.proef.lsp.ide.results.AttemptCache.Kept;
import dev.proef.lsp.ide.results.LastRun;
import dev.proef.lsp.server.workspace.OpenProject;
import dev.proef.runner.store.AttemptJson;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The answer to {@code proef/result}: a scenario's last run with its exchanges.
 *
 * @param status also {@code running}; {@code failed} when one of the reasons is a failure
 * @param reasons what the run's verdict has against it, beyond its own result
 * @param focus the step whose response a reader wants to see first
 * @param expectable the entries whose response the feature can be made to expect
 * @param updatable those that failed a document which can be updated
 */
record ResultView(
    String name,
    @Nullable String environment,
    String status,
    @Nullable String message,
    List<String> reasons,
    double durationMs,
    List<StepView> steps,
    @Nullable Integer focus,
    int dropped,
    List<Integer> expectable,
    List<Integer> updatable,
    Map<String, String> files) {
  private static final int BODY_BYTES = 4 << 20;
  private static final int REASON_SHOWN = 4000;

  record StepView(RunPlaces.Step summary, List<JsonText> attempts) {}

  static ResultView of(OpenProject project, LastRun last) {
    Map<Integer, List<JsonText>> byStep = new HashMap<>();
    Map<String, String> files = new TreeMap<>();
    for (Kept kept : last.attempts().kept()) {
      byStep
          .computeIfAbsent(kept.step().index(), step -> new ArrayList<>())
          .add(new JsonText(AttemptJson.of(kept.attempt(), BODY_BYTES)));
      for (Check check : kept.attempt().checks()) {
        Place place = check.place();
        if (place != null) {
          files.computeIfAbsent(place.file().path(), path -> project.uri(place.file()));
        }
      }
    }
    RunPlaces places = new RunPlaces(project::uri, last.snapshot());
    List<StepView> steps = new ArrayList<>();
    for (StepResult step : last.steps()) {
      RunPlaces.Step summary = places.step(step);
      steps.add(
          new StepView(
              last.blame(step).map(summary::blamed).orElse(summary),
              byStep.getOrDefault(step.step().index(), List.of())));
    }
    List<AnsweredStep> answered = ExpectedResponse.steps(project, last);
    ScenarioResult result = last.result();
    Status own = result == null ? Status.SKIPPED : result.status();
    return new ResultView(
        last.ran().name(),
        last.environment(),
        last.isRunning() ? "running" : (last.isRed() ? Status.FAILED : own).id(),
        result != null ? message(result) : last.isRunning() ? null : "It did not run.",
        last.reasons().stream()
            .map(it -> CodePoints.shortened(it.describe(), REASON_SHOWN))
            .toList(),
        result == null ? 0 : AttemptJson.millis(result.cost()),
        steps,
        focus(last, steps),
        last.attempts().dropped(),
        ExpectedResponse.entries(answered, AnsweredStep::mayExpect),
        ExpectedResponse.entries(answered, it -> it.update().isPresent()),
        files);
  }

  private static @Nullable String message(ScenarioResult result) {
    if (!result.propertyReport().isEmpty()) {
      return String.join("\n", result.propertyReport());
    }
    boolean stepFailed = result.steps().stream().anyMatch(it -> it.status() == Status.FAILED);
    return result.reason() != null || stepFailed ? result.reason() : result.faultMessage();
  }

  /** The request that the first failure is about, or else the last one that is no cleanup. */
  private static @Nullable Integer focus(LastRun last, List<StepView> steps) {
    Integer request = null;
    Integer underTest = null;
    for (int i = 0; i < steps.size(); i++) {
      if (!steps.get(i).attempts.isEmpty()) {
        request = i;
        if (!last.isCleanup(last.steps().get(i).step())) {
          underTest = i;
        }
      }
      if (steps.get(i).summary.status().equals(Status.FAILED.id())) {
        return request;
      }
    }
    return underTest;
  }
}
