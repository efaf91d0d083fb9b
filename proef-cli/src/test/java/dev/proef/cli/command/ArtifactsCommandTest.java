package dev.proef.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArtifactsCommandTest {
  private static final String SUITE =
      """
      === proef.toml
      [run]
      suite = "suite"
      === suite/a.feature
      Feature: F
        Scenario: Up
          When the file is sent
      === suite/data/body.txt
      hello
      === suite/packs/p.yaml
      macros:
        send:
          match: the file is sent
          steps:
            - hurl: |
                POST http://localhost/
                file,data/body.txt;
                HTTP 200
      === other/body.txt
      mine
      """;

  @TempDir Path directory = Path.of("");

  @ParameterizedTest
  @DisabledOnOs(OS.WINDOWS)
  @CsvSource({
    "suite-a--up.hurl, other/body.txt",
    "suite-a--up.hurl, other/absent.txt",
    "suite-a--up.map.json, other/body.txt",
    "assets, other",
    "assets/suite-a--up, other",
    "assets/suite-a--up, other/absent",
    "assets/suite-a--up/data, other",
    "assets/suite-a--up/data/body.txt, other/body.txt"
  })
  void aLinkInTheWayIsReplacedAndNotWrittenThrough(String name, String target) throws IOException {
    Shell shell = new Shell(directory).files(SUITE);
    Path link = shell.path("out/" + name);
    Files.createDirectories(link.getParent());
    Files.createSymbolicLink(link, shell.path(target));

    shell.proef("artifacts", "-o", "out").exits(0);

    assertThat(Files.isSymbolicLink(link)).isFalse();
    assertThat(shell.path("other").toFile().list()).containsExactly("body.txt");
    assertThat(shell.read("other/body.txt")).isEqualTo("mine\n");
    assertThat(shell.read("out/suite-a--up.hurl")).contains("POST http://localhost/");
    assertThat(shell.read("out/assets/suite-a--up/data/body.txt")).isEqualTo("hello\n");
  }

  @Test
  void aFileThatCannotBeWrittenEndsTheListAfterAllThatComeBeforeIt() throws IOException {
    Shell shell = new Shell(directory).files(SUITE).write("suite/a.feature", scenarios(40));
    Files.createDirectories(shell.path("out/suite-a--s30.hurl"));

    var result = shell.proef("artifacts", "-o", "out").exits(3);

    assertThat(result.err()).contains("cannot write to out");
    assertThat(result.out().lines()).hasSize(30).last().isEqualTo("  ok suite-a--s29.hurl");
    for (int i = 0; i < 30; i++) {
      assertThat(shell.read("out/assets/suite-a--s" + i + "/data/body.txt")).isEqualTo("hello\n");
    }
  }

  /** It takes many rounds for two threads to meet at the link. */
  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aLinkInTheWayOfSeveralScenariosIsReplacedOnce() throws IOException {
    Shell shell = new Shell(directory).files(SUITE).write("suite/a.feature", scenarios(2));
    for (int round = 0; round < 100; round++) {
      Path out = Files.createDirectory(shell.path("out" + round));
      Files.createSymbolicLink(out.resolve("assets"), shell.path("other"));

      shell.proef("artifacts", "-o", "out" + round).exits(0);
    }
  }

  private static String scenarios(int count) {
    return IntStream.range(0, count)
        .mapToObj(i -> "  Scenario: s" + i + "\n    When the file is sent\n")
        .collect(Collectors.joining("", "Feature: F\n", ""));
  }
}
