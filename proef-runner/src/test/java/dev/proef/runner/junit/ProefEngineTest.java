package dev.proef.runner.junit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proef.runner.testing.Folder;
import dev.proef.runner.testing.MockServer;
import dev.proef.runner.testing.Reply;
import dev.proef.runner.testing.SamplePack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.FileSource;
import org.junit.platform.launcher.TagFilter;
import org.junit.platform.testkit.engine.EngineExecutionResults;
import org.junit.platform.testkit.engine.EngineTestKit;
import org.junit.platform.testkit.engine.Events;
import org.opentest4j.AssertionFailedError;

class ProefEngineTest {
  private final MockServer api =
      MockServer.start()
          .on("GET /ok", request -> Reply.ok())
          .otherwise(request -> Reply.status(500));

  @TempDir Path project;
  private Folder folder;

  @BeforeEach
  void writeSuite() {
    folder =
        new Folder(project)
            .files(
                SamplePack.GET
                    + """
                === proef.toml
                run = {suite = "suite", setup = "suite/setup.feature", teardown = "suite/teardown.feature", jobs = 2}
                url.base = "%s"
                === suite/setup.feature
                Feature: Setup
                  Scenario: seed
                    When I get ok
                === suite/teardown.feature
                Feature: Teardown
                  Scenario: sweep
                    When I get ok
                === suite/shop.feature
                Feature: Shop
                  @smoke @odd(tag)
                  Scenario: passes
                    When I get ok
                  Scenario: fails
                    When I get bad
                  @quarantine
                  Scenario: parked
                    When I get bad
                  @skip:slow
                  Scenario:
                    When I get ok
                  Scenario Outline: row [<n>]/é
                    When I get ok
                    Examples:
                      | n |
                      | 1 |
                """
                        .formatted(api.url()));
  }

  @AfterEach
  void stop() {
    api.close();
  }

  private EngineTestKit.Builder engine() {
    return EngineTestKit.engine(new ProefEngine(folder.environment()));
  }

  private EngineTestKit.Builder configured() {
    return engine().configurationParameter("proef.config", folder.path("proef.toml").toString());
  }

  private static List<String> names(Events events) {
    return events.map(event -> event.getTestDescriptor().getDisplayName()).sorted().toList();
  }

  private static Throwable cause(Events events) {
    return events
        .list()
        .get(0)
        .getRequiredPayload(TestExecutionResult.class)
        .getThrowable()
        .orElseThrow();
  }

  @Test
  void unconfiguredItExposesNothing() {
    assertThat(
            engine()
                .selectors(DiscoverySelectors.selectPackage("dev.proef.runner.junit"))
                .execute()
                .testEvents()
                .count())
        .isZero();
    assertThat(
            configured()
                .selectors(DiscoverySelectors.selectMethod(getClass(), "stop"))
                .execute()
                .testEvents()
                .count())
        .isZero();
  }

  @Test
  void anAcceptedFindingFailsNoTest() throws IOException {
    Files.writeString(
        folder.path("proef.toml"),
        "\ncontract = {openapi = 'api.yaml', strict = true}\n",
        StandardOpenOption.APPEND);
    Files.writeString(
        folder.path("api.yaml"),
        "swagger: '2.0'\npaths: { /ok: { get: { responses: { 204: {} } } } }");
    assertThat(names(configured().execute().testEvents().failed())).contains("passes");
    Files.writeString(
        folder.path("proef-accepted.yaml"),
        "- { operation: GET /ok, kind: undocumented_status, status: 200 }");
    assertThat(names(configured().execute().testEvents().succeeded())).contains("passes");
  }

  @Test
  void eachScenarioIsATestOfOneRun() {
    EngineExecutionResults results = configured().execute();
    Events tests = results.testEvents();
    assertThat(names(tests.succeeded())).containsExactly("passes", "row [1]/é");
    assertThat(names(tests.aborted())).containsExactly("parked");
    assertThat(tests.skipped().map(event -> event.getRequiredPayload(String.class)))
        .containsExactly("@skip:slow");
    assertThat(names(results.containerEvents().succeeded()))
        .containsExactly("proef", "proef suite", "suite/shop.feature");
    assertThat(api.requests()).hasSize(6);
    AssertionFailedError failure = (AssertionFailedError) cause(tests.failed());
    assertThat(failure).hasMessageContainingAll("suite/packs/api.yaml:8", "hurl --test");
    assertThat(failure.getActual().getStringRepresentation()).contains("500");
    assertThat(failure.getStackTrace()[0].toString()).endsWith("(suite/shop.feature:6)");
  }

  @Test
  void theTestsOfOneRunShareAnActorsLogin() {
    folder.files(
        """
        === suite/packs/cast.yaml
        actors:
          ada: { login: { use: enter }, headers: { X-User: ada } }
        macros:
          enter:
            steps:
              - hurl: GET ${url:base}/enter
        === suite/shop.feature
        Feature: Shop
          Background:
            Given the actor is ada
          Scenario: one
            When I get ok
          Scenario: two
            When I get ok
        """);
    assertThat(names(configured().execute().testEvents().succeeded()))
        .containsExactly("one", "two");
    assertThat(api.requests().stream().map(it -> it.path() + it.headers("X-User")))
        .containsOnlyOnce("/enter[]")
        .filteredOn("/ok[ada]"::equals)
        .hasSize(2);
  }

  @Test
  void aTestKnowsItsLineAndRunsAloneByItsId() {
    TestDescriptor row =
        configured()
            .execute()
            .testEvents()
            .started()
            .map(event -> event.getTestDescriptor())
            .filter(test -> test.getDisplayName().startsWith("row"))
            .findFirst()
            .orElseThrow();
    FileSource source = (FileSource) row.getSource().orElseThrow();
    assertThat(source.getFile()).hasName("shop.feature");
    assertThat(source.getPosition().orElseThrow().getLine()).isEqualTo(17);
    api.clearRequests();
    DiscoverySelector id = DiscoverySelectors.selectUniqueId(row.getUniqueId().toString());
    assertThat(names(configured().selectors(id).execute().testEvents().finished()))
        .containsExactly("row [1]/é");
    assertThat(api.requests()).hasSize(3);
  }

  @Test
  void tagsFilter() {
    assertThat(
            names(
                configured()
                    .filters(TagFilter.includeTags("smoke"))
                    .execute()
                    .testEvents()
                    .finished()))
        .containsExactly("passes");
  }

  @Test
  void aFailedSetupFailsTheSuiteAndSkipsItsTests() {
    folder.write("suite/setup.feature", "Feature: Setup\n  Scenario: seed\n    When I get bad\n");
    EngineExecutionResults results = configured().execute();
    assertThat(names(results.testEvents().failed())).containsExactly("proef::setup");
    assertThat(cause(results.testEvents().failed())).hasMessageContaining("seed");
    assertThat(results.testEvents().skipped().count()).isEqualTo(5);
  }

  @Test
  void misconfiguredItHasOneFailingTestThatNoFilterHides() {
    folder.write("suite/new.feature", "Feature: F\n  Scenario: S\n    When nobody wrote this\n");
    for (EngineTestKit.Builder engine :
        List.of(configured(), configured().filters(TagFilter.includeTags("smoke")))) {
      Events tests = engine.execute().testEvents();
      assertThat(names(tests.finished())).containsExactly("proef::config");
      assertThat(cause(tests.failed()))
          .hasMessageContainingAll("suite/new.feature:3", "unbound_step");
    }
    folder.env("PROEF_HARNESS_SUITE", "su\uFFFDte");
    assertThat(cause(engine().execute().testEvents().failed()))
        .hasMessageContaining("PROEF_HARNESS_SUITE");
    assertThat(api.requests()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          proef.suite | nowhere | nowhere
          proef.config | nothing.toml | nothing.toml
          proef.env | staging | staging
          proef.env-file | missing.env | missing.env
          """)
  void aWrongParameterIsOneFailingTest(String key, String value, String message) {
    assertOneFailure(configured().configurationParameter(key, value), message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          proef.toml | [run | proef.toml
          proef.toml | run.suite = "suite"~url.base = "x"~http.timeout-ms = 0 | timeout-ms
          proef.toml | run.suite = "suite"~run.runs-dir = "proef.toml/runs"~url.base = "x" | cannot create the run directory
          proef.toml | run.suite = "suite"~url.base = "${secret:host}" | PROEF_SECRET_HOST
          .proef-state.json | [ | .proef-state.json
          suite/setup.feature | Feature: Empty | setup
          suite/shop.feature | Feature: Empty | no scenarios
          """)
  void aWrongFileIsOneFailingTest(String file, String text, String message) {
    folder.write(file, text.replace('~', '\n'));
    assertOneFailure(configured(), message);
  }

  @Test
  void aGlobalOfTheDefaultProfileIsNotSentUnderAnother() {
    folder
        .write("proef.toml", "run.suite = \"own\"\nenv.prod.url.base = \"" + api.url() + "\"\n")
        .write(".proef-state.json", "{\"id\": 7}")
        .write("own/a.feature", "Feature: F\nScenario: S\n* I delete it\n")
        .write(
            "own/packs/p.yaml",
            """
            macros:
              delete:
                match: I delete it
                steps:
                  - hurl: DELETE ${url:base}/${global:id}
            """);
    assertThat(
            cause(
                configured()
                    .configurationParameter("proef.env", "prod")
                    .execute()
                    .testEvents()
                    .failed()))
        .hasMessageContainingAll("globals belong to a profile", ".proef-profiles/prod");
    assertThat(api.requests()).isEmpty();
  }

  private void assertOneFailure(EngineTestKit.Builder engine, String message) {
    EngineExecutionResults results = engine.execute();
    assertThat(names(results.allEvents().failed())).containsExactly("proef::config");
    assertThat(names(results.testEvents().finished())).containsExactly("proef::config");
    assertThat(cause(results.testEvents().failed())).hasMessageContaining(message);
    assertThat(api.requests()).isEmpty();
  }
}
