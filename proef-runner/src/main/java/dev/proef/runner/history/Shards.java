package dev.proef.runner.history;

import dev.proef.runner.project.ProefException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The records of one sharded run, checked to belong together.
 *
 * @param records in shard order
 * @param gaps a sentence for each thing that keeps them from being a whole run
 */
public record Shards(List<RunRecord> records, List<String> gaps) {
  /** Deep enough for a download that keeps each job's whole checkout path. */
  private static final int SEARCH_DEPTH = 6;

  /**
   * Reads every run in or under the given directories.
   *
   * @throws ProefException if there is none, or they are not shards of one run
   */
  public static Shards read(List<Path> directories) {
    List<RunRecord> records =
        directories.stream()
            .flatMap(directory -> runsUnder(directory).stream())
            .distinct()
            .sorted(
                Comparator.comparing(
                    run -> Sidecars.shard(run).map(Sidecars.Shard::index).orElse(0)))
            .map(RunRecord::read)
            .toList();
    agree(
        records,
        "ran on different features, packs or variables",
        run -> Sidecars.fingerprint(run.directory()));
    agree(
        records, "ran with different profiles", run -> Objects.toString(run.head().env(), "none"));
    agree(records, "were split differently", Shards::split);
    refuseOverlap(records);
    return new Shards(records, gaps(records));
  }

  /** Whether the records say which shards they are. The original's do not. */
  public boolean numbered() {
    return Sidecars.shard(records.get(0).directory()).isPresent();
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
    return Sidecars.shard(run.directory())
        .map(
            shard ->
                Words.count(shard.selected(), "scenario")
                    + " in "
                    + Words.count(shard.count(), "shard"))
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

  private static void refuseOverlap(List<RunRecord> runs) {
    Map<String, RunRecord> owners = new HashMap<>();
    for (RunRecord run : runs) {
      List<String> parts = new ArrayList<>();
      Sidecars.shard(run.directory())
          .ifPresent(shard -> parts.add("shard " + shard.index() + "/" + shard.count()));
      run.suite().keySet().forEach(id -> parts.add(Words.scenario(id)));
      for (String part : parts) {
        RunRecord owner = owners.put(part, run);
        if (owner != null) {
          throw ProefException.user(
              "two records hold %s:\n  %s\n  %s\nGive each shard once, and run all with the same --shard-weights."
                  .formatted(part, owner.directory(), run.directory()));
        }
      }
    }
  }

  private static List<String> gaps(List<RunRecord> runs) {
    List<String> gaps = new ArrayList<>();
    List<Sidecars.Shard> shards =
        runs.stream().flatMap(run -> Sidecars.shard(run.directory()).stream()).toList();
    if (!shards.isEmpty()) {
      int count = shards.get(0).count();
      Set<Integer> present = shards.stream().map(Sidecars.Shard::index).collect(Collectors.toSet());
      IntStream.rangeClosed(1, count)
          .filter(index -> !present.contains(index))
          .forEach(index -> gaps.add("shard " + index + "/" + count + " is missing"));
    }
    runs.stream()
        .filter(run -> !run.complete())
        .forEach(run -> gaps.add(run.directory() + " never finished"));
    int ran = runs.stream().mapToInt(run -> run.suite().size()).sum();
    if (gaps.isEmpty() && !shards.isEmpty() && ran < shards.get(0).selected()) {
      gaps.add(
          "the shards hold %s of %s: a setup failed, or their --shard-weights differ"
              .formatted(ran, Words.count(shards.get(0).selected(), "selected scenario")));
    }
    return gaps;
  }
}
