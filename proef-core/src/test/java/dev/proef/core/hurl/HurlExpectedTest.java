package dev.proef.core.hurl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proef.core.text.Span;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** In these texts, ¶ is a line break, ‸ the cursor, and « and » enclose what a choice replaces. */
class HurlExpectedTest {
  private static final String ASSERTS = "GET x¶HTTP 200¶[Asserts]¶";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "«‸»|GET|HTTP",
        "«PO‸»|POST|Options",
        "GET x¶«‸»|HTTP|Asserts",
        "GET x¶«[Op‸]»|Options|GET",
        "GET x¶[Query]¶«[‸»|Form|Query",
        "GET x¶HTTP 200¶  «‸»¶|Asserts|Options",
        "GET x¶[Options]¶«re‸»|retry|status",
        ASSERTS + "«js‸on» \"$\"|jsonpath|retry",
        ASSERTS + "body «‸»|count|decode",
        ASSERTS + "body count «=‸»|==|status",
        ASSERTS + "body not «‸»|exists|count",
        ASSERTS + "body «‸» == 1|toInt|status",
        ASSERTS + "cookie \"a[«Ex‸»]\"|Expires|Subject",
        "GET x¶HTTP 200¶[Captures]¶a: «‸»|header|GET",
        "GET x¶HTTP 200¶[Captures]¶a: body «r‸»|redact|exists",
        "GET x/{{«new‸»|newUuid|GET",
      })
  void theCursorsPlaceDecidesTheKeywords(String marked, String offered, String withheld) {
    String withCursor = marked.replace('¶', '\n').replaceAll("[«»]", "");
    String text = withCursor.replace("‸", "");
    HurlParser.Expected expected =
        HurlParser.expectedInFile(text, HurlParser.Mode.HOLES, withCursor.indexOf('‸'));
    assertThat(expected.keywords())
        .map(HurlKeyword::spelling)
        .contains(offered)
        .doesNotContain(withheld);
    assertThat(expected.typed()).isEqualTo(new Span(marked.indexOf('«'), marked.indexOf('»') - 2));
  }

  @Test
  void nothingFitsInsideAStringOrComment() {
    assertThat(
            HurlParser.expectedInAsserts("header \"ab\" exists", HurlParser.Mode.PLAIN, 9)
                .keywords())
        .isEmpty();
    assertThat(HurlParser.expectedInAsserts("# ab", HurlParser.Mode.PLAIN, 3).keywords()).isEmpty();
    assertThat(HurlParser.expectedInAsserts("st", HurlParser.Mode.PLAIN, 2).keywords())
        .contains(QueryKind.STATUS);
  }
}
