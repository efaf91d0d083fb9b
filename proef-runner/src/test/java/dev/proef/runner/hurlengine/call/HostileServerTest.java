package dev.proef.runner.hurlengine.call;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proef.core.event.Exchange;
import dev.proef.runner.testing.Reply;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

final class HostileServerTest extends WithServer {
  private static final String OK = "HTTP/1.1 200 OK\r\n";
  private static final String CHUNKED = OK + "Transfer-Encoding: chunked\r\n\r\n";

  static Stream<Arguments> endlessAnswers() {
    String body = "the response body is larger than the limit of 64 MiB";
    String head = "the response headers are larger than the limit of 1 MiB";
    return Stream.of(
        Arguments.of("body", OK + "\r\n", "a", body),
        Arguments.of(
            "declared body", OK + "Content-Length: 99999999999999999999\r\n\r\n", "a", body),
        Arguments.of("chunks", CHUNKED, "400\r\n" + "a".repeat(1024) + "\r\n", body),
        Arguments.of("chunk extensions", CHUNKED, "1;" + "e".repeat(9000) + "\r\na\r\n", body),
        Arguments.of("trailers", CHUNKED + "0\r\n", "X-A: b\r\n", "trailers exceed the limit"),
        Arguments.of("headers", OK, "X-A: b\r\n", head),
        Arguments.of("header", OK + "X-A: ", "b", "longer than the limit of 128 KiB"),
        Arguments.of(
            "folded header", OK + "X-A: b\r\n", " c\r\n", "longer than the limit of 128 KiB"),
        Arguments.of("interim responses", "", "HTTP/1.1 100 Continue\r\n\r\n", head),
        Arguments.of("noise", "", "\0\1\n", "the server's answer is not HTTP"));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource
  void endlessAnswers(String name, String start, String repeated, String cause) {
    byte[] block = repeated.repeat(1 + 65_536 / repeated.length()).getBytes(StandardCharsets.UTF_8);
    server.on(
        "/endless",
        request ->
            Reply.script(
                socket -> {
                  OutputStream out = socket.getOutputStream();
                  out.write(start.getBytes(StandardCharsets.UTF_8));
                  while (true) {
                    out.write(block);
                  }
                }));

    assertThat(client.error(get + "/endless")).startsWith("SYSTEM").contains(cause);
    assertThat(client.response(get + "/next").status()).isEqualTo(404);
  }

  @Test
  void aBodyThatNeverEndsTimesOutHoweverBusyItLooks() {
    server.otherwise(
        request ->
            Reply.script(
                socket -> {
                  socket.getOutputStream().write((OK + "\r\n").getBytes(StandardCharsets.UTF_8));
                  while (true) {
                    socket.getOutputStream().write(new byte[1024]);
                  }
                }));

    assertThat(client.error(get + "\n[Options]\nlimit-rate: 100\nmax-time: 300ms"))
        .startsWith("SYSTEM: timed out after 300 ms ");
  }

  @Test
  void aCompressionBombFailsTheStep() throws IOException {
    ByteArrayOutputStream member = new ByteArrayOutputStream();
    try (GZIPOutputStream gzip = new GZIPOutputStream(member)) {
      gzip.write(new byte[1 << 20]);
    }
    ByteArrayOutputStream bomb = new ByteArrayOutputStream();
    for (int mebibytes = 0; mebibytes < 2048; mebibytes++) {
      member.writeTo(bomb);
    }
    server.otherwise(
        request -> Reply.ok().withHeader("Content-Encoding", "gzip").withBody(bomb.toByteArray()));

    assertThat(client.error(get))
        .isEqualTo("SYSTEM: the response body decompresses to more than the limit of 64 MiB");
  }

  @Test
  void countlessEmptyGzipMembersDoNotOverflowTheStack() throws IOException {
    ByteArrayOutputStream member = new ByteArrayOutputStream();
    new GZIPOutputStream(member).close();
    byte[] body =
        HexFormat.of().parseHex(HexFormat.of().formatHex(member.toByteArray()).repeat(100_000));
    server.otherwise(request -> Reply.ok().withHeader("Content-Encoding", "gzip").withBody(body));

    assertThat(client.response(get).body().isEmpty()).isTrue();
  }

  @Test
  void manyAndLongHeadersBelowTheLimitArrive() {
    String cookie = "c".repeat(100_000);
    server.otherwise(
        request -> Reply.raw(OK + "X-A: b\r\n".repeat(5000) + "X-B: " + cookie + "\r\n\r\n"));

    assertThat(client.response(get).headers().all())
        .hasSize(5001)
        .endsWith(new Exchange.Header("X-B", cookie));
  }

  @Test
  void aLargeBodyBelowTheLimitArrivesWhole() {
    byte[] body = new byte[(9 << 20) + 7];
    new Random(1).nextBytes(body);
    server.otherwise(request -> Reply.ok().withBody(body));

    assertThat(client.response(get).body()).isEqualTo(Exchange.Body.wrap(body));
  }

  @Test
  void aResetInTheBodyIsNamedAndNotRetried() {
    server.on(
        "/reset",
        request ->
            Reply.script(
                socket -> {
                  String head = OK + "Content-Length: 60000000\r\n\r\n";
                  socket.getOutputStream().write(head.getBytes(StandardCharsets.UTF_8));
                  // More than the buffers hold, so the client is in the body by the reset.
                  socket.getOutputStream().write(new byte[32 << 20]);
                  socket.setSoLinger(true, 0);
                }));
    client.response(get);

    assertThat(client.error(get + "/reset")).contains("receiving the response body", "reset");
    assertThat(server.requests()).hasSize(2);
  }

  @ParameterizedTest
  @CsvSource({"location: true, 50", "max-redirs: -1, 1000"})
  void aRedirectLoopEnds(String option, int limit) {
    server.otherwise(request -> Reply.redirect(302, "/again"));

    assertThat(client.error(get + "\n[Options]\nlocation: true\n" + option))
        .isEqualTo("SYSTEM: too many redirects: the limit is " + limit);
    assertThat(server.requests()).hasSize(limit + 1);
  }

  @Test
  void heavyRedirectsEndBeforeTheyFillTheMemory() {
    server.otherwise(request -> Reply.redirect(302, "/again").withBody(new byte[2 << 20]));

    assertThat(client.error(get + "\n[Options]\nlocation: true"))
        .contains("the redirects together are larger than the limit of 64 MiB");
  }

  @Test
  void mangledResponsesNeverThrow() {
    String good =
        CHUNKED.replace(
                "OK\r\n",
                "OK\r\nSet-Cookie: a=1; Max-Age=5; Expires=1 Jan 2040 1:1:1\r\nLocation: http://127.0.0.1/a\r\nContent-Encoding: br\r\n")
            + "2\r\nab\r\n0\r\n\r\n";
    Random random = new Random(6);
    for (int round = 0; round < 300; round++) {
      StringBuilder text = new StringBuilder(good);
      for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
        int at = random.nextInt(text.length());
        String junk =
            List.of("", "\r\n", ":", "-", "9999999999999", " ", "\0", "é", ";")
                .get(random.nextInt(9));
        text.replace(at, at + random.nextInt(4), junk);
      }
      server.otherwise(request -> Reply.raw(text.toString()));

      var attempt = client.attempt(get);

      assertThat(attempt.exchanges().get(0).response().isPresent())
          .as("%s", text)
          .isEqualTo(attempt.error().isEmpty());
    }
  }
}
