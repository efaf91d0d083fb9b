package dev.proef.cli.demo;

import static dev.proef.core.json.JsonFields.integer;
import static dev.proef.core.json.JsonFields.strings;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proef.cli.command.Shell;
import dev.proef.core.json.JsonReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Each planted fault shrinks to its known minimum. With {@code -Dproef.seeds=20
 * -Dproef.table=FILE}, this writes the rows of the table in docs/property-figures.md.
 */
class PlantedForPropertiesTest {
  private static final int SEEDS = Integer.getInteger("proef.seeds", 3);

  @TempDir Path directory = Path.of("");

  @Test
  void withoutFaultsThePropertiesHold() throws IOException {
    try (SampleApi api = SampleApi.start(0)) {
      assertThat(example(api).proef("test", "properties", "--cases", "30").exits(0).out())
          .contains("4 passed");
    }
  }

  @Test
  void thePropertiesFromTheContractHold() throws IOException {
    try (SampleApi api = SampleApi.start(0)) {
      assertThat(example(api).proef("test", "generated", "--cases", "30").exits(0).out())
          .contains("2 passed", "30 cases passed", "no findings");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "LARGE_LIMIT | Any limit is accepted | limit = 1001",
        "ESCAPED_AMPERSAND | Any title is kept | title = \"&\"",
        "CUT_TITLE | Any title is kept | title = \"0{65}\"",
        "NESTED_FILTER | Any filter is understood | filter = \"\\(\\(low\\)\\)\"",
        "THIRD_EXPORT | Exports can be started again and again | (Repetition #[123]  an export is started){3}"
      })
  void shrinksToItsMinimum(PlantedFault fault, String scenario, String minimum) throws IOException {
    List<Long> finding = new ArrayList<>();
    List<Long> shrinking = new ArrayList<>();
    List<String> misses = new ArrayList<>();
    try (SampleApi api = SampleApi.start(0, Set.of(fault))) {
      for (int seed = 1; seed <= SEEDS; seed++) {
        // A directory of its own, so that no seed starts from the last one's failure.
        Shell shell = example(api, "seed-" + seed);
        shell.proef("test", "properties", "--scenario", scenario, "--run-id", "seed-" + seed);
        JsonNode details =
            JsonReader.object(shell.read(".proef-runs/seed-" + seed + "/details.jsonl"))
                .orElseThrow();
        String values = String.join("", strings(details, "notes"));
        if (!values.matches(minimum)) {
          misses.add("seed " + seed + ": " + values);
        }
        JsonNode property = details.path("property");
        shrinking.add(integer(property, "shrink_requests", 0));
        finding.add(integer(property, "requests", 0) - integer(property, "shrink_requests", 0));
      }
    }
    String table = System.getProperty("proef.table");
    if (table != null) {
      Files.writeString(
          Path.of(table),
          "| `%s` | %s of %s | %s | %s |\n"
              .formatted(
                  fault.id(), SEEDS - misses.size(), SEEDS, spread(finding), spread(shrinking)),
          StandardOpenOption.CREATE,
          StandardOpenOption.APPEND);
    }
    assertThat(misses).hasSizeLessThanOrEqualTo(SEEDS / 20);
  }

  private static String spread(List<Long> counts) {
    Collections.sort(counts);
    return counts.get(counts.size() / 2) + " (" + counts.get(counts.size() - 1) + ")";
  }

  private Shell example(SampleApi api) throws IOException {
    return example(api, "example");
  }

  private Shell example(SampleApi api, String name) throws IOException {
    new Example(directory.resolve(name)).write();
    Shell shell = new Shell(directory.resolve(name));
    Example.environment(api).forEach(shell::env);
    return shell;
  }
}
