package dev.proef.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.proef.core.engine.Cancellation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class ListingsTest {
  @TempDir Path project;
  private Shell shell;

  @BeforeEach
  void writeSuite() {
    shell =
        new Shell(project)
            .files(
                """
                === proef.toml
                run = {suite = "suite", fragments = "hurl"}
                === hurl/api.hurl
                # @proef make
                POST http://api.test/things

                # @proef drop
                DELETE http://api.test/things

                GET http://api.test/nameless
                === suite/packs/api.yaml
                macros:
                  make:
                    match: a thing is made
                    steps: [{ref: make}]
                    cleanup: [{ref: drop}]
                  idle:
                    match: nobody says this
                    steps: [{use: make}]
                === suite/a.feature
                Feature: A
                  Background:
                    Given a thing is made
                  Scenario: one
                    When a thing is made
                """);
  }

  private Map<String, String> doctor(int code) throws IOException {
    Map<String, String> checks = new HashMap<>();
    new ObjectMapper()
        .readTree(shell.proef("doctor", "--format", "json").exits(code).out())
        .get("checks")
        .forEach(check -> checks.put(check.get("name").asText(), check.get("status").asText()));
    return checks;
  }

  @Test
  void macrosShowsSentencesAndCalls() {
    assertThat(shell.proef("macros").exits(0).out())
        .contains(
            "suite/packs/api.yaml\n  idle  0×  nobody says this  unused\n  make  2×  a thing is made\n")
        .endsWith("25 macros · 1 unused · 0 much like another\n");
  }

  @Test
  void columnsLineUpAfterWideCharacters() {
    shell.write(
        "suite/packs/more.yaml",
        "macros:\n  東京: {match: one, expect: [{status: 200}]}\n  kyoto: {match: two, expect: [{status: 200}]}\n");
    assertThat(shell.proef("macros").exits(0).out()).contains("  kyoto  0×  two", "  東京   0×  one");
  }

  @Test
  void aMistakeInAFeatureWithholdsCountsAndOneInAPackTheListing() {
    shell.write("suite/b.feature", "Feature: B\n  Scenario: two\n    When it is unheard of\n");
    Shell.Result result = shell.proef("macros").exits(2);
    assertThat(result.out()).contains("idle  —  nobody says this\n").doesNotContain("unused");
    assertThat(result.err()).contains("unbound_step");
    assertThat(shell.proef("fragments", "--check").exits(2).out()).contains("drop  —");
    shell.write("suite/packs/more.yaml", "macros: [");
    assertThat(shell.proef("macros").exits(2).out()).isEmpty();
  }

  @Test
  void aCleanupStepReachesItsFragment() {
    assertThat(shell.proef("fragments", "--check").exits(0).out())
        .contains("drop  1×  hurl/api.hurl:4  in make", "hurl/api.hurl:7");
    shell.proef("fragments", "--check", "--require-annotated").exits(1);
  }

  @Test
  void aStepThatMayBeRepeatedNoTimesReachesItsFragment() {
    shell.write(
        "suite/packs/api.yaml",
        """
        macros:
          make:
            match: a thing is made
            steps:
              - ref: make
              - repeat: {min: 0, max: 3, steps: [{ref: drop}]}
        """);
    assertThat(shell.proef("fragments", "--check").exits(0).out()).contains("drop  1×");
  }

  @Test
  void fragmentsShowsMistakesThatNoRunWouldMeet() throws IOException {
    shell.write(
        "suite/packs/api.yaml",
        "macros:\n  m:\n    match: a thing is made\n    steps: [{hurl: GET http://api.test}]\n");
    shell.write("hurl/bad.hurl", "# @proef two words\nGET http://api.test\n");
    assertThat(shell.proef("fragments").exits(0).err()).contains("bad_annotation");
    assertThat(doctor(0)).containsEntry("fragments", "warn");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void doctorWarnsUntilAllIsWellAndLeavesNothingBehind() throws IOException {
    assertThat(doctor(0))
        .containsEntry("pack schema", "warn")
        .containsEntry("hurl on PATH", "warn");
    assertThat(project.toFile().list()).containsExactlyInAnyOrder("proef.toml", "hurl", "suite");
    shell.proef("schema", "--add-to", "suite/packs/api.yaml").exits(0);
    assertThat(shell.write("bin/hurl", "").path("bin/hurl").toFile().setExecutable(true)).isTrue();
    shell.env("PATH", shell.path("bin").toString());
    shell.run("value", new Cancellation(), List.of("secret", "set", "token", "--stdin")).exits(0);
    assertThat(shell.proef("doctor").exits(0).out())
        .contains("[ok  ] secret store   1 secret")
        .endsWith("all is well\n");
    Files.setPosixFilePermissions(
        shell.path(".proef-secrets.json"), PosixFilePermissions.fromString("rw-r-----"));
    assertThat(doctor(0)).containsEntry("secret store", "warn");
  }

  @Test
  void doctorReportsEveryFailureAtOnce() throws IOException {
    shell.write(
        "proef.toml", "run = {suite = 'gone', runs-dir = 'proef.toml/runs'}\nunknown = 1\n");
    shell
        .write(".proef-secrets.json", "{")
        .env("PROEF_KEY", "short")
        .env("PROEF_SECRET_A", "\uFFFD");
    assertThat(
            doctor(3).entrySet().stream()
                .filter(check -> check.getValue().equals("fail"))
                .map(Map.Entry::getKey))
        .containsExactlyInAnyOrder(
            "proef.toml", "suite", "runs dir", "environment", "secret key", "secret store");
  }
}
