package dev.proef.runner.history;

import dev.proef.core.event.Labels;
import dev.proef.core.event.Verdict;
import dev.proef.runner.project.ProefException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The records of one sharded run, checked to belong together.
 *
 * @param parts in shard order: each shard's newest run, with the runs of that shard that it reran
 * @param gaps a sentence for each thing that keeps them from being a whole run
 */
public record Shards(List<RerunChain> parts, List<String> gaps) {
  /** Deep enough for a download that keeps each job's whole checkout path. */
  private static final int SEARCH_DEPTH = 6;

  /**
   * Reads every run in or under the given directories.
   *
   * @throws ProefException if there is none, or they are not shards of one run
   */
  public static Shards read(List<Path> directories) {
    List<RerunChain> found =
        directories.stream()
            .flatMap(directory -> runsUnder(directory).stream())
            .distinct()
            .sorted(
                Comparator.comparing(
                    run -> RunInputFiles.shard(run).map(RunInputFiles.Shard::index).orElse(0)))
            .map(RunRecord::read)
            .map(Shards::withReruns)
            .toList();
    Set<Path> rerun =
        found.stream()
            .flatMap(part -> part.runs().stream().skip(1))
            .map(RunRecord::directory)
            .collect(Collectors.toSet());
    List<RerunChain> parts =
        found.stream().filter(part -> !rerun.contains(part.run().directory())).toList();
    List<RunRecord> records = parts.stream().map(RerunChain::run).toList();
    agree(
        records,
        "ran on different features, packs or variables",
        run -> RunInputFiles.fingerprint(run.directory()));
    agree(
        records, "ran with different profiles", run -> Objects.toString(run.head().env(), "none"));
    agree(records, "were split differently", Shards::split);
    refuseOverlap(parts);
    return new Shards(parts, gaps(parts, records));
  }

  private static RerunChain withReruns(RunRecord run) {
    Optional<RunInputFiles.Part> part = RunInputFiles.part(run);
    return new RerunChain(
        part.isEmpty()
            ? List.of(run)
            : RerunChain.beside(run).runs().stream()
                .takeWhile(it -> RunInputFiles.part(it).equals(part))
                .toList());
  }

  /** Each shard's newest run. */
  public List<RunRecord> records() {
    return parts.stream().map(RerunChain::run).toList();
  }

  /** Shard by shard, and each one's oldest first. */
  public List<RunRecord> everyRun() {
    List<RunRecord> runs = new ArrayList<>();
    for (RerunChain part : parts) {
      int start = runs.size();
      part.runs().forEach(run -> runs.add(start, run));
    }
    return runs;
  }

  /**
   * The reasons against the whole run for which no shard has failed its own job. Gaps are not among
   * them, since shards that have any are merged only on request.
   */
  public Verdict unreported(Verdict whole) {
    Verdict rest = whole.without(Verdict.Kind.INCOMPLETE);
    for (RunRecord shard : records()) {
      for (Verdict.Reason reason : shard.verdict().reasons()) {
        rest = rest.without(reason.kind());
      }
    }
    return rest;
  }

  /** Whether the records say which shards they are. The original's do not. */
  public boolean numbered() {
    return RunInputFiles.shard(parts.get(0).run().directory()).isPresent();
  }

  /** Earlier merges and an editor's runs are no shards. */
  private static List<Path> runsUnder(Path directory) {
    try (Stream<Path> paths = Files.walk(directory.toRealPath(), SEARCH_DEPTH)) {
      List<Path> runs =
          paths
              .filter(path -> Runs.isRun(path) && !Files.exists(path.resolve(RunFiles.MERGED)))
              .filter(path -> !path.endsWith(Path.of("editor", "" + path.getFileName())))
              .sorted()
              .toList();
      if (runs.isEmpty()) {
        throw ProefException.user("there is no shard's record in " + directory);
      }
      return runs;
    } catch (IOException e) {
      throw Runs.unreadable(directory, e);
    } catch (UncheckedIOException e) {
      throw Runs.unreadable(directory, Objects.requireNonNull(e.getCause()));
    }
  }

  private static String split(RunRecord run) {
    return RunInputFiles.shard(run.directory())
        .map(
            shard ->
                Labels.count(shard.selected(), "scenario")
                    + " in "
                    + Labels.count(shard.count(), "shard"))
        .orElse("no shard.json");
  }

  private static void agree(
      List<RunRecord> runs, String problem, Function<RunRecord, String> trait) {
    RunRecord first = runs.get(0);
    for (RunRecord other : runs) {
      if (!trait.apply(other).equals(trait.apply(first))) {
        throw ProefException.user(
            "the shards %s:\n  %s (%s)\n  %s (%s)"
                .formatted(
                    problem,
                    first.directory(),
                    trait.apply(first),
                    other.directory(),
                    trait.apply(other)));
      }
    }
  }

  private static void refuseOverlap(List<RerunChain> chains) {
    Map<Object, RunRecord> owners = new HashMap<>();
    for (RerunChain chain : chains) {
      RunRecord run = chain.run();
      Map<Object, String> parts = new LinkedHashMap<>();
      RunInputFiles.part(run).ifPresent(part -> parts.put(part, "shard " + part));
      chain.results().forEach(it -> parts.put(it.key(), Labels.scenario(it.id())));
      for (Map.Entry<Object, String> part : parts.entrySet()) {
        RunRecord owner = owners.put(part.getKey(), run);
        if (owner != null) {
          throw ProefException.user(
              "two records hold %s:\n  %s\n  %s\nGive each shard once, and run all with the same --shard-weights."
                  .formatted(part.getValue(), owner.directory(), run.directory()));
        }
      }
    }
  }

  private static List<String> gaps(List<RerunChain> parts, List<RunRecord> runs) {
    List<String> gaps = new ArrayList<>();
    List<RunInputFiles.Shard> shards =
        runs.stream().flatMap(run -> RunInputFiles.shard(run.directory()).stream()).toList();
    if (!shards.isEmpty()) {
      int count = shards.get(0).count();
      Set<Integer> present =
          shards.stream().map(RunInputFiles.Shard::index).collect(Collectors.toSet());
      IntStream.rangeClosed(1, count)
          .filter(index -> !present.contains(index))
          .forEach(index -> gaps.add("shard " + index + "/" + count + " is missing"));
    }
    runs.stream()
        .filter(run -> !run.complete())
        .forEach(run -> gaps.add(run.directory() + " never finished"));
    int ran = parts.stream().mapToInt(part -> part.results().size()).sum();
    // The verdict on a failed setup says already that scenarios did not run.
    boolean told = runs.stream().anyMatch(run -> run.verdict().has(Verdict.Kind.SETUP));
    if (gaps.isEmpty() && !told && !shards.isEmpty() && ran < shards.get(0).selected()) {
      gaps.add(
          "the shards hold %s of %s: their --shard-weights differ, or the base of a rerun is missing"
              .formatted(ran, Labels.count(shards.get(0).selected(), "selected scenario")));
    }
    return gaps;
  }
}
