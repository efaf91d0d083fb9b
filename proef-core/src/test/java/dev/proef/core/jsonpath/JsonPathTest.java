package dev.proef.core.jsonpath;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.proef.core.testing.Checkout;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonPathTest {
  private static final ObjectMapper JSON = new ObjectMapper();

  private static JsonNode select(String path, JsonNode document) throws JsonPath.Invalid {
    return JSON.createArrayNode().addAll(JsonPath.parse(path).select(document));
  }

  @Test
  void passesTheWholeComplianceSuite() throws IOException {
    JsonNode cases = JSON.readTree(Checkout.sharedData("jsonpath/cts.json").toFile()).get("tests");
    List<String> failed = new ArrayList<>();
    for (JsonNode test : cases) {
      if (!passes(test)) {
        failed.add(test.get("name").asText() + ": " + test.get("selector"));
      }
    }
    assertThat(failed).isEmpty();
    assertThat(cases.size()).isEqualTo(703);
  }

  private static boolean passes(JsonNode test) {
    try {
      JsonNode found = select(test.get("selector").asText(), test.path("document"));
      return found.equals(test.get("result"))
          || test.path("results").valueStream().anyMatch(found::equals);
    } catch (JsonPath.Invalid invalid) {
      return test.has("invalid_selector")
          && invalid.offset() <= test.get("selector").asText().length();
    }
  }

  @Test
  void bigIntegersStayExact() throws Exception {
    JsonNode document =
        JSON.readTree(
            "[9007199254740992, 9007199254740993, 123456789012345678901234567890, 1e999]");
    assertThat(select("$[?@ == 9007199254740993]", document)).hasToString("[9007199254740993]");
    assertThat(select("$[?@ > 123456789012345678901234567889]", document)).hasSize(2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      value = {
        "a.b|0",
        "$.a-b|3",
        "$.a[|4",
        "$['a]|2",
        "$[?@.* == 1]|3",
        "$[?size(@) > 1]|3",
        "$[?@ == 1e99999999999]|8"
      })
  void aMistakeHasItsOffset(String path, int offset) {
    assertThatThrownBy(() -> JsonPath.parse(path))
        .isInstanceOfSatisfying(
            JsonPath.Invalid.class, invalid -> assertThat(invalid.offset()).isEqualTo(offset));
  }

  @ParameterizedTest
  @ValueSource(strings = {"(", "@[?", "length("})
  void deepNestingIsRefused(String opener) {
    assertThatThrownBy(() -> JsonPath.parse("$[?" + opener.repeat(3000)))
        .hasMessageContaining("nested more than");
  }

  @Test
  void aDeepDocumentIsSearchedButARunawayPathIsStopped() throws Exception {
    ArrayNode root = JSON.createArrayNode();
    ArrayNode inner = root;
    for (int i = 0; i < 50_000; i++) {
      inner = inner.addArray();
    }
    assertThat(JsonPath.parse("$..*").select(root).size()).isEqualTo(50_000);
    assertThatThrownBy(() -> JsonPath.parse("$..*..absent").select(root))
        .isInstanceOf(JsonPath.TooCostly.class);
  }

  @Test
  void anyTextParsesOrIsRefused() throws IOException {
    String[] pieces =
        "$ @ . .. [ ] ( ) ? * , : ! == < && || ' \" \\ - 0 1 e a é length( match( count( true"
            .split(" ", -1);
    JsonNode document = JSON.readTree("{\"a\": [1, \"a\", {\"e\": null}]}");
    Random random = new Random(1);
    for (int i = 0; i < 20_000; i++) {
      String path =
          (i % 2 == 0 ? "$" : "$[?")
              + random
                  .ints(random.nextInt(8), 0, pieces.length)
                  .mapToObj(n -> pieces[n])
                  .collect(Collectors.joining())
              + "]";
      try {
        assertThat(JsonPath.parse(path).select(document)).doesNotContainNull();
      } catch (JsonPath.Invalid invalid) {
        assertThat(invalid.offset()).as(path).isBetween(0, path.length());
      }
    }
  }
}
