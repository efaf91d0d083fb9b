package dev.proef.runner.hurlengine.call;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proef.core.event.Exchange;
import dev.proef.runner.testing.Received;
import dev.proef.runner.testing.Reply;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class AuthenticationTest extends WithServer {
  /** The example of RFC 7616, section 3.9.1. */
  @ParameterizedTest
  @CsvSource({
    "MD5, 8ca523f5e9506fed4657c9700eebdbec",
    "SHA-256, 753927fa0e85d155564e2e272a28d1802ca10daf4496794697cf8db5856cb6c1"
  })
  void digestGivesTheAnswerOfItsStandard(String algorithm, String response) {
    String challenge =
        "Digest realm=\"http-auth@example.org\", qop=\"auth, auth-int\", algorithm="
            + algorithm
            + ", nonce=\"7ypf/xlj9XXwfDPEoM4URrv/xwf94BcCAzFZH4GiTo0v\"";
    var headers = new Exchange.Headers(List.of(new Exchange.Header("WWW-Authenticate", challenge)));

    String answer =
        DigestChallenge.in(headers)
            .orElseThrow()
            .answer(
                new Login("Mufasa", "Circle of Life"),
                "GET",
                "/dir/index.html",
                Exchange.Body.EMPTY,
                "f2/wE4q74E6zIJEtWaHKaf5wv/H5QzzpXusqGemxURZJ");

    assertThat(answer).contains("response=\"" + response + "\"", "qop=auth,", "nc=00000001");
  }

  @Test
  void aWrongDigestPasswordIsTriedOnceAndIsNoRedirect() {
    server.otherwise(
        request ->
            Reply.status(401).withHeader("WWW-Authenticate", "Digest nonce=\"n\", qop=auth"));

    client.response(
        get + "\n[Options]\nuser: a:b\ndigest: true\nHTTP 401\n[Asserts]\nredirects count == 0");

    assertThat(server.requests()).hasSize(2);
  }

  @Test
  void anAwsSignatureSortsTheQuery() {
    for (String query : List.of("?a=1&a-b=2&b=%7e", "?b=~&a-b=2&a=1")) {
      client.response(
          get
              + query
              + "\nX-Amz-Date: 20200101T000000Z\n[Options]\nuser: a:b\naws-sigv4: aws:amz:eu:api");
    }

    assertThat(server.lastRequest().header("Authorization"))
        .startsWith("AWS4-HMAC-SHA256 Credential=a/20200101/eu/api/aws4_request")
        .isEqualTo(server.requests().get(0).header("Authorization"));
  }

  @Test
  void anAwsSignatureTakesItsScopeFromTheHostAndGivesS3TheBodysHash() {
    client.response(
        "GET http://s3.eu.localhost:"
            + server.port()
            + "\n[Options]\nuser: a:b\naws-sigv4: aws:amz");

    Received request = server.lastRequest();
    assertThat(request.header("Authorization"))
        .contains(
            "/eu/s3/aws4_request, SignedHeaders=host;user-agent;x-amz-content-sha256;x-amz-date,");
    assertThat(request.header("X-Amz-Date")).matches("\\d{8}T\\d{6}Z");
    assertThat(request.header("X-Amz-Content-Sha256"))
        .isEqualTo("e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855");
  }
}
