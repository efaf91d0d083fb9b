package dev.proef.runner.redact;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RedactorTest {
  private static final List<String> ALPHABET =
      List.of(
          "a", "B", "7", "z", "Q", "'", "\"", "\\", "/", "+", " ", "%", "&", "<", "=", "é", "🚀",
          "\n", "%41", "\\n");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          s3cr/t key  | a s3cr/t key b                   | a *** b
          s3cr/t key  | ?k=s3cr%2Ft%20key&x               | ?k=***&x
          s3cr/t key  | ?k=s3cr/t%20key&x                 | ?k=***&x
          s3cr/t key  | k=s3cr%2ft+key                    | k=***
          s3cr/t key  | k=s3cr%252Ft%2520key              | k=***
          s3cr/t key  | {"k":"s3cr\\/t key"}              | {"k":"***"}
          s3cr/t key  | czNjci90IGtleQ==                  | ***
          s3cr/t key  | 733363722F74206B6579              | ***
          it's-mine   | curl -H 'X: it'\\''s-mine'        | curl -H 'X: ***'
          it's-mine   | curl -H $'X: it\\'s-mine'         | curl -H $'X: ***'
          it's-mine   | <p>it&#39;s-mine</p>              | <p>***</p>
          hunter2!!   | Basic dXNlcjpodW50ZXIyISE=        | Basic dXNlcjp***E=
          gehéim🚀    | "geh\\u00e9im\\ud83d\\ude80"      | "***"
          gehéim      | gehÃ©im                           | ***
          s3cr/t key  | nothing%20here \\n &amp;          | nothing%20here \\n &amp;
          """)
  void masksEachForm(String secret, String text, String masked) {
    assertThat(redactor(secret).mask(text)).isEqualTo(masked);
  }

  @Test
  void secretsThatOverlapLeaveNothingOfEither() {
    assertThat(redactor("abcdef", "defghi", "abc").mask("-abcdefghi-")).isEqualTo("-***-");
  }

  @Test
  void anEmptySecretMasksNothing() {
    assertThat(redactor("").mask("text")).isEqualTo("text");
  }

  @Test
  void aCutThroughASecretShowsNoneOfIt() {
    byte[] body = "value=0123456789abcdef;".getBytes(StandardCharsets.UTF_8);
    for (int limit = 7; limit < 23; limit++) {
      assertThat(redactor("0123456789abcdef").maskStart(body, limit, NamedCredentials::in))
          .asString()
          .isEqualTo("value=***");
    }
  }

  @Test
  void aLargeBodyIsMaskedAcrossItsWindows() {
    String body = ("x".repeat(997) + "s3cr%2Ft-value").repeat(1000);
    byte[] masked = redactor("s3cr/t-value").mask(body.getBytes(StandardCharsets.UTF_8));
    assertThat(new String(masked, StandardCharsets.UTF_8).replace("x", ""))
        .isEqualTo("***".repeat(1000));
  }

  @Test
  void anySecretUnderAnyTwoEncodingsIsMaskedWhole() {
    Random random = new Random(7);
    List<UnaryOperator<String>> escapes =
        List.of(
            text -> text,
            text -> URLEncoder.encode(text, StandardCharsets.UTF_8),
            text ->
                URLEncoder.encode(text, StandardCharsets.UTF_8)
                    .replace("+", "%20")
                    .replace("%2F", "/"),
            text ->
                text.replace("\\", "\\\\")
                    .replace("\"", "\\\"")
                    .replace("\n", "\\n")
                    .replace("/", "\\/"),
            text -> text.chars().mapToObj("\\u%04x"::formatted).collect(Collectors.joining()),
            text -> text.replace("&", "&amp;").replace("<", "&lt;").replace("'", "&#x27;"),
            text -> text.replace("'", "'\\''"));
    List<Function<byte[], String>> encodings =
        List.of(
            bytes -> new String(bytes, StandardCharsets.UTF_8),
            Base64.getEncoder()::encodeToString,
            Base64.getUrlEncoder().withoutPadding()::encodeToString,
            HexFormat.of()::formatHex);
    for (int round = 0; round < 2000; round++) {
      String secret =
          random
              .ints(8 + random.nextInt(20), 0, ALPHABET.size())
              .mapToObj(ALPHABET::get)
              .collect(Collectors.joining());
      String form = encodings.get(random.nextInt(4)).apply(secret.getBytes(StandardCharsets.UTF_8));
      for (int layer = 0; layer < 2; layer++) {
        form = escapes.get(random.nextInt(escapes.size())).apply(form);
      }
      assertThat(redactor(secret).mask("[" + form + "]"))
          .as("%s as %s", secret, form)
          .isEqualTo("[***]");
    }
  }

  private static Redactor redactor(String... secrets) {
    Redactor redactor = new Redactor();
    List.of(secrets).forEach(redactor::add);
    return redactor;
  }

  @Test
  void everyOneOfManyAlikeTokensIsFoundAndNoOther() {
    Redactor many = new Redactor();
    for (int i = 0; i < 20_000; i += 2) {
      many.addCredential("Bearer token-" + i + "-with-the-same-ending");
    }
    for (int i = 0; i < 20_000; i++) {
      assertThat(many.finds("a token-" + i + "-with-the-same-ending.")).isEqualTo(i % 2 == 0);
    }
  }

  @Test
  void aCommandLosesItsCredentialsHoweverShortTheyAre() {
    assertThat(
            new Redactor()
                .maskCurl(
                    "curl --header 'X-Api-Key: a'\\''b' --header 'Cookie: a=1; b=; c=2' --pass 'x'"
                        + " --proxy 'me:pw@proxy:1' --header 'Accept: a' 'http://me:p@w@h/a@b'"))
        .isEqualTo(
            "curl --header 'X-Api-Key: ***' --header 'Cookie: a=***; b=; c=***' --pass '***'"
                + " --proxy 'me:***@proxy:1' --header 'Accept: a' 'http://me:***@h/a@b'");
  }
}
