package dev.proef.lsp.server.run;

import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import dev.proef.core.analysis.PreparedScenario;
import dev.proef.core.analysis.Snapshot;
import dev.proef.core.emit.Artifact;
import dev.proef.core.event.RunEvent;
import dev.proef.core.event.RunSummary;
import dev.proef.core.event.ScenarioResult;
import dev.proef.core.event.Totals;
import dev.proef.core.event.Verdict;
import dev.proef.core.feature.Scenario;
import dev.proef.core.feature.ScenarioId;
import dev.proef.lsp.ide.markdown.Masking;
import dev.proef.lsp.ide.results.LastRun;
import dev.proef.lsp.ide.results.ResultPage;
import dev.proef.lsp.ide.results.ResultText;
import dev.proef.lsp.server.protocol.Client;
import dev.proef.lsp.server.protocol.Refusal;
import dev.proef.lsp.server.protocol.Router;
import dev.proef.lsp.server.workspace.Document;
import dev.proef.lsp.server.workspace.OpenProject;
import dev.proef.lsp.server.workspace.Workspace;
import dev.proef.runner.project.DiagnosticsException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.lsp4j.MessageType;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.jspecify.annotations.Nullable;

/** The commands that run scenarios and show what they send and got. */
public final class RunCommands implements RunObserver {
  static final String RUN = "proef.run";
  static final String FORGET = "proef.forgetCaptures";
  static final String SHOW_ARTIFACT = "proef.showArtifact";
  static final String SHOW_LAST_RESULT = "proef.showLastResult";

  /**
   * @param status {@code passed}, {@code failed}, {@code cancelled} or {@code refused}
   */
  private record Answer(
      String status, @Nullable String runId, int passed, int failed, int skipped, String message) {}

  /** The same words stand on the lens, the code action and the message's button. */
  static final String RESULT_TITLE = "Show last result";

  /** These editors ask a message's question in a prompt that holds the keyboard. */
  private static final Set<String> PROMPTING = Set.of("neovim", "eglot", "emacs", "helix");

  private record Shown(String uri) {}

  private final Client client;
  private final Workspace workspace;
  private final EditorRuns runs;
  private final LastRuns lastRuns;
  private final SendMemories memories;
  private final RunProgressBar progress;
  private final DoubleClicks clicks = new DoubleClicks();
  private @Nullable EditorRun latest;

  public RunCommands(
      Router router,
      Client client,
      Workspace workspace,
      EditorRuns runs,
      LastRuns lastRuns,
      SendMemories memories) {
    this.memories = memories;
    this.client = client;
    this.workspace = workspace;
    this.runs = runs;
    this.lastRuns = lastRuns;
    this.progress = new RunProgressBar(router, client);
  }

  public void register(Router router) {
    runs.listen(this);
    runs.listen(progress);
    router.deferredCommand(RUN, CommandTarget.class, this::run);
    router.deferredCommand(
        SHOW_ARTIFACT, CommandTarget.class, (target, token) -> showArtifact(target));
    router.deferredCommand(
        SHOW_LAST_RESULT,
        CommandTarget.class,
        (target, token) -> CompletableFuture.completedFuture(showResult(target)));
    router.command(
        FORGET,
        CommandTarget.class,
        target -> {
          memories.forget(target.document(workspace));
          client.refresh("codeLens");
        });
    router.command("proef.cancelRun", JsonObject.class, none -> runs.cancelAll());
  }

  @Override
  public void started(EditorRun run) {
    latest = run;
  }

  @Override
  public void event(EditorRun run, RunEvent event) {
    if (event instanceof RunEvent.Notice notice
        && !client.option("showsResults", false)
        && run.hasSuite()) {
      client.show(MessageType.Warning, notice.message());
    }
  }

  private CompletableFuture<?> run(CommandTarget target, @Nullable Either<String, Integer> token) {
    Document document = target.document(workspace);
    OpenProject project = document.project();
    List<Scenario> scenarios = target.in(document);
    OpenProject.Frozen frozen = project.freeze(target.environment());
    Optional<EditorRun> same =
        clicks.repeated(project, frozen.snapshot(), scenarios, target.click());
    if (same.isPresent()) {
      return same.get().then(outcome -> answer(same.get(), outcome));
    }
    EditorRun run =
        frozen.snapshot().fragmentFile(document.id()).isPresent()
            ? runs.send(project, frozen, scenarios.get(0), memories)
            : runs.start(project, frozen, scenarios, null);
    clicks.started(run);
    CompletableFuture<?> answer = run.then(outcome -> announce(run, answer(run, outcome)));
    progress.follow(run, token, answer);
    return answer;
  }

  private Answer announce(EditorRun run, Answer answer) {
    if (client.option("showsResults", false)) {
      return answer;
    }
    MessageType type =
        switch (answer.status) {
          case "refused" -> MessageType.Error;
          case "failed" -> MessageType.Warning;
          default -> MessageType.Info;
        };
    if (run.isOfHurlFile()
        && !answer.status.equals("refused")
        && client.supports("window.showDocument.support")) {
      // Whoever sends a request wants to see the reply.
      showResult(run);
    } else if (hasButtons()) {
      client.offer(type, answer.message, List.of(RESULT_TITLE), pressed -> showResult(run));
    } else {
      client.show(type, answer.message);
    }
    return answer;
  }

  private boolean hasButtons() {
    return client.supports("window.showDocument.support")
        && !(client.said("clientInfo.name") instanceof JsonPrimitive name
            && PROMPTING.contains(name.getAsString().toLowerCase(Locale.ROOT)));
  }

  private static Answer answer(EditorRun run, EditorRun.Outcome outcome) {
    RunSummary summary = outcome.summary();
    if (summary == null) {
      return new Answer(
          "refused", null, 0, 0, 0, "Nothing ran: " + outcome.refusal().orElseThrow());
    }
    Set<ScenarioId> selected =
        run.scenarios().stream().map(Scenario::id).collect(Collectors.toSet());
    List<ScenarioResult> results =
        summary.results().stream().filter(it -> selected.contains(it.scenario().id())).toList();
    Verdict verdict = outcome.verdict();
    Totals totals = summary.totals();
    return new Answer(
        verdict.passed() ? "passed" : verdict.has(Verdict.Kind.CANCELLED) ? "cancelled" : "failed",
        summary.runId(),
        totals.passed(),
        totals.failed(),
        totals.skipped(),
        ResultText.of(results, 0, selected.size(), run.reasons(outcome)));
  }

  private CompletableFuture<?> showArtifact(CommandTarget target) {
    Document document = target.document(workspace);
    Snapshot snapshot = document.project().freeze(target.environment()).snapshot();
    if (snapshot.feature(document.id()).isEmpty()) {
      throw new Refusal("only a scenario has an artifact");
    }
    PreparedScenario prepared =
        snapshot.preparer().emit(target.in(document).get(0), Masking.withoutSecrets(snapshot));
    Artifact artifact = prepared.artifact().orElse(null);
    if (artifact == null) {
      String why = new DiagnosticsException(prepared.errors(), snapshot::source).getMessage();
      throw new Refusal("there is no artifact: " + why);
    }
    return CompletableFuture.completedFuture(
        show(artifact.slug() + ".hurl", artifact.hurl().text()));
  }

  private @Nullable Shown showResult(CommandTarget target) {
    if (target.uri() == null) {
      return latest == null ? nothingToShow() : showResult(latest);
    }
    Document document = target.document(workspace);
    return showResult(document.project(), target.in(document).stream());
  }

  /** Its selection, with its setup and teardown. */
  private @Nullable Shown showResult(EditorRun run) {
    Stream<Scenario> around =
        lastRuns.in(run.project()).stream().filter(it -> it.number() == run.id()).map(LastRun::ran);
    return showResult(run.project(), Stream.concat(run.scenarios().stream(), around));
  }

  private @Nullable Shown showResult(OpenProject project, Stream<Scenario> scenarios) {
    List<LastRun> known =
        scenarios
            .map(Scenario::key)
            .distinct()
            .flatMap(key -> lastRuns.of(project, key).stream())
            .toList();
    return known.isEmpty()
        ? nothingToShow()
        : show("last-result.md", ResultPage.of(known, project.environment().orElse(null)));
  }

  /** A message, since IntelliJ shows no error of a command. */
  private @Nullable Shown nothingToShow() {
    client.show(MessageType.Info, "This has not run yet.");
    return null;
  }

  private Shown show(String name, String text) {
    String uri = workspace.scratch().write(name, text);
    if (client.supports("window.showDocument.support")) {
      client.showDocument(uri);
    } else {
      client.show(MessageType.Info, "Written to " + uri);
    }
    return new Shown(uri);
  }
}
