package dev.proef.runner.history;

import dev.proef.core.event.Labels;
import dev.proef.core.event.RunEvent;
import dev.proef.core.event.RunListener;
import dev.proef.core.event.RunSummary;
import dev.proef.core.event.ScenarioInfo;
import dev.proef.core.event.ScenarioResult;
import dev.proef.core.event.StepInfo;
import dev.proef.core.event.StepResult;
import dev.proef.core.json.JsonBuilder;
import dev.proef.core.json.JsonLineWriter;
import dev.proef.runner.project.OptionalFile;
import dev.proef.runner.project.ProefException;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Writes a run's record: {@code events.jsonl}, and beside it {@code details.jsonl} and {@code
 * timings.json}. Lines are only ever appended, so a killed run reads as incomplete.
 */
public final class RecordWriter implements RunListener {
  private static final String ENGINE = "hurl";

  private final Path run;
  private final Consumer<String> warn;
  private final FileChannel file;
  private final JsonLineWriter events;
  private final OptionalFile details;

  private final Map<ScenarioInfo, Stretch> stretches = new HashMap<>();

  private boolean broken;

  /**
   * Entries of a batch that run one after the other, with no skipped step between them. The format
   * puts all their attempts before the steps that they decide, so those are held back.
   */
  private record Stretch(int lastEntry, List<JsonBuilder> steps) {}

  /**
   * Creates the record in an existing directory, and claims it against rotation.
   *
   * @param warn hears of a side file that could not be written
   * @throws ProefException if the record itself cannot be; the listener's methods throw it too
   */
  public RecordWriter(Path run, Consumer<String> warn) {
    this.run = run;
    this.warn = warn;
    try {
      this.file =
          FileChannel.open(
              run.resolve(RunFiles.EVENTS),
              StandardOpenOption.CREATE,
              StandardOpenOption.WRITE,
              StandardOpenOption.TRUNCATE_EXISTING);
      Runs.claim(file);
      this.events = new JsonLineWriter(Channels.newOutputStream(file));
    } catch (IOException e) {
      throw failure(e);
    }
    this.details = new OptionalFile(run.resolve(RunFiles.DETAILS), warn);
  }

  @Override
  public void runStarted(RunEvent.RunStarted event) {
    Runs.date(run, Instant.now());
    RunRecord.Head head =
        new RunRecord.Head(event.runId(), event.env(), event.metadata(), event.rerunOf());
    write(RecordLines.runStarted(head, event.shuffled()));
    idle();
  }

  @Override
  public void scenarioStarted(RunEvent.ScenarioStarted event) {
    ScenarioInfo scenario = event.scenario();
    write(
        line("scenario_started", scenario)
            .put("file", scenario.file())
            .put("timestamp_ms", event.timestampMs())
            .put("worker", event.worker())
            .putPresent("phase", Labels.phase(scenario.phase()))
            .putPresent("exclusive", event.exclusive()));
  }

  @Override
  public void batchStarted(RunEvent.BatchStarted event) {
    release(event.scenario());
    write(
        line("batch_started", event.scenario()).put("engine", ENGINE).put("steps", event.steps()));
  }

  @Override
  public void entryRunning(RunEvent.EntryRunning event) {
    Stretch stretch = stretches.get(event.scenario());
    boolean continues = stretch != null && event.entry() <= stretch.lastEntry() + 1;
    if (!continues) {
      release(event.scenario());
    }
    stretches.put(
        event.scenario(),
        new Stretch(
            event.entry(), stretch != null && continues ? stretch.steps() : new ArrayList<>()));
    write(
        line("entry_running", event.scenario())
            .put("engine", ENGINE)
            .put("entry", event.entry())
            .put("retry", event.retry()));
  }

  @Override
  public void stepFinished(RunEvent.StepFinished event) {
    StepResult result = event.result();
    StepInfo step = result.step();
    JsonBuilder line =
        line("step_finished", event.scenario())
            .put("engine", ENGINE)
            .put(
                "step",
                JsonBuilder.object()
                    .put("file", step.sentence().file())
                    .put("line", step.sentence().line())
                    .put("text", step.text()))
            .put("status", result.status().id())
            .put("attempts", result.attempts())
            .put("duration_ms", result.duration().toMillis())
            .put("captures", result.captures())
            .putPresent("fragment", step.fragment())
            .putPresent("label", step.label())
            .putPresent("detail", result.detail())
            .putPresent("attempt_details", result.attemptDetails())
            .putPresent("reproduce_hint", result.curl());
    Stretch stretch = stretches.get(event.scenario());
    if (stretch == null) {
      write(line);
    } else {
      stretch.steps().add(line);
    }
  }

  @Override
  public void scenarioFinished(RunEvent.ScenarioFinished event) {
    ScenarioResult result = event.result();
    ScenarioInfo scenario = result.scenario();
    details.write(RunBrief.StepTotals.of(result).into(RecordedDetails.of(result)).compact() + "\n");
    release(scenario);
    write(
        line("scenario_finished", scenario)
            .put("file", scenario.file())
            .put("status", result.status().id())
            .put("timestamp_ms", event.timestampMs())
            .putPresent("phase", Labels.phase(scenario.phase()))
            .putPresent("reason", result.reason())
            .putPresent("tags", scenario.tags())
            .putPresent("key", ScenarioKeyJson.beside(scenario.id(), scenario.key())));
  }

  @Override
  public void runFinished(RunEvent.RunFinished event) {
    RunSummary summary = event.summary();
    details.close();
    if (summary.suiteRan()) {
      try {
        Timings.write(run, summary.results());
      } catch (IOException e) {
        warn.accept(ProefException.cannot("write", run.resolve(RunFiles.TIMINGS), e).getMessage());
      }
    }
    try (file) {
      write(RecordLines.runFinished(summary.totals(), summary.verdict()));
      flush();
    } catch (IOException e) {
      throw failure(e);
    }
  }

  @Override
  public void idle() {
    details.flush();
    flush();
  }

  private void flush() {
    if (!broken) {
      try {
        events.flush();
      } catch (IOException e) {
        throw failure(e);
      }
    }
  }

  private static JsonBuilder line(String event, ScenarioInfo scenario) {
    return RecordLines.event(event).put("scenario", scenario.name());
  }

  private void release(ScenarioInfo scenario) {
    Stretch stretch = stretches.remove(scenario);
    if (stretch != null) {
      stretch.steps().forEach(this::write);
    }
  }

  /** After one lost line nothing more is written, so a record with a hole never looks complete. */
  private void write(JsonBuilder line) {
    if (!broken) {
      try {
        events.write(line);
      } catch (IOException e) {
        throw failure(e);
      }
    }
  }

  private ProefException failure(IOException cause) {
    broken = true;
    return ProefException.cannot("write", run.resolve(RunFiles.EVENTS), cause);
  }
}
