package dev.proef.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A merged run is judged as a whole, with the findings, stores and reruns of its shards. */
class MergedVerdictTest {
  private static final String STRICT = "[contract]\nopenapi = 'api.yaml'\nstrict = true";
  private static final String[] NAMES = {"a", "b", "c", "d", "e", "f", "g", "h"};

  private Switchboard it;

  @BeforeEach
  void start(@TempDir Path directory) {
    it = new Switchboard(directory);
  }

  @AfterEach
  void stop() {
    it.close();
  }

  /** Runs both shards, and gives their exit codes. */
  private List<Integer> shards(String more) {
    return IntStream.of(1, 2)
        .mapToObj(n -> it.proef("test --shard " + n + "/2" + more).code())
        .toList();
  }

  private Shell.Result merge() {
    return it.proef("merge .proef-runs --junit j.xml").exits(0);
  }

  @Test
  void findingsAndStoresAreJoined() {
    it.config(STRICT).scenarios(NAMES).sloppy(NAMES);
    JsonNode whole = it.json("test --run-id whole").get("contract");
    it.lose("whole");
    assertThat(shards(" --store")).containsExactly(1, 1);

    assertThat(merge().out()).contains("verdict: failed", "contract: 8 findings");
    assertThat(it.shell.read("j.xml")).contains("failures=\"8\"");
    assertThat(it.proef("explain").out()).contains("8 findings", "attempts: 8 × 2xx");
    JsonNode rechecked = it.json("recheck");
    for (String field :
        List.of("/finding_count", "/attempts", "/operations", "/findings/0/count")) {
      assertThat(rechecked.at(field)).isEqualTo(whole.at(field));
    }
    assertThat(rechecked.at("/findings/0").has("was")).isFalse();

    assertThat(it.sloppy("a").json("test --rerun").at("/contract/finding_count").asInt()).isOne();
  }

  @Test
  void aShardWithoutAStoreIsNamed() {
    it.scenarios(NAMES).proef("test --shard 1/2 --store");
    it.proef("test --shard 2/2 --run-id bare");
    assertThat(merge().err()).contains("bare has no run.sqlite");
  }

  @Test
  void aStrictContractThatJudgedNothingFailsTheWhole() {
    it.config(STRICT + "\nurl = 'api'\n").scenarios(NAMES);
    it.shell.write(
        "proef.toml",
        it.shell.read("proef.toml").replace("[url]\n", "[url]\napi = '" + it.api.url() + "/v2'\n"));
    assertThat(shards("")).containsExactly(0, 0);

    assertThat(it.proef("merge .proef-runs --junit j.xml").exits(1).out())
        .contains("verdict: failed", "judged nothing");
    assertThat(it.shell.read("j.xml")).contains("proef::contract");
    it.proef("test --rerun").exits(1);
    assertThat(it.sent()).hasSize(NAMES.length);
  }

  @Test
  void thePercentileIsThatOfTheWhole() {
    it.slow().config("[sla]\np95-ms = 1").scenarios(NAMES);
    assertThat(shards("")).containsExactly(1, 1);
    assertThat(merge().out()).contains("verdict: failed").containsOnlyOnce("p95-ms");
  }

  @Test
  void aShardLeavesThePercentileToAMergeThatFollows() {
    it.slow().config("[sla]\np95-ms = 1").scenarios(NAMES);
    assertThat(shards(" --merge-follows")).containsExactly(0, 0);
    assertThat(it.proef("merge .proef-runs").exits(1).out()).containsOnlyOnce("p95-ms");
    assertThat(it.proef("test --merge-follows").exits(2).err()).contains("needs --shard");
  }

  @Test
  void aFailedSetupInOneShardFailsTheWhole() {
    it.phases("").scenarios(NAMES).breaks("seed").proef("test --shard 1/2").exits(2);
    it.breaks().proef("test --shard 2/2").exits(0);
    List<String> second = it.sent().stream().filter(List.of(NAMES)::contains).toList();

    assertThat(merge().out()).contains("verdict: failed: setup failed");
    it.proef("test --rerun").exits(0);
    assertThat(it.sent())
        .hasSize(NAMES.length - second.size() + 2)
        .doesNotContainAnyElementsOf(second);
  }

  @Test
  void aMissingShardFailsTheWholeAndARerunKeepsToTheSelection() {
    it.scenarios(NAMES).shell.proef("test", "--shard", "1/2", "--tags", "not h").exits(0);
    int first = it.sent().size();

    assertThat(it.proef("merge .proef-runs --allow-missing --junit j.xml").exits(0).out())
        .contains("verdict: failed");
    assertThat(it.shell.read("j.xml")).contains("proef::incomplete");
    it.proef("test --rerun").exits(0);
    assertThat(it.sent()).hasSize(NAMES.length - 1 - first).doesNotContain("h");
  }

  @Test
  void shardsThatRerunTheirOwnFailuresMergeIntoTheWhole() {
    it.config(STRICT).scenarios(NAMES).sloppy("a", "b", "c", "d", "e");
    assertThat(shards("")).containsExactly(1, 1);
    it.sloppy("a");
    assertThat(shards(" --rerun")).containsExactlyInAnyOrder(0, 1);

    assertThat(merge().out()).contains("2 shards", "7 passed · 1 failed", "contract: 1 finding");
    assertThat(it.shell.read("j.xml")).contains("tests=\"8\" skipped=\"0\" failures=\"1\"");
    assertThat(it.json("explain").get("steps").asInt()).isEqualTo(NAMES.length);
    it.proef("test --rerun").exits(1);
    assertThat(it.sent()).containsExactly("a");
  }

  @Test
  void aRerunThatIsDividedMergesIntoTheWhole() {
    it.config("[contract]\nopenapi = 'api.yaml'")
        .scenarios(NAMES)
        .sloppy("h")
        .breaks("a", "b", "c", "d", "e")
        .proef("test")
        .exits(1);
    it.breaks("a");
    assertThat(
            it.proef("test --rerun --shard 1/2 --run-id x").code()
                + it.proef("test --rerun --shard 2/2 --run-id y").code())
        .isOne();

    assertThat(it.proef("merge .proef-runs/x .proef-runs/y --junit j.xml").exits(0).out())
        .contains("with earlier runs: 7 passed · 1 failed", "attempts: 7 × 2xx, 6 × 5xx", "schema");
    assertThat(it.shell.read("j.xml")).contains("tests=\"8\" skipped=\"0\" failures=\"1\"");
  }
}
