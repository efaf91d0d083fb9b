package dev.proef.runner.history;

import dev.proef.core.event.RunSummary;
import dev.proef.runner.project.FileTrees;
import dev.proef.runner.project.ProefException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The runs under one directory: every child that holds an {@code events.jsonl}. */
public final class Runs {
  private static final Pattern UUID_NAME =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

  private final Path directory;

  private record Dated(Path run, Instant time) {}

  public Runs(Path directory) {
    this.directory = directory.toAbsolutePath().normalize();
  }

  /** A UUIDv7, which sorts by the time it was made. */
  public static String newId() {
    Instant now = Instant.now();
    long withinMillisecond = now.getLong(ChronoField.NANO_OF_SECOND) % 1_000_000 * 4096 / 1_000_000;
    long high = now.toEpochMilli() << 16 | 0x7000 | withinMillisecond;
    return new UUID(high, ThreadLocalRandom.current().nextLong() >>> 2 | Long.MIN_VALUE).toString();
  }

  /** Whether a text can name a run: it must be one path component. */
  public static boolean isId(String id) {
    return !id.isEmpty()
        && !id.equals(".")
        && !id.equals("..")
        && id.chars().noneMatch(c -> c == '/' || c == '\\' || c == 0);
  }

  static void requireId(String id) {
    if (!isId(id)) {
      throw ProefException.user("`" + id + "` is no run id: an id is one directory name");
    }
  }

  /**
   * Marks a record as being written until the channel closes, so that no other run rotates it away.
   * The lock lies far past the end of the file, since Windows would keep readers out of it.
   *
   * @return false if a run is writing it already
   */
  public static boolean claim(FileChannel events) {
    try {
      return events.tryLock(Long.MAX_VALUE - 1, 1, false) != null;
    } catch (OverlappingFileLockException heldInThisProcess) {
      return false;
    } catch (IOException noLocksOnThisFileSystem) {
      return true;
    }
  }

  /**
   * Sets the time that orders a run whose id holds none. Reusing an id must move it, and adding a
   * report must not.
   */
  public static void date(Path run, Instant time) {
    try {
      Files.setLastModifiedTime(run, FileTime.from(time));
    } catch (IOException ignored) {
      // Only a directory's owner may set its time, and the record is whole without it.
    }
  }

  public Path directory() {
    return directory;
  }

  /** Every run directory, oldest first. */
  public List<Path> all() {
    if (!Files.isDirectory(directory)) {
      return List.of();
    }
    try (Stream<Path> children = Files.list(directory)) {
      return children
          .filter(Runs::isRun)
          .map(run -> new Dated(run, time(run)))
          .sorted(Comparator.comparing(Dated::time).thenComparing(Dated::run))
          .map(Dated::run)
          .toList();
    } catch (IOException e) {
      throw Runs.unreadable(directory, e);
    }
  }

  /** As {@link #all}, without the shards that a merged run here already contains. */
  public List<Path> distinct() {
    List<Path> all = all();
    Set<String> absorbed = new HashSet<>();
    all.forEach(run -> absorbed.addAll(RunInputFiles.absorbedBy(run)));
    return all.stream().filter(run -> !absorbed.contains(name(run))).toList();
  }

  /** The latest run, which may be one that was refused. */
  public RunRecord latest() {
    return RunRecord.read(refusal().orElseGet(this::latestDirectory));
  }

  /** Keeps why a run was refused, so that an older one which passed is not taken for the latest. */
  public void noteRefusal(RunSummary refused) {
    RunRecord.Head head = new RunRecord.Head(refused.runId(), null, Map.of(), null);
    String record =
        RecordLines.runStarted(head, false).compact()
            + "\n"
            + RecordLines.runFinished(refused.totals(), refused.verdict()).compact()
            + "\n";
    try {
      Files.write(directory.resolve(RunFiles.REFUSED), record.getBytes(StandardCharsets.UTF_8));
    } catch (IOException ignored) {
      // Without the directory there is no older run, and the refusal is the error to show.
    }
  }

  /** A run begins, or is merged, and so becomes the latest. */
  public void forgetRefusal() throws IOException {
    Files.deleteIfExists(directory.resolve(RunFiles.REFUSED));
  }

  private Optional<Path> refusal() {
    return Optional.of(directory.resolve(RunFiles.REFUSED)).filter(Files::isRegularFile);
  }

  private Path latestDirectory() {
    List<Path> all = distinct();
    if (all.isEmpty()) {
      throw ProefException.user("there are no runs in " + directory + ": run `proef test` first");
    }
    return all.get(all.size() - 1);
  }

  /** The run before the latest. */
  public RunRecord previous() {
    List<Path> runs = distinct();
    int back = refusal().isPresent() ? 1 : 2;
    if (runs.size() < back) {
      throw ProefException.user(
          "a comparison needs two runs, and " + directory + " has " + runs.size());
    }
    return RunRecord.read(runs.get(runs.size() - back));
  }

  /** The run with an id, or the latest when there is none. */
  public RunRecord named(@Nullable String id) {
    return id == null ? latest() : RunRecord.read(directoryOf(id));
  }

  /** Where that run lies, without reading its record. */
  public Path directoryOf(@Nullable String id) {
    if (id == null) {
      return latestDirectory();
    }
    requireId(id);
    return find(id)
        .orElseThrow(() -> ProefException.user("there is no run `" + id + "` in " + directory));
  }

  /**
   * A run and those that it reran, newest first. The chain ends where a record is gone or
   * unreadable, or where a reused id leads back into it.
   */
  public List<RunRecord> chain(RunRecord newest) {
    List<RunRecord> chain = new ArrayList<>(List.of(newest));
    Set<String> seen = new HashSet<>(Set.of(newest.name()));
    String base = newest.head().rerunOf();
    while (base != null && seen.add(base)) {
      Optional<RunRecord> earlier = find(base).flatMap(Runs::readable);
      earlier.ifPresent(chain::add);
      base = earlier.map(run -> run.head().rerunOf()).orElse(null);
    }
    return chain;
  }

  /**
   * Deletes the oldest runs beyond {@code keep}, of those with a UUID for a name. It spares the
   * current run and any that is still being written.
   */
  public void rotate(long keep, String currentId) {
    List<Path> rotating =
        all().stream()
            .filter(run -> UUID_NAME.matcher(name(run)).matches() && !name(run).equals(currentId))
            .toList();
    for (Path run : rotating.subList(0, (int) Math.max(0, rotating.size() - keep))) {
      try {
        if (!isBeingWritten(run)) {
          FileTrees.delete(run);
        }
      } catch (IOException | UncheckedIOException ignored) {
        // Another run is deleting it too, or it is not ours to delete; the next run tries again.
      }
    }
  }

  /** A record is the user's input, so one that cannot be read is a user error. */
  static ProefException unreadable(Path path, IOException cause) {
    return ProefException.user("cannot read " + path + ": " + ProefException.reason(cause));
  }

  static boolean isRun(Path path) {
    return Files.isRegularFile(path.resolve(RunFiles.EVENTS));
  }

  static Optional<RunRecord> readable(Path run) {
    return readable(run, RunRecord::read);
  }

  static <T> Optional<T> readable(Path run, Function<Path, T> reader) {
    try {
      return Optional.of(reader.apply(run));
    } catch (ProefException unreadable) {
      return Optional.empty();
    }
  }

  Optional<Path> find(String id) {
    try {
      return isId(id) ? Optional.of(directory.resolve(id)).filter(Runs::isRun) : Optional.empty();
    } catch (InvalidPathException notAName) {
      return Optional.empty();
    }
  }

  private static boolean isBeingWritten(Path run) throws IOException {
    try (FileChannel events =
        FileChannel.open(run.resolve(RunFiles.EVENTS), StandardOpenOption.WRITE)) {
      return !claim(events);
    }
  }

  /** The time that a UUIDv7 holds. */
  static Optional<Instant> timeIn(String id) {
    return Optional.of(id)
        .filter(UUID_NAME.asMatchPredicate())
        .map(UUID::fromString)
        .filter(uuid -> uuid.version() == 7)
        .map(uuid -> Instant.ofEpochMilli(uuid.getMostSignificantBits() >>> 16));
  }

  /** The time that gives a run its place among the others. */
  public static Instant time(Path run) {
    Optional<Instant> inName = timeIn(name(run));
    if (inName.isPresent()) {
      return inName.get();
    }
    try {
      return Files.getLastModifiedTime(run).toInstant();
    } catch (IOException justRotated) {
      return Instant.EPOCH;
    }
  }

  private static String name(Path run) {
    return String.valueOf(run.getFileName());
  }
}
