package dev.proef.lsp.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.proef.lsp.server.protocol.Uris;
import dev.proef.runner.project.DaemonThreads;
import dev.proef.runner.testing.Folder;
import dev.proef.runner.testing.MockServer;
import dev.proef.runner.testing.Reply;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** JSON-RPC's error codes, and the order of frames, which a typed client hides. */
@Timeout(120)
class BaseProtocolTest {
  @TempDir Path folder;

  private final MockServer api = MockServer.start().on("GET /ping", request -> Reply.hang());
  private final List<JsonObject> heard = new ArrayList<>();
  private OutputStream toServer;
  private InputStream fromServer;
  private CompletableFuture<Integer> exit;
  private String feature;

  @BeforeEach
  void start() throws IOException {
    new Folder(folder).files(Suites.BASE + Suites.steps("When the service is pinged"));
    feature = folder.resolve("suite/a.feature").toUri().toString();
    Pipe up = Pipe.open();
    Pipe down = Pipe.open();
    toServer = Channels.newOutputStream(up.sink());
    fromServer = Channels.newInputStream(down.source());
    exit =
        CompletableFuture.supplyAsync(
            () ->
                LanguageServer.serve(
                    Channels.newInputStream(up.source()),
                    Channels.newOutputStream(down.sink()),
                    folder,
                    Map.of("BASE", api.url()),
                    List.of()),
            work -> DaemonThreads.start("server", work));
  }

  @AfterEach
  void stop() throws IOException {
    try (api) {
      toServer.close();
      Wire.await(exit);
    }
  }

  @Test
  void theLifecycleHasItsCodes() throws IOException {
    assertThat(error("textDocument/hover", "{}")).startsWith("-32002");
    initialize();
    assertThat(error("initialize", "{}")).startsWith("-32600");
    assertThat(error("$/unheardOf", "{}")).startsWith("-32601");
    request(2, "shutdown", "null");
    assertThat(answer("2").get("result").isJsonNull()).isTrue();
    assertThat(error("textDocument/hover", "{}")).startsWith("-32600");
    notify("exit", "null");
    assertThat(Wire.await(exit)).isZero();
  }

  @Test
  void whatIsNoMessageIsAParseErrorAndCostsNoOther() throws IOException {
    initialize();
    for (String content : List.of("{bad", "[]", "{]" + " ".repeat(20_000) + "x", "")) {
      Frames.write(toServer, content);
      assertThat(codeAndMessage(answer("null"))).startsWith("-32700 proef cannot read a message");
    }
    assertThat(error("unheardOf", "{}")).startsWith("-32601");
  }

  @Test
  void aFrameThatEndsWithTheEditorGetsNoAnswer() {
    for (String start : List.of("", "{\"jsonrpc\": \"2")) {
      byte[] cut = ("Content-Length: 38\r\n\r\n" + start).getBytes(StandardCharsets.UTF_8);
      ByteArrayOutputStream out = new ByteArrayOutputStream();
      LanguageServer.serve(new ByteArrayInputStream(cut), out, folder, Map.of(), List.of());
      assertThat(out.toString(StandardCharsets.UTF_8)).isEmpty();
    }
  }

  @Test
  void wrongParametersAreTheEditorsMistakeAndAlarmNobody() throws IOException {
    initialize();
    String document = "'textDocument': {'uri': '" + feature + "'}";

    assertThat(error("textDocument/hover", "{" + document + "}"))
        .isEqualTo("-32602 the message lacks `position`");
    assertThat(error("textDocument/codeLens", "{'textDocument': {}}"))
        .isEqualTo("-32602 the message lacks `textDocument.uri`");
    assertThat(error("textDocument/hover", "{'textDocument': 5}"))
        .startsWith("-32602")
        .contains("textDocument")
        .doesNotContain("Exception");
    send("'params': {'textDocument': 5}, 'method': 'textDocument/hover', 'id': 3");
    assertThat(codeAndMessage(answer("3"))).startsWith("-32602");
    send("'method': 'textDocument/hover', 'params': {'position': {'line': 'x'}}, 'id': 4");
    assertThat(codeAndMessage(answer("4"))).startsWith("-32602");
    assertThat(error("proef/result", "{}")).startsWith("-32602");
    assertThat(error("proef/run", "{'project': '" + Uris.uri(folder) + "', 'scenarios': [{}]}"))
        .startsWith("-32602");
    notify("textDocument/didOpen", "{}");
    notify("textDocument/didClose", "{'textDocument': 5}");
    notify("textDocument/didChange", "null");
    assertThat(error("unheardOf", "{}")).startsWith("-32601");

    assertThat(heard.toString())
        .contains(
            "ignores `textDocument/didOpen`",
            "ignores `textDocument/didClose`",
            "ignores `textDocument/didChange`")
        .doesNotContain("window/showMessage", "Exception");
  }

  @Test
  void aCancelledCommandEndsItsProgressBeforeItsAnswer() throws Exception {
    initialize();
    run("'workDoneToken': 'bar',");
    notify("$/cancelRequest", "{'id': 7}");

    assertThat(codeAndMessage(answer("7"))).startsWith("-32800");
    assertThat(progress()).containsExactly("begin", "end");
    // This is sent when the run is over.
    while (!heard.toString().contains("workspace/codeLens/refresh")) {
      heard.add(Frames.read(fromServer).orElseThrow());
    }
    error("unheardOf", "{}");
    assertThat(progress()).containsExactly("begin", "end");
  }

  @Test
  void aShutdownCancelsWhatRuns() throws Exception {
    initialize();
    run("");
    request(8, "shutdown", "null");

    assertThat(answer("7").getAsJsonObject("result").get("status").getAsString())
        .isEqualTo("cancelled");
  }

  private void initialize() throws IOException {
    request(
        1,
        "initialize",
        "{'rootUri': '"
            + folder.toUri()
            + "', 'capabilities': {'workspace': {'codeLens': {'refreshSupport': true}}}}");
    answer("1");
    notify("initialized", "{}");
  }

  private void run(String more) throws IOException, InterruptedException {
    request(
        7,
        "workspace/executeCommand",
        "{" + more + "'command': 'proef.run', 'arguments': [{'uri': '" + feature + "'}]}");
    api.awaitRequests(1);
    // Its answer shows that the server is done with starting the run.
    error("unheardOf", "{}");
  }

  private List<String> progress() {
    return heard.stream()
        .filter(it -> it.has("method") && it.get("method").getAsString().equals("$/progress"))
        .map(it -> it.getAsJsonObject("params").getAsJsonObject("value").get("kind").getAsString())
        .toList();
  }

  private String error(String method, String params) throws IOException {
    request(9, method, params);
    return codeAndMessage(answer("9"));
  }

  private void request(int id, String method, String params) throws IOException {
    send("'id': " + id + ", 'method': '" + method + "', 'params': " + params);
  }

  private void notify(String method, String params) throws IOException {
    send("'method': '" + method + "', 'params': " + params);
  }

  private void send(String members) throws IOException {
    Frames.write(toServer, ("{'jsonrpc': '2.0', " + members + "}").replace('\'', '"'));
  }

  private JsonObject answer(String id) throws IOException {
    while (true) {
      JsonObject frame = Frames.read(fromServer).orElseThrow();
      heard.add(frame);
      if (!frame.has("method") && frame.get("id").toString().equals(id)) {
        return frame;
      }
    }
  }

  private static String codeAndMessage(JsonObject answer) {
    JsonObject error = answer.getAsJsonObject("error");
    return error.get("code") + " " + error.get("message").getAsString();
  }
}
