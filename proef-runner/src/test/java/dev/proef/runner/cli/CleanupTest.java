package dev.proef.runner.cli;

import static dev.proef.runner.cli.Suites.paths;
import static org.assertj.core.api.Assertions.assertThat;

import dev.proef.core.engine.Cancellation;
import dev.proef.runner.testing.MockServer;
import dev.proef.runner.testing.Reply;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A macro's {@code cleanup:} runs when the scenario ends, however it does. */
class CleanupTest {
  @TempDir Path directory = Path.of("");
  private final AtomicInteger ids = new AtomicInteger();
  private final MockServer api =
      MockServer.start()
          .on("/make", request -> Reply.json("" + ids.incrementAndGet()))
          .on("/hang", request -> Reply.hang())
          .on("/bad", request -> Reply.status(500))
          .otherwise(request -> Reply.ok());

  @AfterEach
  void stop() {
    api.close();
  }

  @Test
  void eachInvocationThatBeganIsUndoneLatestFirstWithItsOwnCaptures() {
    String report =
        scenario("I create at make", "I create at make", "I get bad", "I create at make")
            .proef("test")
            .exits(1)
            .out();
    assertThat(report).contains("I create at make › cleanup");
    assertThat(paths(api)).containsExactly("/make", "/make", "/bad", "/remove/2", "/remove/1");
  }

  @Test
  void oneWhoseCaptureNeverHappenedIsSkippedEvenIfAGlobalHasTheName() {
    Shell shell = scenario("I create at bad").write(".proef-state.json", "{\"id\": 99}");
    assertThat(shell.proef("test").exits(1).out()).contains("`id` was never captured");
    assertThat(paths(api)).containsExactly("/bad");
  }

  @Test
  void oneThatFailsWarnsAndTheNextStillRuns() {
    api.on("/remove/2", request -> Reply.status(500));
    assertThat(
            scenario("I create at make", "I create at make")
                .proef("test", "--format", "json")
                .exits(0)
                .out())
        .contains("\"warned\":1");
    assertThat(paths(api)).endsWith("/remove/2", "/remove/1");
  }

  @Test
  void anInterruptLeavesTimeForIt() throws Exception {
    Shell shell = scenario("I create at make", "I get hang");
    Cancellation interrupt = new Cancellation();
    CompletableFuture<Shell.Result> run =
        CompletableFuture.supplyAsync(() -> shell.run("", interrupt, List.of("test")));
    api.awaitRequests(2);
    interrupt.cancel();
    assertThat(run.get().exits(1).out()).contains("1 skipped · cancelled");
    assertThat(paths(api)).containsExactly("/make", "/hang", "/remove/1");
  }

  private Shell scenario(String... sentences) {
    return Suites.of(directory, api, "")
        .write(
            "suite/a.feature", "Feature: F\nScenario: S\nWhen " + String.join("\nAnd ", sentences))
        .write(
            "suite/packs/create.yaml",
            """
            macros:
              create:
                match: I create at {path}
                params: [path]
                steps:
                  - hurl: |
                      POST ${url:base}/${path}
                      HTTP 200
                      [Captures]
                      id: jsonpath "$"
                cleanup:
                  - hurl: |
                      DELETE ${url:base}/remove/{{id}}
                      HTTP 200
            """);
  }
}
