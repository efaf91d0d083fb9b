package dev.proef.runner.history;

import static dev.proef.core.json.JsonFields.integer;
import static dev.proef.core.json.JsonFields.number;
import static dev.proef.core.json.JsonFields.strings;
import static dev.proef.core.json.JsonFields.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.proef.core.analysis.Phase;
import dev.proef.core.emit.Slugs;
import dev.proef.core.event.ExitCode;
import dev.proef.core.event.Labels;
import dev.proef.core.event.Place;
import dev.proef.core.event.ScenarioInfo;
import dev.proef.core.event.ScenarioResult;
import dev.proef.core.event.Status;
import dev.proef.core.event.StepInfo;
import dev.proef.core.event.StepResult;
import dev.proef.core.event.Totals;
import dev.proef.core.event.Verdict;
import dev.proef.core.feature.ScenarioId;
import dev.proef.core.tags.ReservedTags;
import dev.proef.core.text.FileId;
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
import org.jspecify.annotations.Nullable;

/** Folds the lines of a record into results, passing over whatever it does not understand. */
final class RecordReader {
  /** Nearly half of the lines only say that something began. */
  private static final JsonLines WITH_STEPS = new JsonLines("entry_running", "batch_started");

  private static final JsonLines WITHOUT_STEPS =
      new JsonLines("step_finished", "entry_running", "batch_started", "scenario_started");

  private final List<ScenarioResult> finished = new ArrayList<>();
  private final List<RunBrief.StepTotals> stepTotals = new ArrayList<>();
  private final List<RunRecord.Slot> timeline = new ArrayList<>();

  /** A merged run holds its setup once per shard, so equal scenarios pair up in their order. */
  private final Map<List<String>, Deque<JsonNode>> details = new HashMap<>();

  private final Map<ScenarioId, JsonNode> started = new LinkedHashMap<>();
  private final Map<ScenarioId, List<StepResult>> steps = new HashMap<>();
  private final Map<String, FileId> lastFileOfName = new HashMap<>();
  private final List<JsonNode> endings = new ArrayList<>();
  private @Nullable JsonNode head;

  private RecordReader() {}

  static RunRecord read(Path path) {
    RecordReader reader = new RecordReader();
    reader.readDetails(path);
    return reader.readEvents(path, WITH_STEPS);
  }

  /** Reads the steps only where the details do not sum them up. */
  static RunBrief brief(Path run) {
    Path path = run.toAbsolutePath().normalize();
    RecordReader reader = new RecordReader();
    reader.readDetails(path);
    if (reader.details.values().stream()
        .anyMatch(lines -> RunBrief.StepTotals.in(lines.element()).isPresent())) {
      RunRecord record = reader.readEvents(path, WITHOUT_STEPS);
      if (reader.stepTotals.size() == record.scenarios().size()) {
        return new RunBrief(record, reader.stepTotals);
      }
    }
    RunRecord whole = read(path);
    return new RunBrief(whole, whole.scenarios().stream().map(RunBrief.StepTotals::of).toList());
  }

  private static Path eventsOf(Path path) {
    return Files.isDirectory(path) ? path.resolve(RunFiles.EVENTS) : path;
  }

  private void readDetails(Path path) {
    Path events = eventsOf(path);
    Path file = events.resolveSibling(RunFiles.DETAILS);
    if (events.endsWith(RunFiles.EVENTS) && Files.isRegularFile(file)) {
      new JsonLines().read(file, this::addDetails);
    }
  }

  private RunRecord readEvents(Path path, JsonLines lines) {
    Path file = eventsOf(path);
    lines.read(file, this::accept);
    String name = String.valueOf(path.getFileName());
    return result(name.equals(RunFiles.REFUSED) ? "(refused)" : name, file);
  }

  private void accept(JsonNode event) {
    switch (text(event, "event")) {
      case "run_started" -> head = head == null ? event : head;
      case "scenario_started" ->
          started.put(identify(event, event.path("file").textValue()), event);
      case "step_finished" -> status(event).ifPresent(status -> addStep(event, status));
      case "scenario_finished" -> status(event).ifPresent(status -> finish(event, status));
      case "run_finished" -> endings.add(event);
      default -> {}
    }
  }

  /** Old records name no file when a scenario finishes: it is the one last seen with that name. */
  private ScenarioId identify(JsonNode event, @Nullable String file) {
    String name = text(event, "scenario");
    if (file != null) {
      lastFileOfName.put(name, new FileId(file));
    }
    return new ScenarioId(lastFileOfName.getOrDefault(name, new FileId("")), name);
  }

  private void addStep(JsonNode event, Status status) {
    JsonNode anchor = event.path("step");
    ScenarioId id = identify(event, anchor.path("file").textValue());
    List<StepResult> own = steps.computeIfAbsent(id, unused -> new ArrayList<>());
    own.add(
        new StepResult(
            new StepInfo(
                own.size(),
                Place.onLine(id.file(), number(anchor, "line")),
                text(anchor, "text"),
                event.path("label").textValue(),
                event.path("fragment").textValue(),
                List.of()),
            status,
            number(event, "attempts"),
            Duration.ofMillis(integer(event, "duration_ms", 0)),
            strings(event, "captures"),
            event.path("detail").textValue(),
            strings(event, "attempt_details"),
            event.path("reproduce_hint").textValue(),
            List.of(),
            null,
            List.of()));
  }

  private void finish(JsonNode event, Status status) {
    ScenarioId id = identify(event, event.path("file").textValue());
    Deque<JsonNode> lines = details.get(List.of(id.file().path(), id.name(), status.id()));
    JsonNode more = lines == null || lines.isEmpty() ? MissingNode.getInstance() : lines.remove();
    ScenarioResult result =
        new ScenarioResult(
            info(id, event, more),
            status,
            RecordedDetails.explain(Objects.requireNonNullElse(steps.remove(id), List.of()), more),
            event.path("reason").textValue(),
            status == Status.FAILED ? RecordedDetails.fault(more) : null,
            more.path("message").textValue(),
            more.path("replay").textValue(),
            strings(more, "notes"),
            RecordedDetails.property(more));
    finished.add(result);
    RunBrief.StepTotals.in(more).ifPresent(stepTotals::add);
    JsonNode start = Objects.requireNonNullElseGet(started.remove(id), MissingNode::getInstance);
    long from = integer(start, "timestamp_ms", -1);
    long to = integer(event, "timestamp_ms", -1);
    if (from >= 0 && to >= from) {
      timeline.add(new RunRecord.Slot(result, number(start, "worker"), from, to));
    }
  }

  private static ScenarioInfo info(ScenarioId id, JsonNode event, JsonNode details) {
    Phase phase = Labels.parse(Phase.class, event.path("phase").textValue()).orElse(Phase.MAIN);
    List<String> tags = strings(event, "tags");
    String slug = details.path("artifact").textValue();
    return new ScenarioInfo(
        id,
        ScenarioKeyJson.of(id, event.path("key").textValue()),
        phase,
        Place.onLine(id.file(), number(details, "line")),
        tags,
        slug == null ? Slugs.of(id) : slug,
        phase == Phase.MAIN && ReservedTags.isQuarantined(tags));
  }

  private void addDetails(JsonNode line) {
    details
        .computeIfAbsent(
            List.of(text(line, "file"), text(line, "scenario"), text(line, "status")),
            unused -> new ArrayDeque<>())
        .add(line);
  }

  /** The stored verdict; for a record without one, what its results and its sidecars tell. */
  private Verdict verdict(Path run) {
    if (endings.size() == 1 && endings.get(0).hasNonNull("verdict")) {
      return VerdictJson.read(endings.get(0).path("verdict"));
    }
    List<Verdict.Reason> reasons = new ArrayList<>();
    if (endings.isEmpty()) {
      reasons.add(Verdict.Reason.INCOMPLETE);
    } else if (endings.stream().anyMatch(end -> end.path("cancelled").booleanValue())) {
      reasons.add(Verdict.Reason.CANCELLED);
    } else if (finished.stream()
            .noneMatch(it -> it.inSuite() || (it.failed() && it.scenario().phase() == Phase.SETUP))
        && RunInputFiles.shard(run).map(RunInputFiles.Shard::selected).orElse(0) == 0) {
      reasons.add(
          new Verdict.Reason(
              Verdict.Kind.SELECTION, ExitCode.USER_ERROR, "no scenario was selected"));
    }
    long findings = RunInputFiles.strictFindings(run);
    if (findings > 0) {
      reasons.add(StrictContract.findings(findings, List.of()));
    }
    return Verdict.of(finished, reasons);
  }

  private RunRecord result(String name, Path file) {
    JsonNode first = head == null ? MissingNode.getInstance() : head;
    Map<String, String> metadata = new LinkedHashMap<>();
    first.path("metadata").properties().stream()
        .filter(it -> it.getValue().isTextual())
        .forEach(it -> metadata.put(it.getKey(), it.getValue().textValue()));
    Totals totals = Totals.of(finished);
    if (endings.size() == 1) {
      JsonNode end = endings.get(0);
      totals =
          new Totals(
              (int) integer(end, "passed", totals.passed()),
              totals.warned(),
              (int) integer(end, "failed", totals.failed()),
              (int) integer(end, "skipped", totals.skipped()));
    }
    return new RunRecord(
        name,
        file,
        new RunRecord.Head(
            first.path("run_id").asText(name),
            first.path("env").textValue(),
            metadata,
            first.path("rerun_of").textValue()),
        finished,
        List.copyOf(started.keySet()),
        totals,
        endings.size(),
        verdict(Objects.requireNonNull(file.getParent())),
        timeline);
  }

  private static Optional<Status> status(JsonNode event) {
    return Labels.parse(Status.class, event.path("status").textValue());
  }
}
