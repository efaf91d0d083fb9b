package dev.proef.lsp.server.testing;

import com.google.gson.JsonObject;
import dev.proef.lsp.server.protocol.Client;
import dev.proef.lsp.server.protocol.Loop;
import dev.proef.lsp.server.protocol.Router;
import dev.proef.lsp.server.run.Runs;
import dev.proef.lsp.server.workspace.Workspace;

/** The entry point of this package. */
public final class ExplorerMessages {
  private ExplorerMessages() {}

  public static void register(
      Router router, Client client, Loop loop, Workspace workspace, Runs runs) {
    TestTree tree = new TestTree(client, loop, workspace);
    RunFeed feed = new RunFeed(client, workspace, runs);
    LastRuns lastRuns = new LastRuns(workspace);
    Runnable watch =
        () -> {
          if (!tree.isWatched()) {
            runs.listen(lastRuns);
            runs.listen(feed);
          }
          tree.sendAll();
        };
    // After a restart, an explorer drops whatever the first tree lacks.
    router.deferredRequest(
        "proef/watchTests", JsonObject.class, none -> workspace.searched().thenRun(watch));
    router.request("proef/run", RunFeed.Start.class, feed::start);
    router.request("proef/cancelRun", RunFeed.Cancel.class, feed::cancel);
    router.request("proef/result", ScenarioRef.class, lastRuns::result);
    router.request(
        "proef/valueEdits", ValueEdits.Params.class, params -> ValueEdits.of(params, lastRuns));
  }
}
