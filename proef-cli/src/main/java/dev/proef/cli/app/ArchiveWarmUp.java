package dev.proef.cli.app;

import dev.proef.cli.command.Cli;
import dev.proef.cli.command.Host;
import dev.proef.cli.demo.Example;
import dev.proef.lsp.server.LanguageServer;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * Runs the demo and a short editor session in a scratch directory, so that a JVM can archive or
 * list the classes that real commands load.
 */
public final class ArchiveWarmUp {
  private static final int PATIENCE_SECONDS = 20;
  private static final String INTRODUCTION =
      """
      "processId":0,"workspaceFolders":[{"uri":"%s","name":"example"}],
      "capabilities":{"workspace":{"didChangeWatchedFiles":{"dynamicRegistration":true}}}
      """;

  private ArchiveWarmUp() {}

  /** Takes the directory, which the caller removes. */
  public static void main(String[] arguments) throws IOException {
    Path directory = Files.createDirectories(Path.of(arguments[0]).toAbsolutePath());
    Map<String, String> environment = Map.of("PROEF_CONFIG_DIR", directory.toString());
    OutputStream nowhere = OutputStream.nullOutputStream();
    Main.configureLibraries();
    new HeadStart().run();
    // The real environment stays out of the commands, but its classes are needed.
    Objects.requireNonNull(Map.copyOf(System.getenv()));
    // On a terminal the demo would stay up.
    Host piped = Host.piped(directory, environment, System.in, nowhere, nowhere, Signals.listen());
    int code = Cli.run(List.of("demo", "."), piped);
    Host host = Main.host(directory, environment, nowhere, nowhere);
    Cli.run(List.of("test", "--dry-run", "--jobs", "1"), host);
    Cli.run(List.of("explain"), host);
    edit(directory, environment);
    System.exit(code);
  }

  private static void edit(Path directory, Map<String, String> environment) throws IOException {
    CompletableFuture<Boolean> diagnosed = new CompletableFuture<>();
    CompletableFuture<Boolean> answered = new CompletableFuture<>();
    OutputStream watched =
        new OutputStream() {
          @Override
          public void write(int b) {}

          @Override
          public void write(byte[] bytes, int offset, int length) {
            String text = new String(bytes, offset, length, StandardCharsets.UTF_8);
            if (text.contains("unbound_step")) {
              diagnosed.complete(true);
            }
            if (text.contains("\"last\"")) {
              answered.complete(true);
            }
          }
        };
    try (PipedOutputStream client = new PipedOutputStream()) {
      InputStream in = new PipedInputStream(client, 1 << 16);
      new Thread(() -> LanguageServer.serve(in, watched, directory, environment, List.of()))
          .start();
      String document =
          "\"textDocument\":{\"uri\":\""
              + directory.resolve(Example.FIRST_FEATURE).toUri().toASCIIString()
              + "\"";
      String cursor = document + "},\"position\":{\"line\":2,\"character\":12}";
      String text = "Feature: F\\nScenario: S\\nWhen the task is opened\\nAnd the task is opend\\n";
      send(client, "1", "initialize", INTRODUCTION.formatted(directory.toUri().toASCIIString()));
      send(client, "", "initialized", "");
      send(
          client,
          "",
          "textDocument/didOpen",
          document + ",\"languageId\":\"gherkin\",\"version\":1,\"text\":\"" + text + "\"}");
      diagnosed.completeOnTimeout(false, PATIENCE_SECONDS, TimeUnit.SECONDS).join();
      send(
          client,
          "",
          "textDocument/didChange",
          document + ",\"version\":2},\"contentChanges\":[{\"text\":\"" + text + "\"}]");
      for (String method : List.of("completion", "definition", "hover")) {
        send(client, method, "textDocument/" + method, cursor);
      }
      send(client, "last", "textDocument/codeLens", document + "}");
      answered.completeOnTimeout(false, PATIENCE_SECONDS, TimeUnit.SECONDS).join();
    }
  }

  private static void send(OutputStream client, String id, String method, String params)
      throws IOException {
    String message =
        "{\"jsonrpc\":\"2.0\","
            + (id.isEmpty() ? "" : "\"id\":\"" + id + "\",")
            + "\"method\":\""
            + method
            + "\",\"params\":{"
            + params
            + "}}";
    client.write(
        ("Content-Length: " + message.length() + "\r\n\r\n" + message)
            .getBytes(StandardCharsets.US_ASCII));
    client.flush();
  }
}
