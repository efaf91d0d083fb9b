package dev.proef.runner.hurlengine.call;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proef.runner.testing.MockServer;
import dev.proef.runner.testing.Received;
import dev.proef.runner.testing.Reply;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class SettingsTest extends WithServer {
  private Client client(String settings, Map<String, String> environment) {
    client.close();
    client = new Client(assets, Client.settings(settings), environment);
    return client;
  }

  @Test
  void theUserAgentIsADefault() {
    client("user-agent = 'suite/1'", Map.of()).response(get);
    client.response(get + "\nUser-Agent: mine");

    assertThat(server.requests())
        .flatExtracting(it -> it.headers("User-Agent"))
        .containsExactly("suite/1", "mine");
  }

  @Test
  void theCookieStoreCanBeOff() {
    server.otherwise(request -> Reply.ok().withHeader("Set-Cookie", "a=1"));
    client("cookie-store = false", Map.of()).response(get);
    client.response(get + "\n[Cookies]\nb: 2");

    assertThat(server.lastRequest().headers("Cookie")).containsExactly("b=2");
  }

  @Test
  void anOptionOverridesTheRedirectSettings() {
    server
        .on("/1", request -> Reply.redirect(302, "/2"))
        .on("/2", request -> Reply.redirect(302, "/3"));
    client("follow-location = true\nmax-redirs = 1", Map.of());

    assertThat(client.error(get + "/1")).endsWith("the limit is 1");
    assertThat(client.response(get + "/1\n[Options]\nmax-redirs: 2").status()).isEqualTo(404);
    assertThat(client.response(get + "/1\n[Options]\nlocation: false").status()).isEqualTo(302);
  }

  @ParameterizedTest
  @ValueSource(strings = {"netrc", "netrc-optional"})
  void netrcIsReadFromTheHomeDirectory(String option) throws IOException {
    Files.writeString(
        assets.resolve(".netrc"), "\uFEFFmachine 127.0.0.1\r\n\tlogin ann password pw");
    client("", Map.of("HOME", assets.toString()))
        .response(get + "\n[Options]\n" + option + ": true");

    assertThat(server.lastRequest().header("Authorization")).isEqualTo("Basic YW5uOnB3");
  }

  @Test
  void theTimeOutApplies() {
    server.otherwise(request -> Reply.hang());

    assertThat(client("timeout-ms = 100", Map.of()).error(get))
        .startsWith("SYSTEM: timed out after 100 ms");
  }

  @Test
  void credentialsDoNotFollowARedirectToAnotherPort() {
    try (MockServer other = MockServer.start()) {
      server.otherwise(request -> Reply.redirect(307, other.url()));
      client.response(get + "\nCookie: a=1\n[Options]\nlocation: true\nuser: a:b");

      assertThat(other.lastRequest().headerLines())
          .noneMatch(line -> line.matches("(Cookie|Authorization).*"));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "api.shop.localhost | other.test                | true",
        "api.shop.localhost | other.test, shop.localhost | false",
        "api.shop.localhost | .SHOP.localhost           | false",
        "myshop.localhost   | shop.localhost            | true",
        "api.shop.localhost | *                         | false",
        "127.0.0.1          | 127.0.0.1                 | false",
        "127.0.0.1          | ::1,127.0.0.0/8           | false",
        "127.0.0.1          | 127.0.1.0/24,0.0.1        | true"
      })
  void noProxyExemptsHosts(String host, String list, boolean proxied) {
    client("proxy = '" + server.url() + "'\nno-proxy = '" + list + "'", Map.of())
        .response("GET http://" + host + ":" + server.port() + "/a");

    assertThat(server.lastRequest().target().startsWith("http://")).isEqualTo(proxied);
  }

  @Test
  void theEnvironmentsProxyIsUsedButNeverForLoopback() {
    client("", Map.of("http_proxy", server.url()));
    String host = "shop.test:" + server.port();
    client.response("GET http://" + host + "/a\n[Options]\nresolve: " + host + ":127.0.0.1");
    client.response(get + "/b");

    assertThat(server.requests())
        .extracting(Received::target)
        .containsExactly("http://" + host + "/a", "/b");
  }

  @ParameterizedTest
  @CsvSource({
    "http3: true, HTTP/3",
    "ntlm: true, NTLM",
    "negotiate: true, Negotiate",
    "proxy: socks5://, SOCKS"
  })
  void whatIsNotSupportedIsTheUsersFault(String option, String name) {
    assertThat(client.error(get + "\n[Options]\n" + option))
        .startsWith("USER: " + name)
        .contains("not supported");
    assertThat(server.requests()).isEmpty();
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aLinkCannotLeadOutOfTheAssets() throws IOException {
    Path root = Files.createDirectory(assets.resolve("root"));
    Files.createSymbolicLink(
        root.resolve("link"), Files.writeString(assets.resolve("private"), "x"));
    try (Client confined = new Client(root)) {
      assertThat(confined.error("POST " + server.url() + "\nfile,link;"))
          .isEqualTo("USER: the file `link` is outside the asset directory");
    }
  }
}
