package dev.proef.core.hurl;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.Function;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** In these texts, ¶ is a line break, and « and » enclose what is inserted. */
class HurlEditsTest {
  private static void check(
      String marked, String line, Function<HurlFile, HurlEdits.Insertion> find) {
    String text = marked.replaceAll("«.*»", "").replace('¶', '\n');
    HurlFile file = HurlParser.parse(text);
    HurlEdits.Insertion at = find.apply(file);
    String edited =
        new StringBuilder(text).insert(at.offset(), "«" + at.prefix() + line + "\n»").toString();
    assertThat(edited.replace('\n', '¶')).isEqualTo(marked);
    assertThat(HurlParser.parse(edited.replaceAll("[«»]", "")).errors())
        .hasSameSizeAs(file.errors());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "GET x«¶[Options]¶retry: 2¶»",
        "GET x¶A: b¶«[Options]¶retry: 2¶»¶HTTP 200¶",
        "GET x¶«[Options]¶retry: 2¶»# c¶HTTP 200¶",
        "GET x¶A: b¶# c¶B: c¶«[Options]¶retry: 2¶»[Query]¶a: b¶",
        "GET x¶«[Options]¶retry: 2¶»`a: b`¶",
        "GET x¶[Options]¶skip: false¶¶# c¶«retry: 2¶»  [Query]¶a: b¶",
        "GET x¶[Options]¶# c¶«retry: 2¶»{\"a\": 1}¶",
        "GET x¶[Options]¶skip: false¶# c¶¶«retry: 2¶»GET y¶",
        "GET x¶[Options]¶skip: maybe¶«retry: 2¶»HTTP¶",
      })
  void optionsGoAtTheEndOfTheirSectionOrAfterTheHeaders(String marked) {
    check(marked, "retry: 2", file -> HurlEdits.options(file, 0));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "GET x¶# c¶«HTTP *¶[Asserts]¶status == 1¶»",
        "POST x¶```¶HTTP 200¶```¶«HTTP *¶[Asserts]¶status == 1¶»",
        "GET x¶HTTP 200¶# c¶«[Asserts]¶status == 1¶»",
        "GET x¶HTTP 200¶[Asserts] # c¶body exists¶¶# c¶¶«status == 1¶»",
        "GET x¶HTTP 200¶[Captures]¶a: body¶«[Asserts]¶status == 1¶»",
        "GET x¶HTTP 200¶[Asserts]¶body exists¶«status == 1¶»[Captures]¶a: body¶",
        "GET x¶HTTP 200¶A: b¶«[Asserts]¶status == 1¶»{¶}¶",
        "GET x¶HTTP 200¶[Asserts]¶«status == 1¶»`text`¶",
        "GET x¶HTTP 200¶[Asserts]¶body ==«¶status == 1¶»",
      })
  void assertsGoWhereTheyAreValid(String marked) {
    check(marked, "status == 1", file -> HurlEdits.asserts(file, 0));
  }
}
