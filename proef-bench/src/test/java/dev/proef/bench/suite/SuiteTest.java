package dev.proef.bench.suite;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SuiteTest {
  @TempDir Path root;

  private long lines(String containing) throws IOException {
    long count = 0;
    try (Stream<Path> files = Files.walk(root)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        count +=
            Files.readAllLines(file).stream().filter(line -> line.contains(containing)).count();
      }
    }
    return count;
  }

  @Test
  void theLargeSuiteHasItsStatedSize() throws IOException {
    Suite suite = Suite.generate(new Shape(10_000, false), root);
    assertThat(suite.features()).hasSize(500);
    assertThat(suite.packs()).hasSize(100);
    assertThat(List.of(lines("Scenario:"), lines("match:"), lines("# @proef")))
        .containsExactly(10_000L, 2000L, 1000L);
  }

  @Test
  void theAwkwardSuiteHasItsStatedShapes() throws IOException {
    Suite suite = Suite.generate(new Shape(10_000, true), root);
    assertThat(Files.readAllLines(suite.packs().get(0))).hasSizeBetween(5000, 5100);
    assertThat(Files.readAllLines(suite.features().get(0)))
        .filteredOn(line -> line.contains("Scenario:"))
        .hasSize(2000);
    assertThat(lines("Given " + Suite.SHARED_SENTENCE)).isEqualTo(10_000);
  }
}
