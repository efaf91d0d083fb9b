package dev.proef.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proef.runner.testing.MockServer;
import dev.proef.runner.testing.Reply;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A server answers the first scenario twice, and the second scenario reads the second answer. */
class StrayAnswerTest {
  private static final String OK = "HTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\n";

  @TempDir Path directory;
  private final MockServer api = MockServer.start();
  private Shell shell;

  @BeforeEach
  void setUp() {
    api.on("/broken", request -> Reply.status(500))
        .on("/twice", request -> Reply.inTurns(OK, OK + OK.replace("200 OK", "500 Oops"), ""));
    shell =
        Suites.of(directory, api, "jobs = 1")
            .write("suite/a.feature", Suites.feature("I get twice", "I get broken"));
  }

  @AfterEach
  void stop() {
    api.close();
  }

  @Test
  void theRunFailsAndSoDoesItsRerun() {
    shell.proef("test").exits(1);
    assertThat(shell.proef("explain", "--format", "json").out()).contains("\"exit_code\": 1");
    shell.proef("test", "--rerun").exits(1);
  }

  @Test
  void theAdvisedHeaderKeepsTheScenariosApart() {
    shell.write(
        "proef.toml", shell.read("proef.toml") + "[http.headers]\nConnection = \"close\"\n");
    assertThat(shell.proef("test").exits(1).err())
        .contains("I get broken", "500")
        .doesNotContain("more answers");
  }
}
