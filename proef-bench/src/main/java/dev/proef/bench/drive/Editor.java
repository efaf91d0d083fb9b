package dev.proef.bench.drive;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** One language server, driven by nothing but standard LSP. */
public final class Editor implements AutoCloseable {
  private static final int INCREMENTAL = 2;

  private final Process process;
  private final Wire wire;
  private final JsonNode capabilities;
  private final Set<String> withErrors = new HashSet<>();
  private int version;

  public Editor(Subject subject, Path root, String url) throws IOException, InterruptedException {
    process = subject.process(root, url, "lsp").start();
    wire = new Wire(process, this::notified);
    try {
      Map<String, Object> watching =
          Map.of("didChangeWatchedFiles", Map.of("dynamicRegistration", true));
      Map<String, Object> params =
          Map.of(
              "processId", ProcessHandle.current().pid(),
              "rootUri", uri(root),
              "workspaceFolders", List.of(Map.of("uri", uri(root), "name", "bench")),
              "capabilities", Map.of("workspace", watching));
      capabilities = result(wire.request("initialize", params)).path("capabilities");
      wire.tell("initialized", Map.of());
    } catch (IOException e) {
      process.destroyForcibly();
      throw e;
    }
  }

  /** Whether the server has a capability such as {@code hoverProvider}. */
  public boolean offers(String provider) {
    return capabilities.path(provider).isObject() || capabilities.path(provider).asBoolean();
  }

  public void open(Typo typo) throws IOException {
    String name = typo.file().toString();
    String language =
        name.endsWith(".feature") ? "gherkin" : name.substring(name.lastIndexOf('.') + 1);
    wire.tell(
        "textDocument/didOpen",
        Map.of(
            "textDocument",
            Map.of(
                "uri",
                uri(typo.file()),
                "languageId",
                language,
                "version",
                ++version,
                "text",
                typo.text())));
  }

  public void closeFile(Path file) throws IOException {
    wire.tell("textDocument/didClose", Map.of("textDocument", Map.of("uri", uri(file))));
  }

  /** Makes the next keystroke of a typo, without waiting for anything. */
  public void type(Typo typo) throws IOException {
    typo.toggle();
    JsonNode sync = capabilities.path("textDocumentSync");
    boolean incremental = (sync.isObject() ? sync.path("change") : sync).asInt() == INCREMENTAL;
    wire.tell(
        "textDocument/didChange",
        Map.of(
            "textDocument", Map.of("uri", uri(typo.file()), "version", ++version),
            "contentChanges", List.of(incremental ? typo.change() : Map.of("text", typo.text()))));
  }

  /** Tells the server that a file has appeared on disk, or has gone. */
  public void noticed(Path file) throws IOException {
    int type = Files.exists(file) ? 1 : 3;
    wire.tell(
        "workspace/didChangeWatchedFiles",
        Map.of("changes", List.of(Map.of("uri", uri(file), "type", type))));
  }

  /** Waits until each of the files shows an error, or until none does. */
  public synchronized void awaitErrors(List<Path> files, boolean shown)
      throws IOException, InterruptedException {
    long start = System.nanoTime();
    for (Path file : files) {
      String uri = uri(file);
      while (withErrors.contains(uri) != shown) {
        if (!process.isAlive() || Subject.millisSince(start) > Subject.PATIENCE_SECONDS * 1000) {
          throw new IOException("the diagnostics of " + file.getFileName() + " did not come");
        }
        wait(1000);
      }
    }
  }

  /** Asks about a position, and refuses an answer that says nothing. */
  public void ask(String method, Path file, int line, int column)
      throws IOException, InterruptedException {
    JsonNode answer =
        result(
            wire.request(
                "textDocument/" + method,
                Map.of(
                    "textDocument",
                    Map.of("uri", uri(file)),
                    "position",
                    Typo.position(line, column))));
    if ((answer.has("items") ? answer.get("items") : answer).isEmpty()) {
      throw new IOException(method + " found nothing");
    }
  }

  /** The command of the first lens on a line. */
  public JsonNode lens(Path file, int line) throws IOException, InterruptedException {
    for (JsonNode lens :
        result(
            wire.request(
                "textDocument/codeLens", Map.of("textDocument", Map.of("uri", uri(file)))))) {
      if (lens.at("/range/start/line").asInt() == line) {
        return (lens.hasNonNull("command") ? lens : result(wire.request("codeLens/resolve", lens)))
            .get("command");
      }
    }
    throw new IOException("no lens is on line " + (line + 1));
  }

  /** Clicks a lens. The answer comes when its run ends. */
  public CompletableFuture<JsonNode> click(JsonNode command) throws IOException {
    return wire.request(
        "workspace/executeCommand",
        Map.of("command", command.get("command"), "arguments", command.path("arguments")));
  }

  public static JsonNode result(CompletableFuture<JsonNode> pending)
      throws IOException, InterruptedException {
    try {
      JsonNode response = pending.get(Subject.PATIENCE_SECONDS, TimeUnit.SECONDS);
      if (response.has("error")) {
        throw new IOException(response.at("/error/message").asText());
      }
      return response.path("result");
    } catch (ExecutionException | TimeoutException e) {
      throw new IOException("the server did not answer", e);
    }
  }

  /** Waits until the server has finished what it does in the background. */
  public void settle() throws InterruptedException {
    long used = -1000;
    for (int round = 0; round < Subject.PATIENCE_SECONDS * 4; round++) {
      long now = processorMillis();
      if (now - used <= 10) {
        return;
      }
      used = now;
      Thread.sleep(250);
    }
  }

  /** What all of the server's threads have used so far. */
  public long processorMillis() {
    return process.info().totalCpuDuration().orElse(Duration.ZERO).toMillis();
  }

  /**
   * A figure of Linux's {@code /proc/<pid>/status} in megabytes: {@code VmHWM} or {@code VmRSS}.
   */
  public double memory(String field) throws IOException {
    for (String line :
        Files.readAllLines(Path.of("/proc", String.valueOf(process.pid()), "status"))) {
      if (line.startsWith(field + ":")) {
        return Long.parseLong(line.replaceAll("[^0-9]", "")) * 1024 / 1e6;
      }
    }
    throw new IOException("the system does not report " + field);
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }

  private synchronized void notified(String method, JsonNode params) {
    if (method.equals("textDocument/publishDiagnostics")) {
      String uri = params.path("uri").asText();
      withErrors.remove(uri);
      for (JsonNode diagnostic : params.path("diagnostics")) {
        if (diagnostic.path("severity").asInt() == 1) {
          withErrors.add(uri);
        }
      }
      notifyAll();
    }
  }

  private static String uri(Path file) {
    return file.toUri().toString();
  }
}
