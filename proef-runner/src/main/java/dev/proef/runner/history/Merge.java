package dev.proef.runner.history;

import static dev.proef.core.json.JsonFields.integer;
import static dev.proef.core.json.JsonFields.text;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.proef.core.event.ScenarioResult;
import dev.proef.core.event.Totals;
import dev.proef.core.event.Verdict;
import dev.proef.core.feature.ScenarioId;
import dev.proef.core.feature.ScenarioKey;
import dev.proef.core.json.JsonBuilder;
import dev.proef.core.text.FileId;
import dev.proef.runner.project.AtomicFile;
import dev.proef.runner.project.FileTrees;
import dev.proef.runner.project.ProefException;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes the shards of a run as one run, which reads like any other. */
public final class Merge {
  /** Adds to the merged run what this package knows nothing of. */
  public interface Conclusion {
    /**
     * @param results those of the whole run, with what it carries over as a rerun
     * @return the reasons against the run that no result tells
     */
    List<Verdict.Reason> reach(Path target, List<ScenarioResult> results) throws IOException;
  }

  private final Shards parts;
  private final List<RunRecord> shards;
  private final Runs runs;
  private final Conclusion conclusion;

  private Merge(Shards parts, Runs runs, Conclusion conclusion) {
    this.parts = parts;
    this.shards = parts.records();
    this.runs = runs;
    this.conclusion = conclusion;
  }

  /**
   * Adds the merged run to {@code runs}. With gaps it is an incomplete run, so that a rerun takes
   * up what is missing.
   *
   * @throws ProefException if the id is taken
   */
  public static RunRecord into(Runs runs, String id, Shards shards, Conclusion conclusion) {
    Runs.requireId(id);
    Path target = runs.directory().resolve(id);
    if (Files.exists(target)) {
      throw ProefException.user(target + " exists already: give the merged run another id");
    }
    try {
      AtomicFile.directoryOf(target.resolve(RunFiles.EVENTS));
      runs.forgetRefusal();
      try {
        new Merge(shards, runs, conclusion).write(target, id);
      } finally {
        if (!Runs.isRun(target)) {
          FileTrees.delete(target);
        }
      }
    } catch (IOException e) {
      throw ProefException.cannot("write", target, e);
    }
    return RunRecord.read(target);
  }

  private void write(Path target, String id) throws IOException {
    for (RunRecord shard : parts.everyRun()) {
      Path artifacts = shard.directory().resolve(RunFiles.ARTIFACTS);
      if (Files.isDirectory(artifacts)) {
        FileTrees.copy(artifacts, target.resolve(RunFiles.ARTIFACTS));
      }
      append(shard, target, RunFiles.LOG);
    }
    writeDetails(target.resolve(RunFiles.DETAILS));
    List<Agenda> agendas = shards.stream().flatMap(shard -> Agenda.of(shard).stream()).toList();
    if (agendas.size() == shards.size()) {
      Agenda.ofWhole(agendas).write(target);
    }
    Verdict verdict = Verdict.of(scenarios(), conclusion.reach(target, withBase()));
    String fingerprint = RunInputFiles.fingerprint(shards.get(0).directory());
    if (!fingerprint.isEmpty()) {
      RunInputFiles.writeInputs(target, fingerprint);
    }
    Timings.write(target, scenarios());
    RunInputFiles.writeMerged(target, namesBeside(target));
    // The record makes the directory a run, so it appears last and all at once.
    Path draft = target.resolve(RunFiles.EVENTS + ".tmp");
    writeEvents(draft, id, verdict);
    Files.move(draft, target.resolve(RunFiles.EVENTS), StandardCopyOption.ATOMIC_MOVE);
  }

  private void writeDetails(Path file) throws IOException {
    try (Writer out = writer(file)) {
      for (RerunChain part : parts.parts()) {
        for (ObjectNode line : lines(part, RunFiles.DETAILS)) {
          out.write(new JsonBuilder(line).compact() + "\n");
        }
      }
    }
  }

  private static Writer writer(Path file) throws IOException {
    return new BufferedWriter(
        new OutputStreamWriter(Files.newOutputStream(file), StandardCharsets.UTF_8));
  }

  /**
   * A shard's lines of a file: those of results inherited from older runs, then the newest run's.
   */
  private static List<ObjectNode> lines(RerunChain part, String name) {
    List<ObjectNode> lines = new ArrayList<>();
    List<RerunChain.Link> inherited = inherited(part);
    for (int i = part.runs().size() - 1; i >= 0; i--) {
      RunRecord run = part.runs().get(i);
      boolean newest = i == 0;
      Set<ScenarioId> kept =
          inherited.stream()
              .filter(it -> it.from().name().equals(run.name()))
              .map(it -> it.result().id())
              .collect(Collectors.toSet());
      Path file = run.directory().resolve(name);
      if (Files.isRegularFile(file)) {
        new JsonLines()
            .read(
                file,
                line -> {
                  FileId feature =
                      new FileId(line.path("file").asText(text(line.path("step"), "file")));
                  if (newest || kept.contains(new ScenarioId(feature, text(line, "scenario")))) {
                    lines.add(line);
                  }
                });
      }
    }
    return lines;
  }

  private static List<RerunChain.Link> inherited(RerunChain part) {
    return part.links().stream()
        .filter(
            it ->
                !it.from().name().equals(part.run().name())
                    && !it.result().carriedFrom(it.from().name()))
        .toList();
  }

  private void writeEvents(Path file, String id, Verdict verdict) throws IOException {
    try (Writer out = writer(file)) {
      out.write(head(id).compact() + "\n");
      long firstWorker = 0;
      for (RerunChain part : parts.parts()) {
        List<ObjectNode> events = lines(part, RunFiles.EVENTS);
        long workers = 0;
        for (ObjectNode event : events) {
          if (event.hasNonNull("worker")) {
            workers = Math.max(workers, integer(event, "worker", 0) + 1);
            event.put("worker", firstWorker + integer(event, "worker", 0));
          }
          if (!Set.of("run_started", "run_finished").contains(text(event, "event"))) {
            out.write(new JsonBuilder(event).compact() + "\n");
          }
        }
        firstWorker += workers;
      }
      if (parts.gaps().isEmpty()) {
        out.write(RecordLines.runFinished(Totals.of(scenarios()), verdict).compact() + "\n");
      }
    }
  }

  /** Metadata is kept where all shards agree on it. */
  private JsonBuilder head(String id) {
    RunRecord.Head first = shards.get(0).head();
    Map<String, String> metadata = new LinkedHashMap<>(first.metadata());
    shards.forEach(shard -> metadata.entrySet().retainAll(shard.head().metadata().entrySet()));
    return RecordLines.runStarted(new RunRecord.Head(id, first.env(), metadata, base()), false);
  }

  /** The run that the shards divided among them to rerun; of several, the first. */
  private @Nullable String base() {
    return parts.parts().stream()
        .flatMap(part -> part.lostBase().stream())
        .findFirst()
        .orElse(null);
  }

  private List<ScenarioResult> scenarios() {
    List<ScenarioResult> scenarios = new ArrayList<>();
    for (RerunChain part : parts.parts()) {
      inherited(part).forEach(link -> scenarios.add(link.result()));
      scenarios.addAll(part.run().scenarios());
    }
    return scenarios;
  }

  private List<ScenarioResult> withBase() {
    List<ScenarioResult> all = scenarios();
    Set<ScenarioKey> own = all.stream().map(ScenarioResult::key).collect(Collectors.toSet());
    Optional.ofNullable(base()).flatMap(runs::find).flatMap(Runs::readable).stream()
        .flatMap(base -> new RerunChain(runs.chain(base)).results().stream())
        .filter(it -> !it.failed() && !own.contains(it.key()))
        .forEach(all::add);
    return all;
  }

  private List<String> namesBeside(Path target) throws IOException {
    Path real = target.toRealPath();
    return parts.everyRun().stream()
        .filter(shard -> shard.directory().equals(real.resolveSibling(shard.name())))
        .map(RunRecord::name)
        .toList();
  }

  private static void append(RunRecord shard, Path target, String name) throws IOException {
    Path part = shard.directory().resolve(name);
    if (Files.isRegularFile(part)) {
      try (var out =
          Files.newOutputStream(
              target.resolve(name), StandardOpenOption.CREATE, StandardOpenOption.APPEND)) {
        Files.copy(part, out);
        // A killed shard's last line is unfinished.
        out.write('\n');
      }
    }
  }
}
