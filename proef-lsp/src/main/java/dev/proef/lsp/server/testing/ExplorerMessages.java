package dev.proef.lsp.server.testing;

import com.google.gson.JsonObject;
import dev.proef.lsp.ide.results.LastRun;
import dev.proef.lsp.server.protocol.Client;
import dev.proef.lsp.server.protocol.Router;
import dev.proef.lsp.server.run.EditorRuns;
import dev.proef.lsp.server.run.LastRuns;
import dev.proef.lsp.server.workspace.OpenProject;
import dev.proef.lsp.server.workspace.Publisher;
import dev.proef.lsp.server.workspace.Workspace;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** The entry point of this package. */
public final class ExplorerMessages {
  private ExplorerMessages() {}

  public static void register(
      Router router,
      Client client,
      Publisher publisher,
      Workspace workspace,
      EditorRuns runs,
      LastRuns lastRuns) {
    TestTree tree = new TestTree(client, publisher, workspace);
    RunFeed feed = new RunFeed(client, workspace, runs);
    Runnable watch =
        () -> {
          if (!tree.isWatched()) {
            runs.listen(feed);
          }
          tree.sendAll();
        };
    // After a restart, an explorer drops whatever the first tree lacks.
    router.deferredRequest(
        "proef/watchTests", JsonObject.class, none -> workspace.searched().thenRun(watch));
    router.request("proef/run", RunFeed.Start.class, feed::start);
    router.request("proef/cancelRun", RunFeed.Cancel.class, feed::cancel);
    router.request(
        "proef/result",
        ScenarioRef.class,
        ref -> find(workspace, lastRuns, ref, ResultView::of).orElse(null));
    router.request(
        "proef/expectResponse",
        ExpectedResponse.Params.class,
        params ->
            find(
                    workspace,
                    lastRuns,
                    params.scenario(),
                    (project, last) -> ExpectedResponse.of(params, project, last))
                .orElseThrow(ValueEdits::gone));
    router.request(
        "proef/valueEdits",
        ValueEdits.Params.class,
        params ->
            find(
                    workspace,
                    lastRuns,
                    params.scenario(),
                    (project, last) -> ValueEdits.of(params, project, last))
                .orElseThrow(ValueEdits::gone));
  }

  private static <T> Optional<T> find(
      Workspace workspace,
      LastRuns lastRuns,
      @Nullable ScenarioRef given,
      BiFunction<OpenProject, LastRun, T> answer) {
    ScenarioRef ref = ScenarioRef.whole(given);
    return workspace
        .find(ref.uri())
        .flatMap(
            file ->
                lastRuns
                    .of(file.project(), ref.keyIn(file))
                    .map(last -> answer.apply(file.project(), last)));
  }
}
