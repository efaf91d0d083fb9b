package dev.proef.runner.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.proef.core.analysis.Snapshot;
import dev.proef.core.event.AttemptResult;
import dev.proef.core.event.Check;
import dev.proef.core.event.ExitCode;
import dev.proef.core.event.Place;
import dev.proef.core.event.RunEvent;
import dev.proef.core.event.RunListener;
import dev.proef.core.event.RunSummary;
import dev.proef.core.event.StepResult;
import dev.proef.core.feature.ScenarioId;
import dev.proef.core.text.FileId;
import dev.proef.runner.history.Runs;
import dev.proef.runner.project.DiagnosticsException;
import dev.proef.runner.project.Environment;
import dev.proef.runner.project.Project;
import dev.proef.runner.project.ProjectFiles;
import dev.proef.runner.run.Selection;
import dev.proef.runner.testing.Folder;
import dev.proef.runner.testing.MockServer;
import dev.proef.runner.testing.Reply;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs as an editor starts them. */
class LaunchTest {
  @TempDir Path directory = Path.of("");
  private final MockServer api = MockServer.start().otherwise(request -> Reply.json("{\"n\": 1}"));
  private final Map<Path, String> unsaved = new HashMap<>();

  @BeforeEach
  void write() {
    new Folder(directory)
        .write("proef.toml", "url.base = \"" + api.url() + "\"\nrun.fragments = \"hurl\"")
        .files(
            """
            === hurl/api.hurl
            # @proef count
            GET {{base}}/count
            HTTP 200
            [Captures]
            n: jsonpath "$.n"
            [Asserts]
            jsonpath "$.n" == 2
            === tests/packs/p.yaml
            macros:
              outer:
                match: I count
                steps:
                  - use: inner
              inner:
                steps:
                  - ref: count
                    retry: { count: 1, interval_ms: 1 }
                    bind: { base: "${url:base}" }
              secret:
                match: I need a secret
                steps:
                  - hurl: GET ${url:base}/${secret:key}
            === tests/a.feature
            Feature: F
              Scenario: counts
                When I count
                Then the response status is 200
              Scenario: admin has a secret
                When I need a secret
              Scenario: broken
                When nothing matches
            """);
  }

  @AfterEach
  void stop() {
    api.close();
  }

  @Test
  void aFailureLeadsBackThroughMacrosToItsAssert() {
    List<AttemptResult> attempts = new ArrayList<>();
    Launch.Outcome outcome =
        launch("counts", Map.of())
            .listener(
                new RunListener() {
                  @Override
                  public boolean wantsAttempts() {
                    return true;
                  }

                  @Override
                  public void attemptFinished(RunEvent.AttemptFinished event) {
                    attempts.add(event.attempt());
                  }
                })
            .run();

    assertThat(outcome.exitCode()).isEqualTo(ExitCode.TEST_FAILURE);
    assertThat(outcome.directory().getParent()).isEqualTo(directory.resolve(".proef-runs/editor"));
    assertThat(new Runs(directory.resolve(".proef-runs")).all()).isEmpty();
    StepResult step = outcome.summary().results().get(0).steps().get(0);
    assertThat(step.step().stack())
        .map(frame -> frame.name() + " " + at(frame.place()))
        .containsExactly(
            "I count tests/a.feature:3",
            "outer tests/packs/p.yaml:5",
            "inner tests/packs/p.yaml:8",
            "count hurl/api.hurl:2");
    Check failed = step.failures().get(0);
    assertThat(at(failed.place())).isEqualTo("hurl/api.hurl:7");
    assertThat(Objects.requireNonNull(failed.failure()).actual()).endsWith("1");
    assertThat(step.response()).startsWith("HTTP/1.1 200").endsWith("\n{\"n\": 1}");
    assertThat(attempts).map(AttemptResult::retry).containsExactly(0, 1);
    AttemptResult last = attempts.get(1);
    assertThat(at(last.place())).isEqualTo("hurl/api.hurl:2");
    assertThat(last.captures()).isEqualTo(Map.of("n", "1"));
    assertThat(last.checks())
        .map(check -> check.step() + " " + check.source() + " " + check.passed())
        .contains("0 HTTP 200 true", "0 jsonpath \"$.n\" == 2 false", "1 status == 200 true");
  }

  @Test
  void onlyWhatTheSelectionReachesCanRefuseIt() {
    assertThatThrownBy(launch("broken", Map.of())::run)
        .isInstanceOf(DiagnosticsException.class)
        .hasMessageStartingWith("tests/a.feature:8: ");
    assertThatThrownBy(launch("admin has a secret", Map.of())::run)
        .hasMessageContaining("PROEF_SECRET_KEY");
    assertThat(directory.resolve(".proef-runs")).doesNotExist();

    RunSummary summary =
        launch("admin has a secret", Map.of("PROEF_SECRET_KEY", "admin")).run().summary();
    assertThat(summary.results())
        .map(result -> result.scenario().name())
        .containsExactly("admin has a secret");
    assertThat(summary.totals().passed()).isOne();
  }

  @Test
  void unsavedTextIsWhatRuns() {
    unsaved.put(
        directory.resolve("tests/a.feature"), "Feature: F\nScenario: new\nWhen I am unsaved");
    unsaved.put(
        directory.resolve("tests/packs/new.yaml"),
        "macros: {n: {match: I am unsaved, steps: [{hurl: 'GET ${url:base}/unsaved'}]}}");
    assertThat(launch("new", Map.of()).run().exitCode()).isEqualTo(ExitCode.OK);
    assertThat(api.lastRequest().path()).isEqualTo("/unsaved");
  }

  @Test
  void aListenerThatThrowsStopsNothing() {
    List<String> heard = new ArrayList<>();
    Launch.Outcome outcome =
        launch("counts", Map.of())
            .listener(
                new RunListener() {
                  @Override
                  public void stepFinished(RunEvent.StepFinished event) {
                    throw new AssertionError("oops");
                  }
                })
            .listener(
                new RunListener() {
                  @Override
                  public void stepFinished(RunEvent.StepFinished event) {
                    heard.add(event.result().step().text());
                  }
                })
            .run();
    assertThat(heard).containsExactly("I count", "the response status is 200");
    assertThat(outcome.summary().verdict().ofTheRun())
        .singleElement()
        .asString()
        .contains("REPORT", "oops");
    assertThat(outcome.exitCode()).isEqualTo(ExitCode.SYSTEM_ERROR);
  }

  @Test
  void anArtifactIsOnDiskBeforeAnyoneHearsOfItsRequests() {
    unsaved.put(
        directory.resolve("tests/a.feature"),
        "Feature: F\nScenario Outline: s <n>\nWhen I need a secret\nExamples:\n|n|\n"
            + IntStream.range(0, 400).mapToObj(n -> "|" + n + "|\n").collect(Collectors.joining()));
    List<Boolean> there = new ArrayList<>();
    launch("", Map.of("PROEF_SECRET_KEY", "admin"))
        .select(Selection.ALL)
        .jobs(4)
        .listeners(
            run ->
                List.of(
                    new RunListener() {
                      @Override
                      public void entryRunning(RunEvent.EntryRunning event) {
                        there.add(
                            Files.exists(
                                run.resolve("artifacts/" + event.scenario().slug() + ".hurl")));
                      }
                    }))
        .run();
    assertThat(there).hasSize(400).containsOnly(true);
  }

  @Test
  void artifactsThatCannotBeWrittenWarnOnceAndAreNotOfferedForReplay() {
    unsaved.put(
        directory.resolve("tests/a.feature"),
        "Feature: F\nScenario: passes\nWhen I need a secret\nScenario: fails\nWhen I count\n");
    List<String> heard = new ArrayList<>();
    RunListener listener =
        new RunListener() {
          @Override
          public void notice(RunEvent.Notice event) {
            heard.add(event.message());
          }

          @Override
          public void scenarioFinished(RunEvent.ScenarioFinished event) {
            heard.add(event.result().status() + " " + event.result().replay());
          }
        };
    launch("", Map.of("PROEF_SECRET_KEY", "admin"))
        .select(Selection.ALL)
        .jobs(1)
        .listeners(
            run -> {
              new Folder(run).write("artifacts", "a file in the way");
              return List.of(listener);
            })
        .run();
    assertThat(heard).hasSize(3).endsWith("PASSED null", "FAILED null");
    assertThat(heard.get(0)).startsWith("cannot write artifacts to ");
  }

  private Launch launch(String scenario, Map<String, String> environment) {
    ProjectFiles files =
        Project.open(
                new Project.Request(
                    directory, null, null, new Environment(environment), unsaved, null))
            .load();
    return Launch.of(files, Snapshot.of(files.inputs("editor")))
        .forEditor()
        .select(Selection.of(List.of(new ScenarioId(new FileId("tests/a.feature"), scenario))));
  }

  private static String at(@Nullable Place place) {
    return place == null ? "nowhere" : place.file() + ":" + place.line();
  }
}
