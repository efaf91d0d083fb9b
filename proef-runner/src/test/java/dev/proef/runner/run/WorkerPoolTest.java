package dev.proef.runner.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proef.core.analysis.Phase;
import dev.proef.core.analysis.PreparedScenario;
import dev.proef.core.analysis.Snapshot;
import dev.proef.core.config.HttpSettings;
import dev.proef.core.emit.Artifact;
import dev.proef.core.emit.PlainHurl;
import dev.proef.core.engine.AssertResult;
import dev.proef.core.engine.Cancellation;
import dev.proef.core.engine.Engine;
import dev.proef.core.engine.EntryResult;
import dev.proef.core.engine.Evaluation;
import dev.proef.core.engine.Session;
import dev.proef.core.engine.World;
import dev.proef.core.event.Fault;
import dev.proef.core.event.Place;
import dev.proef.core.event.ScenarioInfo;
import dev.proef.core.event.ScenarioResult;
import dev.proef.core.event.Status;
import dev.proef.core.event.StepResult;
import dev.proef.core.feature.ScenarioId;
import dev.proef.core.feature.ScenarioKey;
import dev.proef.core.hurl.Entry;
import dev.proef.core.text.FileId;
import dev.proef.core.text.Source;
import dev.proef.core.text.Span;
import dev.proef.runner.hurlengine.HurlEngine;
import dev.proef.runner.project.Environment;
import dev.proef.runner.project.Globals;
import dev.proef.runner.project.Project;
import dev.proef.runner.project.ProjectFiles;
import dev.proef.runner.property.LastFailures;
import dev.proef.runner.property.PropertyPlan;
import dev.proef.runner.redact.Redactor;
import dev.proef.runner.testing.Folder;
import dev.proef.runner.testing.MockServer;
import dev.proef.runner.testing.Received;
import dev.proef.runner.testing.Reply;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Which jobs the pool takes, and what it does about an engine that misbehaves. */
@Timeout(60)
class WorkerPoolTest {
  @TempDir Path directory = Path.of("");
  private final Cancellation interrupt = new Cancellation();

  @Test
  void aScenarioThatIgnoresAnInterruptIsGivenUp() {
    Semaphore released = new Semaphore(0);
    List<ScenarioResult> results =
        run(
            () -> {
              interrupt.cancel();
              released.acquireUninterruptibly();
            });
    released.release();
    assertThat(results)
        .map(ScenarioResult::reason)
        .containsExactly(ScenarioResult.CANCELLED, ScenarioResult.CANCELLED);
  }

  @Test
  void aCrashFailsItsScenarioAndTheNextStillRuns() {
    List<ScenarioResult> results =
        run(
            () -> {
              throw new StackOverflowError();
            });
    assertThat(results).map(ScenarioResult::fault).containsExactly(Fault.SYSTEM, Fault.SYSTEM);
  }

  @Test
  void plainEntriesOfAHurlFileRunAsAJob() {
    String text =
        "GET {0}/never\n\nGET {0}/a\nHTTP 200\n[Captures]\nid: body\n\nGET {0}/{{id}}\nHTTP 404";
    try (MockServer server = MockServer.start().otherwise(request -> Reply.text("b"))) {
      new Folder(directory)
          .write("proef.toml", "[run]\nfragments = \"hurl\"\n")
          .write("hurl/api.hurl", text.replace("{0}", server.url()));
      ScenarioResult result =
          run(new HurlEngine(Map.of()), WorkerPoolTest::entriesFromLineThree).get(0);

      assertThat(server.requests()).map(Received::path).containsExactly("/a", "/b");
      assertThat(result.fault()).isEqualTo(Fault.TEST);
      assertThat(result.steps())
          .map(StepResult::status)
          .containsExactly(Status.PASSED, Status.FAILED);
      assertThat(result.steps().get(1).step().text()).isEqualTo("GET " + server.url() + "/{{id}}");
      assertThat(result.steps().get(1).failures().get(0).place()).hasToString("hurl/api.hurl:9");
    }
  }

  private static List<Job> entriesFromLineThree(Snapshot snapshot) {
    Source file = snapshot.source(new FileId("hurl/api.hurl")).orElseThrow();
    Span entries = new Span(file.text().indexOf("\n\n") + 2, file.text().length());
    ScenarioId id = new ScenarioId(file.id(), "entries");
    Artifact artifact = PlainHurl.artifact(id, "api", file, file.slice(entries), new TreeMap<>());
    ScenarioInfo info =
        new ScenarioInfo(
            id,
            ScenarioKey.ofName(id),
            Phase.MAIN,
            new Place(file.at(entries), 3),
            List.of(),
            "api",
            false);
    return List.of(
        new Job(
            info,
            (globals, runId) -> new PreparedScenario(Optional.of(artifact), List.of()),
            null,
            false));
  }

  private List<ScenarioResult> run(Runnable entry) {
    return run((http, root) -> session(entry), WorkerPoolTest::scenarios);
  }

  private List<ScenarioResult> run(Engine engine, Function<Snapshot, List<Job>> jobs) {
    new Folder(directory)
        .write(
            "tests/packs/p.yaml",
            "macros: {m: {match: it runs, steps: [{hurl: 'GET http://localhost/'}]}}")
        .write(
            "tests/a.feature", "Feature: F\nScenario: a\nWhen it runs\nScenario: b\nWhen it runs");
    ProjectFiles files =
        Project.open(
                new Project.Request(
                    directory, null, null, new Environment(Map.of()), Map.of(), null))
            .load();
    Snapshot snapshot = Snapshot.of(files.inputs("id"));
    Redactor redactor = new Redactor();
    try (EventQueue events = new EventQueue(redactor, true, List.of())) {
      RunContext context =
          new RunContext(
              "id",
              snapshot,
              engine,
              HttpSettings.DEFAULTS,
              Map.of(),
              Globals.load(directory, null),
              new ArtifactFiles(directory, files.names()),
              redactor,
              events,
              new PropertyPlan(
                  1,
                  0,
                  Duration.ZERO,
                  Optional.empty(),
                  token -> "",
                  new LastFailures(directory, events::warnOnce)),
              Optional.empty(),
              null,
              new Logins());
      return WorkerPool.run(
          context, new StopSignals(interrupt), jobs.apply(snapshot), 1, Long.MAX_VALUE, it -> it);
    }
  }

  private static List<Job> scenarios(Snapshot snapshot) {
    return snapshot.features(Phase.MAIN).get(0).scenarios().stream()
        .map(
            it ->
                new Job(
                    new ScenarioInfo(
                        it.id(),
                        ScenarioKey.ofName(it.id()),
                        Phase.MAIN,
                        new Place(it.location(), it.line()),
                        List.of(),
                        it.name(),
                        false),
                    (globals, runId) -> snapshot.preparer().prepare(it, globals, runId),
                    null,
                    false))
        .toList();
  }

  private static Session session(Runnable body) {
    return new Session() {
      @Override
      public Optional<List<AssertResult>> judgeLatest(
          Entry entry, Span asserts, World world, Cancellation cancellation) {
        return Optional.empty();
      }

      @Override
      public EntryResult run(
          Entry entry, World world, Cancellation token, Session.Listener listener) {
        body.run();
        throw new IllegalStateException("too late to be heard");
      }

      @Override
      public Evaluation evaluate(String expression, World world) {
        throw new UnsupportedOperationException();
      }

      @Override
      public void close() {}
    };
  }
}
