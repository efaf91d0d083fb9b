package dev.proef.runner.history;

import dev.proef.core.analysis.Phase;
import dev.proef.core.event.Status;
import dev.proef.core.feature.ScenarioId;
import dev.proef.core.text.FileId;
import dev.proef.runner.project.ProefException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Folds the lines of a record into results, passing over whatever it does not understand. */
final class RecordReader {
  static final long MAX_BYTES = 256L << 20;

  private final List<RecordedScenario> finished = new ArrayList<>();
  private final Map<ScenarioId, Json> started = new LinkedHashMap<>();
  private final Map<ScenarioId, List<RecordedStep>> steps = new HashMap<>();
  private final Map<String, FileId> lastFileOfName = new HashMap<>();
  private final List<Json> endings = new ArrayList<>();
  private @Nullable Json head;

  private RecordReader() {}

  static RunRecord read(Path path) {
    Path file = Files.isDirectory(path) ? path.resolve(RunFiles.EVENTS) : path;
    RecordReader reader = new RecordReader();
    eachLine(file, reader::accept);
    Path details = file.resolveSibling(RunFiles.DETAILS);
    if (file.endsWith(RunFiles.EVENTS) && Files.isRegularFile(details)) {
      reader.addDetails(details);
    }
    return reader.result(String.valueOf(path.getFileName()), file);
  }

  /** A kill can cut the last line in the middle of a character, so decoding never fails. */
  static void eachLine(Path file, Consumer<Json> action) {
    try {
      if (Files.size(file) > MAX_BYTES) {
        throw ProefException.user(file + " is larger than 256 MiB, the limit of a run record");
      }
      try (BufferedReader lines =
          new BufferedReader(
              new InputStreamReader(Files.newInputStream(file), StandardCharsets.UTF_8))) {
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
          Json.parse(line).ifPresent(action);
        }
      }
    } catch (IOException e) {
      throw Runs.unreadable(file, e);
    }
  }

  private void accept(Json event) {
    switch (event.text("event", "")) {
      case "run_started" -> head = head == null ? event : head;
      case "scenario_started" -> started.put(identify(event, event.text("file")), event);
      case "step_finished" -> status(event).ifPresent(status -> addStep(event, status));
      case "scenario_finished" -> status(event).ifPresent(status -> finish(event, status));
      case "run_finished" -> endings.add(event);
      default -> {}
    }
  }

  /** Old records name no file when a scenario finishes: it is the one last seen with that name. */
  private ScenarioId identify(Json event, @Nullable String file) {
    String name = event.text("scenario", "");
    if (file != null) {
      lastFileOfName.put(name, new FileId(file));
    }
    return new ScenarioId(lastFileOfName.getOrDefault(name, new FileId("")), name);
  }

  private void addStep(Json event, Status status) {
    Json anchor = event.child("step");
    ScenarioId id = identify(event, anchor.text("file"));
    steps
        .computeIfAbsent(id, unused -> new ArrayList<>())
        .add(
            new RecordedStep(
                id.file().path(),
                (int) anchor.number("line", 0),
                anchor.text("text", ""),
                status,
                (int) event.number("attempts", 0),
                Duration.ofMillis(event.number("duration_ms", 0)),
                event.text("fragment"),
                event.text("label"),
                event.text("detail"),
                event.items("attempt_details", String.class),
                event.text("reproduce_hint"),
                Evidence.NONE));
  }

  private void finish(Json event, Status status) {
    ScenarioId id = identify(event, event.text("file"));
    Json start = started.remove(id);
    finished.add(
        new RecordedScenario(
            id,
            Words.parse(Phase.class, event.text("phase")).orElse(Phase.MAIN),
            status,
            event.items("tags", String.class),
            event.text("reason"),
            Objects.requireNonNullElse(steps.remove(id), List.of()),
            start == null ? null : slot(start, event),
            RecordedScenario.Details.NONE));
  }

  private static RecordedScenario.@Nullable Slot slot(Json start, Json end) {
    long from = start.number("timestamp_ms", -1);
    long to = end.number("timestamp_ms", -1);
    return from < 0 || to < from
        ? null
        : new RecordedScenario.Slot((int) start.number("worker", 0), from, to);
  }

  /** A merged run holds its setup once per shard, so equal scenarios pair up in their order. */
  private void addDetails(Path file) {
    Map<List<String>, Deque<Json>> lines = new HashMap<>();
    eachLine(
        file,
        line ->
            lines
                .computeIfAbsent(
                    List.of(
                        line.text("file", ""), line.text("scenario", ""), line.text("status", "")),
                    unused -> new ArrayDeque<>())
                .add(line));
    finished.replaceAll(
        scenario -> {
          Deque<Json> own =
              lines.get(List.of(scenario.file(), scenario.name(), Words.of(scenario.status())));
          return own == null || own.isEmpty() ? scenario : scenario.withDetails(own.remove());
        });
  }

  private RunRecord result(String name, Path file) {
    Json first = head == null ? Json.object() : head;
    Totals totals = Totals.of(finished);
    if (endings.size() == 1) {
      Json end = endings.get(0);
      totals =
          new Totals(
              (int) end.number("passed", totals.passed()),
              totals.warned(),
              (int) end.number("failed", totals.failed()),
              (int) end.number("skipped", totals.skipped()));
    }
    return new RunRecord(
        name,
        file,
        new RunRecord.Head(
            first.text("run_id", name),
            first.text("env"),
            first.child("metadata").strings(),
            first.text("rerun_of")),
        finished,
        List.copyOf(started.keySet()),
        totals,
        endings.size(),
        endings.stream().anyMatch(end -> end.flag("cancelled")));
  }

  private static Optional<Status> status(Json event) {
    return Words.parse(Status.class, event.text("status"));
  }
}
