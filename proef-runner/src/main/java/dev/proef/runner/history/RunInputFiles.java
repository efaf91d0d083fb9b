package dev.proef.runner.history;

import static dev.proef.core.json.JsonFields.integer;
import static dev.proef.core.json.JsonFields.number;
import static dev.proef.core.json.JsonFields.strings;
import static dev.proef.core.json.JsonFields.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.proef.core.json.JsonBuilder;
import dev.proef.core.json.JsonReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The small files beside a record that say what it ran on. */
public final class RunInputFiles {
  /**
   * Which part of a selection a run was.
   *
   * @param index from 1
   * @param selected how many scenarios all the shards have between them
   */
  public record Shard(int index, int count, int selected) {
    public Part part() {
      return new Part(index, count);
    }
  }

  /** What {@code --shard} names. */
  public record Part(int index, int count) {
    @Override
    public String toString() {
      return index + "/" + count;
    }
  }

  private RunInputFiles() {}

  public static void writeInputs(Path run, String fingerprint) throws IOException {
    write(run.resolve(RunFiles.INPUTS), versioned().put("fingerprint", fingerprint));
  }

  /** Records {@code --shard index/count} over {@code selected} scenarios, for {@code merge}. */
  public static void writeShard(Path run, int index, int count, int selected) throws IOException {
    write(
        run.resolve(RunFiles.SHARD),
        versioned().put("index", index).put("count", count).put("selected", selected));
  }

  static void writeMerged(Path run, List<String> absorbed) throws IOException {
    write(run.resolve(RunFiles.MERGED), versioned().put("absorbs", absorbed));
  }

  /** The fingerprint of a run's inputs; empty if it has none. */
  public static String fingerprint(Path run) {
    return text(read(run.resolve(RunFiles.INPUTS)), "fingerprint");
  }

  static Optional<Part> part(RunRecord run) {
    return shard(run.directory()).map(Shard::part);
  }

  public static Optional<Shard> shard(Path run) {
    JsonNode json = read(run.resolve(RunFiles.SHARD));
    Shard shard = new Shard(number(json, "index"), number(json, "count"), number(json, "selected"));
    return shard.index() >= 1 && shard.index() <= shard.count()
        ? Optional.of(shard)
        : Optional.empty();
  }

  /** The names of the runs beside a merged one that it contains. */
  static List<String> absorbedBy(Path run) {
    return strings(read(run.resolve(RunFiles.MERGED)), "absorbs");
  }

  /** How many findings a run has against a contract that is strict. */
  static long strictFindings(Path run) {
    JsonNode report = read(run.resolve(RunFiles.CONTRACT));
    return report.path("strict").booleanValue() ? integer(report, "finding_count", 0) : 0;
  }

  static JsonBuilder versioned() {
    return JsonBuilder.object().put("schema", 1);
  }

  static void write(Path file, JsonBuilder json) throws IOException {
    Files.write(file, (json.compact() + "\n").getBytes(StandardCharsets.UTF_8));
  }

  static JsonNode read(Path file) {
    try {
      return JsonReader.object(Files.readString(file))
          .orElseGet(JsonNodeFactory.instance::objectNode);
    } catch (IOException absent) {
      return MissingNode.getInstance();
    }
  }
}
