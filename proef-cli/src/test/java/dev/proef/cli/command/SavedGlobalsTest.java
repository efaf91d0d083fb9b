package dev.proef.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proef.runner.testing.MockServer;
import dev.proef.runner.testing.Reply;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SavedGlobalsTest {
  private static final String MORE =
      """
      macros:
        tryCreate:
          match: I try to create one
          steps:
            - optional: true
              hurl: |
                POST ${url:base}/broken
                HTTP 200
                [Captures]
                a: jsonpath "$"
        create:
          match: I create one
          steps:
            - hurl: |
                POST ${url:base}/broken
                HTTP 200
                [Captures]
                a: jsonpath "$"
          cleanup:
            - hurl: |
                DELETE ${url:base}/items/{{a}}
        post:
          match: I post what was saved
          steps:
            - hurl: |
                POST ${url:base}/one
                {"a": ${global:a}, "b": ${global:b}}
                HTTP 200
      """;

  @TempDir Path directory;
  private final MockServer api = MockServer.start();
  private Shell shell;

  @BeforeEach
  void setUp() {
    api.on("GET /one", request -> Reply.json("1"))
        .on("GET /two", request -> Reply.json("2"))
        .on("GET /list", request -> Reply.json("[\"x\", 1]"))
        .on("GET /text", request -> Reply.json("\"[1]\""))
        .on("POST /broken", request -> Reply.status(500))
        .otherwise(request -> Reply.ok());
    shell =
        Suites.of(directory, api, "jobs = 1\n[env.prod.vars]\nx = \"1\"")
            .write("suite/packs/more.yaml", MORE);
  }

  @AfterEach
  void stop() {
    api.close();
  }

  @Test
  void eachProfileHasItsOwn() throws IOException {
    suite("I save one as a");
    shell.proef("test").exits(0);
    for (String read : new String[] {"${global:a}", "{{a}}"}) {
      suite("I get items/" + read);
      api.clearRequests();
      Shell.Result refused = shell.proef("test", "--env", "prod").exits(2);
      assertThat(refused.out() + refused.err())
          .contains("globals belong to a profile", "--env prod");
      assertThat(api.requests()).isEmpty();
    }

    suite("I save two as a");
    shell.proef("test", "--env", "prod").exits(0);
    suite("I get items/${global:a}");
    api.clearRequests();
    shell.proef("test").exits(0);
    shell.proef("test", "--env", "prod").exits(0);
    assertThat(Suites.paths(api)).containsExactly("/items/1", "/items/2");
    assertThat(shell.read(".proef-state.json")).isEqualTo("{\n  \"a\": 1\n}");
    Path prod = shell.path(".proef-profiles/prod/.proef-state.json");
    if (prod.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(prod)))
          .isEqualTo("rw-------");
    }
  }

  @Test
  void aFailedCaptureLeavesNoOldGlobalInItsPlace() {
    shell.write(".proef-state.json", "{\"a\": 7}");
    shell.write(
        "suite/a.feature",
        """
        Feature: F
        Scenario: optional
          * I get before/{{a}}
          * I try to create one
          * I get items/{{a}}
        Scenario: cleanup
          * I create one
        """);
    assertThat(shell.proef("test").exits(2).err()).contains("the variable `a` is not set");
    assertThat(Suites.paths(api)).containsExactly("/before/7", "/broken", "/broken");
  }

  @Test
  void aListStaysAListAndATextAText() {
    suite("I save list as a", "I save text as b");
    shell.proef("test").exits(0);
    suite("I post what was saved");
    shell.proef("test").exits(0);
    assertThat(api.lastRequest().text()).isEqualTo("{\"a\": [\"x\",1], \"b\": \"[1]\"}");
  }

  @Test
  void aListWithoutItsQuotesIsStillAList() {
    shell.write(".proef-state.json", "{\"a\": \"[x y,2,null]\", \"b\": \"{\\\"c\\\":[1]}\"}");
    suite("I post what was saved");
    shell.proef("test").exits(0);
    assertThat(api.lastRequest().text()).isEqualTo("{\"a\": [\"x y\",2,null], \"b\": {\"c\":[1]}}");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"7", "true", "null", "\"007\"", "\"true\"", "\"\\\"open\"", "\" a \"", "\"\""})
  void aReplayReadsTheSameGlobal(String json) throws IOException {
    api.on("GET /value", request -> Reply.json(json));
    shell.write(
        "suite/packs/read.yaml",
        """
        macros:
          read:
            match: I read it
            steps:
              - hurl: |
                  POST ${url:base}/read
                  {"a": "{{a}}", "b": "${global:b}"}
                  HTTP 200
                  [Asserts]
                  variable "a" == %s
                  POST ${url:base}/broken
                  HTTP 200
        """
            .formatted(json));
    suite("I save value as a", "I save value as b", "I read it");
    Shell.Result failed = shell.proef("test").exits(1);
    List<String> sent = api.requests().stream().skip(2).map(it -> it.path() + it.text()).toList();
    api.clearRequests();

    if (json.startsWith("\"")) {
      shell.env("PROEF_GLOBAL_A", json.substring(1, json.length() - 1).replace("\\", ""));
    }
    shell.replay(failed.err());

    assertThat(sent).hasSize(2);
    assertThat(api.requests()).map(it -> it.path() + it.text()).isEqualTo(sent);
  }

  private void suite(String... sentences) {
    shell.write("suite/a.feature", Suites.feature(sentences));
  }
}
