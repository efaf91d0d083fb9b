package dev.proef.dist;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.InitializedParams;
import org.eclipse.lsp4j.MessageParams;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.eclipse.lsp4j.TextDocumentItem;
import org.eclipse.lsp4j.WorkspaceFolder;
import org.eclipse.lsp4j.jsonrpc.Launcher;
import org.eclipse.lsp4j.jsonrpc.services.JsonNotification;
import org.eclipse.lsp4j.services.LanguageServer;

/** The shortest whole session of an editor with an installed server. */
final class Session {
  private static final int PATIENCE = 120;

  private final CompletableFuture<PublishDiagnosticsParams> first = new CompletableFuture<>();

  private Session() {}

  /** Opens a feature of the example with a typo, which the server mends from the packs on disk. */
  static void correctsATypo(ProcessBuilder command, String folder, String feature)
      throws Exception {
    Process process = command.redirectError(ProcessBuilder.Redirect.INHERIT).start();
    try {
      Session session = new Session();
      Launcher<LanguageServer> launcher =
          Launcher.createLauncher(
              session, LanguageServer.class, process.getInputStream(), process.getOutputStream());
      var listening = launcher.startListening();
      LanguageServer server = launcher.getRemoteProxy();
      InitializeParams introduction = new InitializeParams();
      introduction.setCapabilities(new ClientCapabilities());
      introduction.setWorkspaceFolders(List.of(new WorkspaceFolder(folder, "example")));
      server.initialize(introduction).get(PATIENCE, SECONDS);
      server.initialized(new InitializedParams());
      String text = "Feature: F\n  Scenario: S\n    When the task is opéned\n";
      server
          .getTextDocumentService()
          .didOpen(
              new DidOpenTextDocumentParams(
                  new TextDocumentItem(folder + feature, "gherkin", 1, text)));
      PublishDiagnosticsParams published = session.first.get(PATIENCE, SECONDS);
      assertThat(published.getUri()).endsWith(feature);
      assertThat(published.getDiagnostics().toString())
          .contains("unbound_step", "opéned", "the task is opened");
      server.shutdown().get(PATIENCE, SECONDS);
      server.exit();
      assertThat(process.onExit().get(PATIENCE, SECONDS).exitValue()).isZero();
      listening.get(PATIENCE, SECONDS);
    } finally {
      process.descendants().forEach(ProcessHandle::destroy);
      process.destroy();
    }
  }

  @JsonNotification("textDocument/publishDiagnostics")
  public void diagnosed(PublishDiagnosticsParams published) {
    if (published.getUri().endsWith(".feature") && !published.getDiagnostics().isEmpty()) {
      first.complete(published);
    }
  }

  @JsonNotification("window/logMessage")
  public void logged(MessageParams message) {}
}
