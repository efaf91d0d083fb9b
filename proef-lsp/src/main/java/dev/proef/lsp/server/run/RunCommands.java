package dev.proef.lsp.server.run;

import com.google.gson.JsonObject;
import dev.proef.core.analysis.Phase;
import dev.proef.core.analysis.Prepared;
import dev.proef.core.analysis.Snapshot;
import dev.proef.core.emit.Artifact;
import dev.proef.core.event.ExitCode;
import dev.proef.core.event.RunEvent;
import dev.proef.core.event.RunSummary;
import dev.proef.core.feature.Scenario;
import dev.proef.core.feature.ScenarioId;
import dev.proef.lsp.ide.markdown.Masking;
import dev.proef.lsp.ide.results.Tally;
import dev.proef.lsp.server.protocol.Client;
import dev.proef.lsp.server.protocol.Refusal;
import dev.proef.lsp.server.protocol.Router;
import dev.proef.lsp.server.workspace.Document;
import dev.proef.lsp.server.workspace.Workspace;
import dev.proef.runner.project.DiagnosticsException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.eclipse.lsp4j.MessageType;
import org.eclipse.lsp4j.ShowDocumentParams;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.jspecify.annotations.Nullable;

/** The commands that run scenarios and show what they send and got. */
public final class RunCommands implements RunObserver {
  static final String RUN = "proef.run";
  static final String SHOW_ARTIFACT = "proef.showArtifact";
  static final String SHOW_LAST_RESULT = "proef.showLastResult";

  /**
   * @param status {@code passed}, {@code failed}, {@code cancelled} or {@code refused}
   */
  private record Verdict(
      String status, @Nullable String runId, int passed, int failed, int skipped, String message) {}

  private record Shown(String uri) {}

  private final Client client;
  private final Workspace workspace;
  private final Runs runs;
  private final Results results;
  private final Progress progress;

  private RunCommands(
      Router router, Client client, Workspace workspace, Runs runs, Results results) {
    this.client = client;
    this.workspace = workspace;
    this.runs = runs;
    this.results = results;
    this.progress = new Progress(router, client);
  }

  public static void register(
      Router router, Client client, Workspace workspace, Runs runs, Results results) {
    RunCommands commands = new RunCommands(router, client, workspace, runs, results);
    runs.listen(commands);
    runs.listen(commands.progress);
    router.command(RUN, Target.class, commands::run);
    router.command(SHOW_ARTIFACT, Target.class, (target, token) -> commands.showArtifact(target));
    router.command(SHOW_LAST_RESULT, Target.class, (target, token) -> commands.showResult(target));
    router.command(
        "proef.cancelRun",
        JsonObject.class,
        (none, token) -> {
          runs.cancelAll();
          return CompletableFuture.completedFuture(null);
        });
  }

  @Override
  public void event(Run run, RunEvent event) {
    if (event instanceof RunEvent.Notice notice
        && !client.option("showsResults", false)
        && hasSuite(run)) {
      client.show(MessageType.Warning, notice.message());
    }
  }

  private CompletableFuture<?> run(Target target, @Nullable Either<String, Integer> token) {
    Document document = target.document(workspace);
    List<ScenarioId> ids = target.in(document).stream().map(Scenario::id).toList();
    Run run = runs.start(document.project(), ids, target.environment());
    CompletableFuture<?> answer = run.then(outcome -> announce(verdict(run, outcome)));
    progress.follow(run, token, answer);
    return answer;
  }

  private Verdict announce(Verdict verdict) {
    if (!client.option("showsResults", false)) {
      MessageType type =
          switch (verdict.status) {
            case "refused" -> MessageType.Error;
            case "failed" -> MessageType.Warning;
            default -> MessageType.Info;
          };
      client.show(type, verdict.message);
    }
    return verdict;
  }

  private static Verdict verdict(Run run, Run.Outcome outcome) {
    RunSummary summary = outcome.summary();
    if (summary == null) {
      return new Verdict("refused", null, 0, 0, 0, "Nothing ran: " + outcome.refusal());
    }
    List<String> notes = new ArrayList<>();
    summary.failedPhases().forEach(it -> notes.add(it.name().toLowerCase(Locale.ROOT) + " failed"));
    summary
        .sla()
        .forEach(it -> notes.add("[sla] " + it.key() + " is exceeded: " + it.actualMs() + " ms"));
    Set<ScenarioId> selected = Set.copyOf(run.scenarios());
    notes.add(
        Tally.of(
            summary.results().stream().filter(it -> selected.contains(it.scenario().id())).toList(),
            selected.size()));
    boolean passed =
        hasSuite(run)
            ? summary.exitCode() == ExitCode.OK && summary.failed() == 0
            : summary.failedPhases().isEmpty();
    return new Verdict(
        summary.cancelled() ? "cancelled" : passed ? "passed" : "failed",
        summary.runId(),
        summary.passed(),
        summary.failed(),
        summary.skipped(),
        (summary.cancelled() ? "Cancelled: " : "") + String.join("; ", notes));
  }

  /** False for a run of setup or teardown alone, whose empty selection is no mistake. */
  private static boolean hasSuite(Run run) {
    return run.scenarios().stream().anyMatch(id -> run.snapshot().phaseOf(id.file()) == Phase.MAIN);
  }

  private CompletableFuture<?> showArtifact(Target target) {
    Document document = target.document(workspace);
    Snapshot snapshot = document.project().freeze(target.environment()).snapshot();
    Prepared prepared = snapshot.emit(target.in(document).get(0), Masking.withoutSecrets(snapshot));
    Artifact artifact =
        prepared
            .artifact()
            .orElseThrow(
                () ->
                    new Refusal(
                        "there is no artifact: "
                            + new DiagnosticsException(prepared.errors(), snapshot::source)
                                .getMessage()));
    return show(artifact.slug() + ".hurl", artifact.hurl().text());
  }

  private CompletableFuture<?> showResult(Target target) {
    Optional<String> page;
    if (target.uri() == null) {
      page = results.pageOfLastRun();
    } else {
      Document document = target.document(workspace);
      page =
          results.page(document.project(), target.in(document).stream().map(Scenario::id).toList());
    }
    return show("last-result.md", page.orElseThrow(() -> new Refusal("nothing has run yet")));
  }

  private CompletableFuture<?> show(String name, String text) {
    String uri = workspace.scratch().write(name, text);
    if (client.supports("window.showDocument.support")) {
      ShowDocumentParams params = new ShowDocumentParams(uri);
      params.setTakeFocus(true);
      client.tell("window/showDocument", params);
    } else {
      client.show(MessageType.Info, "Written to " + uri);
    }
    return CompletableFuture.completedFuture(new Shown(uri));
  }
}
