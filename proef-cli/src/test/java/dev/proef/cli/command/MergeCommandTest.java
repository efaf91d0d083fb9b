package dev.proef.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.proef.runner.history.Timings;
import dev.proef.runner.report.Script;
import dev.proef.runner.testing.MockServer;
import dev.proef.runner.testing.Reply;
import dev.proef.runner.testing.SamplePack;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Three machines run a shard each, and a fourth merges their records. */
class MergeCommandTest {
  private static final int SCENARIOS = 12;

  private final MockServer api =
      MockServer.start()
          .on("GET /3", request -> Reply.status(500))
          .otherwise(request -> Reply.ok());

  @TempDir Path directory;

  @AfterEach
  void stop() {
    api.close();
  }

  private Shell machine(String name) {
    String rows =
        IntStream.range(0, SCENARIOS)
            .mapToObj(n -> "      | " + n + " |\n")
            .collect(Collectors.joining());
    return new Shell(directory.resolve(name))
        .files(
            SamplePack.GET
                + """
            === proef.toml
            run = {suite = "suite", setup = "suite/setup.feature", jobs = 1}
            url.base = "%s"
            env.ci = {}
            === suite/setup.feature
            Feature: Setup
              Scenario: seed
                When I get seed
            === suite/a.feature
            Feature: A
              Scenario Outline: case <n>
                When I get <n>
                Examples:
                  | n |
            %s"""
                    .formatted(api.url(), rows));
  }

  private static void shard(Shell machine, int index, String... more) {
    List<String> arguments =
        new ArrayList<>(
            List.of(
                "test", "--shard", index + "/3", "--meta", "commit=abc", "--meta", "job=" + index));
    arguments.addAll(List.of(more));
    assertThat(machine.proef(arguments.toArray(String[]::new)).code()).isLessThan(2);
  }

  private void shards(int... indexes) {
    IntStream.of(indexes).forEach(index -> shard(machine("jobs/" + index), index));
  }

  private static JsonNode json(Shell.Result result) throws IOException {
    return new ObjectMapper().readTree(result.out());
  }

  @Test
  void theMergedRunServesEveryCommand() throws IOException {
    shards(1, 2, 3);
    Shell home = machine("home");
    home.proef("test").exits(1);
    assertThat(
            home.proef("merge", "../jobs", "--run-id", "all", "--junit", "junit.xml")
                .exits(0)
                .out())
        .contains("3 shards", "11 passed · 1 failed");
    JsonNode run = json(home.proef("explain", "--format", "json"));
    assertThat(run.get("run_id").asText()).isEqualTo("all");
    assertThat(run.get("complete").asBoolean()).isTrue();
    assertThat(run.get("metadata").toString()).isEqualTo("{\"commit\":\"abc\"}");
    assertThat(home.proef("explain").out()).contains("suite/packs/api.yaml:8");
    assertThat(home.read("junit.xml")).contains("tests=\"12\" skipped=\"0\" failures=\"1\"");
    assertThat(home.proef("diff").out())
        .contains("1 still failing · 0 now skipped · 0 added · 0 removed");
    assertThat(home.proef("flaky", "--format", "json").out().lines())
        .hasSize(SCENARIOS)
        .allMatch(line -> line.contains("\"runs\":2"));
    home.proef("report").exits(0);
    assertThat(home.read(".proef-runs/all/report.html"))
        .contains("artifacts/suite-a--case-3.hurl", "<small>3</small><svg>");
    assertThat(Timings.read(home.path(".proef-runs/all/timings.json"))).hasSize(SCENARIOS);
    assertThat(home.proef("test", "--rerun").exits(1).out())
        .contains("summary: 0 passed · 1 failed");
    shard(home, 1, "--shard-weights", ".proef-runs/all/timings.json");
    assertThat(home.proef("merge", "../jobs", "--run-id", "all").exits(2).err())
        .contains("exists already");
  }

  @Test
  void missingShardsAreNamedAndARerunTakesThemUp() throws IOException {
    shards(2);
    Shell home = machine("home");
    assertThat(home.proef("merge", "../jobs").exits(2).err())
        .contains("shard 1/3 is missing", "shard 3/3 is missing");
    assertThat(home.path(".proef-runs")).doesNotExist();
    home.proef("merge", "../jobs", "--allow-missing").exits(0);
    JsonNode part = json(home.proef("explain", "--format", "json"));
    assertThat(part.get("complete").asBoolean()).isFalse();
    JsonNode rest = json(home.proef("test", "--rerun", "--format", "json"));
    assertThat(part.get("passed").asInt() + rest.get("passed").asInt()).isEqualTo(SCENARIOS - 1);
  }

  @Test
  void shardsThatDoNotBelongTogetherAreRefused() {
    shards(1, 2);
    Shell edited = machine("edited");
    shard(edited.write("suite/a.feature", edited.read("suite/a.feature") + "# new\n"), 3);
    shard(machine("profile"), 3, "--env", "ci");
    shard(machine("filter"), 3, "--scenario", "case 1");
    shard(machine("twice"), 2);
    Shell home = machine("home");
    Map.of(
            "edited",
            "different features",
            "profile",
            "different profiles",
            "filter",
            "split differently",
            "twice",
            "two records hold shard 2/3",
            "nowhere",
            "no such file")
        .forEach(
            (other, why) ->
                assertThat(
                        home.proef("merge", "../jobs", "../" + other, "--allow-missing")
                            .exits(2)
                            .err())
                    .contains(why));
  }

  @Test
  void aScenarioThatNoShardRanIsNoticed() {
    shards(1, 2);
    String rows =
        IntStream.range(0, SCENARIOS)
            .mapToObj(
                n -> "{\"file\":\"suite/a.feature\",\"scenario\":\"case " + n + "\",\"ms\":1}")
            .collect(Collectors.joining(","));
    String heavy =
        Stream.of("x", "y", "z")
            .map(
                name ->
                    "{\"file\":\"gone\",\"scenario\":\""
                        + name
                        + "\",\"ms\":"
                        + (name.equals("z") ? 500 : 501)
                        + "},")
            .collect(Collectors.joining());
    shard(
        machine("jobs/3").write("w.json", "{\"schema\":1,\"scenarios\":[" + heavy + rows + "]}"),
        3,
        "--shard-weights",
        "w.json");
    assertThat(machine("home").proef("merge", "../jobs").exits(2).err())
        .contains("--shard-weights");
  }

  @Test
  void shardsBesideTheirMergeCountOnce() {
    Shell home = machine("home");
    IntStream.rangeClosed(1, 3).forEach(index -> shard(home, index));
    new Script("click").passes("a").record(home.path(".proef-runs/editor"));
    home.proef("merge", ".proef-runs").exits(0);
    home.proef("test").exits(1);
    assertThat(home.proef("flaky").exits(0).out()).startsWith("2 runs");
  }
}
