package dev.proef.runner.redact;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.proef.core.text.JsonString;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NamedCredentialsTest {
  private static final List<String> ATOMS =
      List.of(
          "\"",
          "\\",
          ":",
          ",",
          "=",
          "&",
          "<",
          ">",
          "</",
          "[",
          "{",
          "}",
          " ",
          "\n",
          "'",
          "é",
          "a",
          "token",
          "\"token\":",
          "token=",
          "<token>",
          " token=\"");

  private final Redactor redactor = new Redactor();

  /** What stands between « and » is masked, and nothing else. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"user\":\"ada\",\"token\":\"«a\\\"b\\\\»\",\"clientSecret\" :\n \"«é»\"}",
        "{\"Authorization\": [\"«a»\", \"«b»\"], \"jwt\": {\"ttl\": 1, \"value\": \"«c»\"}}",
        "{\"next_page_token\":\"a\",\"token_type\":\"b\",\"token\":\"\",\"password\":null}",
        "{\"token\":5,\"secret\":true,\"kinds\":[\"token\",\"a\"],\"help\":\"Bearer <token>\"}",
        "{\"data\":\"{\\\"password\\\":\\\"«a\\\\\\\"b»\\\",\\\"n\\\":1}\"}",
        "{\"link\":\"https://h/?a=1&access_token=«b»\",\"token\":\"«cut sho»",
        "access_token=«a%20b»&scope=repo&user%5Bpassword%5D=«c»&pageToken=d&token=",
        "<r api-key='«a»'><x:Password t=\"1\"> «b c» </x:Password><token/><a>d</a></r>",
        "<token><![CDATA[«a»]]></token><secret><id>1</id></secret>",
        "--b\r\nContent-Disposition: form-data; name=\"password\"\r\n\r\n«a b»\r\n--b--",
        "curl --data-raw 'password=«a»' 'http://h/?token=«b»'"
      })
  void masksJustTheValue(String marked) {
    assertThat(redactor.maskNamed(marked.replaceAll("[«»]", "")))
        .isEqualTo(marked.replaceAll("«[^»]*»", "***"));
  }

  @Test
  void aSecretIsFoundInALongListOfTokens() {
    redactor.addSecret("s3cr/t-value");
    String item = "{\"token\":\"%s\",\"note\":\"%s\"},";
    String body = item.formatted("0123456789abcdef", "s3cr%2Ft-value").repeat(500);
    assertThat(redactor.mask(body.getBytes(StandardCharsets.UTF_8)))
        .asString()
        .isEqualTo(item.formatted("***", "***").repeat(500));
  }

  @Test
  void aValueIsReadWithoutItsEscapes() {
    assertThat(NamedCredentials.in("token=a%2Fb+c&j={\"jwt\":\"d\\/e\"} <secret>f&amp;g</secret>"))
        .map(NamedCredentials.Found::value)
        .containsExactly("a/b c", "d/e", "f&g");
  }

  @Test
  void jsonStaysJsonWithTheSameMembers() throws Exception {
    ObjectMapper json = new ObjectMapper();
    Random random = new Random(1);
    for (int i = 0; i < 5000; i++) {
      ObjectNode body = json.createObjectNode();
      body.put("a", text(random)).put("token", "x" + text(random)).put("b", text(random));
      body.putArray("c").add(text(random)).add(text(random)).add(JsonString.quoted(text(random)));
      String plain = i % 2 == 0 ? body.toString() : body.toPrettyString();
      var masked = json.readTree(redactor.maskNamed(plain));
      assertThat(masked.get("token").asText()).as(plain).isEqualTo("***");
      assertThat(masked).as(plain).hasSize(4);
      assertThat(masked.get("c")).as(plain).hasSize(3);
      redactor.maskNamed(text(random));
    }
  }

  private static String text(Random random) {
    return random
        .ints(random.nextInt(6), 0, ATOMS.size())
        .mapToObj(ATOMS::get)
        .collect(Collectors.joining());
  }
}
