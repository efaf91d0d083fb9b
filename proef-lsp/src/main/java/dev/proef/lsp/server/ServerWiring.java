package dev.proef.lsp.server;

import dev.proef.lsp.debug.HostedSessions;
import dev.proef.lsp.server.fix.FixOffers;
import dev.proef.lsp.server.fix.FormatHandler;
import dev.proef.lsp.server.fix.PlaceCommand;
import dev.proef.lsp.server.fix.ReshapeOffers;
import dev.proef.lsp.server.fix.UnusedHints;
import dev.proef.lsp.server.fix.VariableWarnings;
import dev.proef.lsp.server.language.ActionHandler;
import dev.proef.lsp.server.language.CompletionHandler;
import dev.proef.lsp.server.language.HoverHandler;
import dev.proef.lsp.server.language.LensHandler;
import dev.proef.lsp.server.navigation.EditorRefresh;
import dev.proef.lsp.server.navigation.HintHandler;
import dev.proef.lsp.server.navigation.NavigationHandler;
import dev.proef.lsp.server.navigation.OperationLenses;
import dev.proef.lsp.server.navigation.OutlineHandler;
import dev.proef.lsp.server.navigation.RenameHandler;
import dev.proef.lsp.server.navigation.TokenHandler;
import dev.proef.lsp.server.navigation.UsageLenses;
import dev.proef.lsp.server.protocol.AnalysisLoop;
import dev.proef.lsp.server.protocol.Client;
import dev.proef.lsp.server.protocol.LspConnection;
import dev.proef.lsp.server.protocol.Router;
import dev.proef.lsp.server.run.AcceptOffers;
import dev.proef.lsp.server.run.EditorRuns;
import dev.proef.lsp.server.run.ExpectOffers;
import dev.proef.lsp.server.run.LastRuns;
import dev.proef.lsp.server.run.ResultPublisher;
import dev.proef.lsp.server.run.RunCommands;
import dev.proef.lsp.server.run.RunOffers;
import dev.proef.lsp.server.run.SendMemories;
import dev.proef.lsp.server.testing.ExplorerMessages;
import dev.proef.lsp.server.workspace.DiskChanges;
import dev.proef.lsp.server.workspace.ProfileOffers;
import dev.proef.lsp.server.workspace.Publisher;
import dev.proef.lsp.server.workspace.Startup;
import dev.proef.lsp.server.workspace.Workspace;
import java.util.List;

/** The wiring: every feature of the server is registered here, with one line. */
final class ServerWiring implements AutoCloseable {
  private final Workspace workspace;
  private final DiskChanges watching;
  private final EditorRuns runs;
  private final HostedSessions debugging;

  ServerWiring(LspConnection connection, Startup startup) {
    Router router = connection.router();
    Client client = connection.client();
    AnalysisLoop loop = connection.loop();
    workspace = new Workspace(router, client, loop, startup);
    watching = new DiskChanges(router, client, loop, workspace);
    Publisher publisher = new Publisher(router, client, loop, workspace);

    runs = new EditorRuns(client, loop);
    router.onShutdown(runs::cancelAll);
    LastRuns lastRuns = new LastRuns(workspace);
    // LastRuns listens first, because the other listeners read it.
    runs.listen(lastRuns);
    runs.listen(new ResultPublisher(client, workspace, publisher, lastRuns));
    SendMemories memories = new SendMemories(workspace);
    new RunCommands(router, client, workspace, runs, lastRuns, memories).register(router);

    RunOffers runOffers = new RunOffers(client, runs, lastRuns, memories);
    ExplorerMessages.register(router, client, publisher, workspace, runs, lastRuns);
    debugging = new HostedSessions(router, client, loop, workspace, runs, startup);

    CompletionHandler.register(router, client, workspace, lastRuns);
    HoverHandler.register(router, client, workspace);
    NavigationHandler.register(router, client, workspace);
    RenameHandler.register(router, client, workspace);
    OutlineHandler.register(router, client, workspace);
    TokenHandler.register(router, workspace);
    HintHandler.register(router, workspace, lastRuns);
    EditorRefresh.register(client, loop, workspace);
    OperationLenses operations = new OperationLenses(client, loop, workspace);
    UsageLenses usages = new UsageLenses(router, client, workspace, operations);
    LensHandler.register(router, workspace, List.of(runOffers::lenses, usages::lenses), operations);
    FormatHandler.register(router, client, workspace);
    VariableWarnings.register(workspace, publisher);
    PlaceCommand.register(router, client);
    FixOffers fixOffers = new FixOffers(client, UnusedHints.register(workspace, publisher));
    ReshapeOffers reshapeOffers = new ReshapeOffers(router, client, workspace);
    ActionHandler.register(
        router,
        client,
        workspace,
        List.of(
            fixOffers::actions,
            new AcceptOffers(router, client, workspace, lastRuns)::actions,
            reshapeOffers::actions,
            new ExpectOffers(client, lastRuns)::actions,
            runOffers::actions,
            new ProfileOffers(client)::actions));
  }

  @Override
  public void close() {
    debugging.close();
    runs.close();
    watching.close();
    workspace.scratch().close();
  }
}
