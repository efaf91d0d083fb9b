package dev.proef.runner.hurlengine;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.proef.core.config.HttpSettings;
import dev.proef.core.engine.Cancellation;
import dev.proef.core.engine.Session;
import dev.proef.core.engine.Value;
import dev.proef.core.engine.World;
import dev.proef.core.event.Verdict;
import dev.proef.core.hurl.Entry;
import dev.proef.core.hurl.HurlFile;
import dev.proef.core.hurl.HurlParser;
import dev.proef.runner.http.SharedConnections;
import dev.proef.runner.testing.MockServer;
import dev.proef.runner.testing.Received;
import dev.proef.runner.testing.Reply;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SharedConnectionsTest {
  private static final String GET = "GET {{base}}/\n";
  private static final String OK = "HTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\n";
  private static final String POST = "POST {{base}}/\n";

  private final MockServer server =
      MockServer.start().on("/", request -> Reply.text("ok").withHeader("Set-Cookie", "who=first"));
  private SharedConnections shared = new SharedConnections(Duration.ofMinutes(1));

  @TempDir Path folder;

  @AfterEach
  void close() {
    shared.close();
    server.close();
  }

  @Test
  void aLaterScenarioGetsTheConnectionButNotTheCookies() {
    scenario(GET + GET);
    scenario(GET);
    assertThat(connections()).containsExactly(1, 1, 1);
    assertThat(server.requests())
        .extracting(request -> request.header("Cookie"))
        .containsExactly("", "who=first", "");
  }

  @Test
  void otherSettingsGetAnotherConnection() {
    scenario(GET);
    scenario(GET + "[Options]\nipv4: true\n");
    assertThat(connections()).containsExactly(1, 2);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "GET {{base}}/missing\n",
        "HEAD {{base}}/\n",
        POST + "`perhaps unread`\n",
        GET + "Connection: close\n",
        GET + "Authorization: NTLM abcd\n" + GET
      })
  void aConnectionInDoubtIsNotHandedOn(String first) {
    scenario(first);
    scenario(GET);
    assertThat(server.lastRequest().connection()).isEqualTo(2);
  }

  @Test
  void aPostTakesNoConnectionThatWasNeverReused() {
    scenario(GET);
    scenario(POST);
    assertThat(connections()).containsExactly(1, 2);
  }

  @Test
  void aConnectionThatTheServerClosedIsReplaced() {
    scenario(GET);
    server.dropConnections();
    scenario(GET);
    assertThat(connections()).containsExactly(1, 2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"PUT", "DELETE"})
  void aChangeIsNotSentToAServerThatOnlyListens(String method) {
    CompletableFuture<Void> halfClosed = new CompletableFuture<>();
    CompletableFuture<byte[]> heard = new CompletableFuture<>();
    server.on(
        "/half",
        request ->
            Reply.script(
                socket -> {
                  socket.getOutputStream().write("HTTP/1.1 204 OK\r\n\r\n".getBytes(US_ASCII));
                  socket.shutdownOutput();
                  halfClosed.complete(null);
                  heard.complete(socket.getInputStream().readAllBytes());
                }));
    scenario("GET {{base}}/half\n");
    halfClosed.join();
    scenario(method + " {{base}}/\n");
    assertThat(heard.join()).isEmpty();
  }

  @Test
  void anIdleConnectionIsClosedThoughNothingElseHappens() {
    shared = new SharedConnections();
    CompletableFuture<Integer> heard = new CompletableFuture<>();
    server.on(
        "/idle",
        request ->
            Reply.script(
                socket -> {
                  socket.getOutputStream().write(OK.getBytes(US_ASCII));
                  heard.complete(socket.getInputStream().read());
                }));
    scenario("GET {{base}}/idle\n");
    assertThat(heard).succeedsWithin(Duration.ofSeconds(20)).isEqualTo(-1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"GET {{base}}/\n", "PUT {{base}}/\n", "GET {{base}}/\nConnection: close\n"})
  void anAnswerTooManyFailsTheRun(String second) {
    server.on("/first", request -> Reply.inTurns(OK, OK, OK.replace("200 OK", "500 Oops")));
    scenario("GET {{base}}/first\n");
    scenario(second + "HTTP 200\n");
    assertThat(shared.finish())
        .singleElement()
        .matches(it -> it.kind() == Verdict.Kind.CONNECTION && it.message().contains("127.0.0.1"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "HTTP/1.1 408 Timeout\r\n\r\n", "HTTP/1.1 400 Bad\r\n\r\n", "\r\nrest"})
  void whatASoundServerSaysLastDoesNot(String last) {
    server.on("/first", request -> Reply.inTurns(OK, OK, last));
    scenario("GET {{base}}/first\n");
    scenario(GET + "HTTP 200\n");
    assertThat(connections()).containsExactly(1);
    assertThat(shared.finish()).isEmpty();
  }

  @Test
  void aReplyThatMayHaveALateBodyEndsTheSharing() {
    String empty = "HTTP/1.1 204 OK\r\nContent-Type: text/plain\r\n\r\n";
    server.on("/empty", request -> Reply.inTurns(empty, "late" + OK, ""));
    scenario("GET {{base}}/empty\n");
    scenario(GET + "HTTP 200\n");
    assertThat(connections()).containsExactly(1, 2);
  }

  @Test
  void aConnectionThatIdledInItsOwnScenarioIsNotHandedOn() {
    shared = new SharedConnections(Duration.ofSeconds(1));
    scenario(GET + GET + "[Options]\nipv4: true\ndelay: 1100\n");
    scenario(GET);
    assertThat(connections()).containsExactly(1, 2, 3);
  }

  @Test
  void aConnectionThatTheServerClosedMakesNoRoom() throws InterruptedException {
    scenario(GET + "[Options]\nipv4: true\n");
    server.dropConnections();
    assertThat(connectionsWhileOneWaits()).containsExactly(1, 2, 3, 4);
  }

  @Test
  void anIdleConnectionMakesRoomForOneThatWaits() throws InterruptedException {
    assertThat(connectionsWhileOneWaits()).containsExactly(1, 2, 3);
  }

  private List<Integer> connectionsWhileOneWaits() throws InterruptedException {
    int earlier = server.requests().size();
    CountDownLatch answer = new CountDownLatch(1);
    server.on(
        "/waits",
        request -> {
          answer.await();
          return Reply.ok();
        });
    CompletableFuture<Void> waiting =
        CompletableFuture.runAsync(() -> scenario("GET {{base}}/waits\n"));
    server.awaitRequests(earlier + 1);
    scenario(GET);
    scenario(GET);
    answer.countDown();
    waiting.join();
    return connections();
  }

  @Test
  void theAssetDirectoryIsMadeForAnOutputAlone() {
    scenario(GET);
    assertThat(folder).isEmptyDirectory();
    scenario(GET + "[Options]\noutput: body.txt\n");
    assertThat(folder.resolve("assets/slug/body.txt")).hasContent("ok");
  }

  private List<Integer> connections() {
    return server.requests().stream().map(Received::connection).toList();
  }

  private void scenario(String hurl) {
    HurlFile file = HurlParser.parse(hurl);
    assertThat(file.errors()).isEmpty();
    World world = new World(Map.of("base", Value.of(server.url())), secret -> {});
    try (Session session =
        new HurlEngine(Map.of(), shared)
            .open(HttpSettings.DEFAULTS, folder.resolve("assets/slug").toString())) {
      for (Entry entry : file.entries()) {
        assertThat(
                session.run(entry, world, new Cancellation(), new Session.Listener() {}).failures())
            .isEmpty();
      }
    }
  }
}
