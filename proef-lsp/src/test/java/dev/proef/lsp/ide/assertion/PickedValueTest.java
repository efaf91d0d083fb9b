package dev.proef.lsp.ide.assertion;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

final class PickedValueTest {
  @Test
  void theOffersFitTheValue() throws IOException {
    assertThat(asserts("[1, 2]")).containsExactly("count == 2", "isList", "exists");
    assertThat(asserts("12345678901234567890123")).startsWith("== 12345678901234567890123");
    assertThat(asserts("\"2026-01-02T03:04:05Z\"")).contains("isIsoDate");
    assertThat(asserts("\"123e4567-e89b-12d3-a456-426614174000\"")).contains("isUuid");
  }

  @Test
  void aMemberIsWrittenAsCompletionAndFailuresWriteIt() {
    assertThat(PickedValue.query(List.of("café", "it's", 0, "a\nb")))
        .isEqualTo("jsonpath \"$.café['it\\\\'s'][0]['a\\\\nb']\"");
  }

  @Test
  void aMaskedSecretIsNotCompared() throws IOException {
    assertThat(asserts("\"Bearer ***\"")).containsExactly("isString", "exists");
  }

  @Test
  void aCaptureIsNamedAfterTheNearestMember() {
    assertThat(new PickedValue(List.of("a", "@first name", 0, "東"), null).captureName())
        .isEqualTo("first_name");
    assertThat(new PickedValue(List.of(), null).capture("all")).isEqualTo("all: jsonpath \"$\"");
  }

  private static List<String> asserts(String json) throws IOException {
    return new PickedValue(List.of("a", 0), new ObjectMapper().readTree(json))
        .asserts().stream().map(line -> line.replace("jsonpath \"$.a[0]\" ", "")).toList();
  }
}
