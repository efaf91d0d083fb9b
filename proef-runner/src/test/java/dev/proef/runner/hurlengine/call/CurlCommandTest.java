package dev.proef.runner.hurlengine.call;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proef.core.testing.Checkout;
import dev.proef.runner.testing.Received;
import dev.proef.runner.testing.Reply;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Pastes the command into a shell, and expects the server to see the same request again. */
@DisabledOnOs(OS.WINDOWS)
final class CurlCommandTest extends WithServer {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "GET /find?shape={round}&a[]=$HOME\nX-Quote: it's `id` $(id) \"é\"\nX-Empty:\n[Cookies]\na: 1",
        "HEAD /a/../b\n[Options]\npath-as-is: true\nhttp1.0: true\nmax-time: 20500ms",
        "POST /a\n[Options]\nuser: ann:p'w\n{\"a\": \"it's\",\n \"b\": \"\\\\n\"}",
        "POST /a",
        "GET /a\n`@data.txt`",
        "PUT /a\nhex,2d00ff25305c0a27;",
        "PATCH /a\nContent-Type: a/b\nfile,data.txt;",
        "POST /a\n[Query]\nq: a b\n[Form]\na: x&y",
        "POST /a\n[Multipart]\na: @not a file\nf: file,./data.txt; text/csv"
      })
  void theCommandRepeatsTheRequest(String request) throws Exception {
    Path curl = Checkout.program("curl");
    Files.writeString(assets.resolve("data.txt"), "one\ntwo\n");
    server.otherwise(any -> Reply.ok().withHeader("Set-Cookie", "sid=1"));
    client.response(get);
    String command =
        client
            .attempt(request.replaceFirst(" /", " " + server.url() + "/"))
            .curl()
            .get()
            .orElseThrow();

    Path script = Files.writeString(assets.resolve("paste.sh"), command);
    ProcessBuilder shell = new ProcessBuilder(Checkout.program("sh").toString(), script.toString());
    shell.environment().clear();
    shell
        .environment()
        .putAll(Map.of("PATH", String.valueOf(curl.getParent()), "HOME", assets.toString()));
    Process process = shell.redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);

    assertThat(process.waitFor()).as(output).isZero();
    assertThat(essence(server.requests().get(2)))
        .as(command)
        .isEqualTo(essence(server.requests().get(1)));
  }

  /** Without what depends on the client: its name, the order of headers and the boundary. */
  private static String essence(Received request) {
    List<String> headers =
        request.headerLines().stream()
            .filter(line -> !line.startsWith("User-Agent") && !line.startsWith("Content-Length"))
            .sorted()
            .toList();
    return (request.requestLine() + headers + request.body().text(StandardCharsets.ISO_8859_1))
        .replaceAll("-{24}\\w+", "BOUNDARY");
  }
}
