package dev.proef.core.hurl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.proef.core.text.Name;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HurlTreeTest {
  private static final String LOGIN =
      """
      # about the file

      # @proef login
      POST {{base}}/login?at={{newDate}}  # remark
      X-Ref: job \\#7 # remark
      [Options]
      variable: shelf="a b"
      delay: 2s
      {"user": "{{name}}", "age": {{age}}, "again": "{{base}}"}
      HTTP 200
      [Captures]
      token: jsonpath "$.token" nth 0 redact
      [Asserts]
      cookie "sid[max-age]" not == 5
      bytes == file, expected.bin;
      # between

      GET {{base}}
      # last
      """;

  private static Entry only(String text) {
    HurlFile file = HurlParser.parse(text);
    assertThat(file.errors()).isEmpty();
    assertThat(file.entries()).hasSize(1);
    return file.entries().get(0);
  }

  private static Operand body(String text) {
    return Objects.requireNonNull(only("POST x\n" + text).request().body());
  }

  private static String show(HurlString string) {
    return string.parts().stream()
        .map(
            part ->
                part instanceof HurlString.Text text
                    ? text.value()
                    : part instanceof Placeholder p
                        ? "<" + p.name().text() + ":" + p.place() + ">"
                        : "<hole>")
        .collect(Collectors.joining());
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n"})
  void anEntryKnowsItsExtentCommentsAndNames(String lineBreak) {
    String text = "\uFEFF" + LOGIN.replace("\n", lineBreak);
    HurlFile file = HurlParser.parse(text);
    assertThat(file.errors()).isEmpty();
    Entry login = file.entries().get(0);
    assertThat(login.span().of(text)).startsWith("POST").endsWith("expected.bin;");
    assertThat(login.comments())
        .map(span -> span.of(text))
        .containsExactly("# about the file", "# @proef login");
    assertThat(file.entries().get(1).comments())
        .map(span -> span.of(text))
        .containsExactly("# between");
    assertThat(file.trailingComments()).map(span -> span.of(text)).containsExactly("# last");
    assertThat(login.variables())
        .map(name -> name.span().of(text))
        .containsExactly("base", "name", "age");
    assertThat(login.captureNames()).map(Name::text).containsExactly("token");
    assertThat(login.definitions())
        .map(definition -> definition.name().text())
        .containsExactly("shelf");
    assertThat(login.files()).map(HurlTreeTest::show).containsExactly("expected.bin");
    assertThat(show(login.request().url())).isEqualTo("<base:URL>/login?at=<newDate:URL>");
    assertThat(show(login.request().headers().get(0).value())).isEqualTo("job #7");
    assertThat(((Operand.Time) login.request().options().get(1).value()).millis()).isEqualTo(2000);
    assertThat(login.captures().get(0).redact()).isTrue();
    assertThat(login.captures().get(0).filters()).map(Filter::kind).containsExactly(FilterKind.NTH);
    assertThat(login.asserts())
        .extracting(
            a -> a.query().kind(),
            a -> a.query().attribute(),
            Assertion::negated,
            a -> a.predicateSpan().of(text))
        .containsExactly(
            tuple(QueryKind.COOKIE, CookieAttribute.MAX_AGE, true, "not == 5"),
            tuple(QueryKind.BYTES, null, false, "== file, expected.bin;"));
  }

  @Test
  void jsonKeepsItsSourceAndSaysWhereEachPlaceholderStands() {
    assertThat(show(((Operand.Json) body("{ \"a\\/{{k}}\" : [{{v}}, 1E3] }")).source()))
        .isEqualTo("{ \"a\\/<k:JSON_STRING>\" : [<v:JSON_VALUE>, 1e3] }");
  }

  @Test
  void fencedTextHasPlaceholdersButNoEscapes() {
    assertThat(show(((Operand.Multiline) body("```\na\\n{{v}}\n```")).text()))
        .isEqualTo("a\\n<v:FENCED>\n");
    assertThat(show(((Operand.Multiline) body("```raw\n{{v\n```")).text())).isEqualTo("{{v\n");
    Operand.Multiline query =
        (Operand.Multiline) body("```graphql\n{a}\nvariables {\"n\": {{n}}}\n```");
    assertThat(show(query.text())).isEqualTo("{a}\n");
    assertThat(show(Objects.requireNonNull(query.variables()).source()))
        .isEqualTo("{\"n\": <n:JSON_VALUE>}");
  }

  @Test
  void escapedBracesOpenNoPlaceholder() {
    assertThat(show((HurlString) body("`\\u{7b}\\u{7b}a}} {{ b c}}`")))
        .isEqualTo("{{a}} <b:BACKTICKS>");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"hex, 4142 ;|AB", "base64,QUI=;|AB", "base64, Q UI;|AB", "base64,QUJDR;|ABC"})
  void bytesAreDecoded(String written, String bytes) {
    assertThat(((Operand.Binary) body(written)).bytes())
        .asString(StandardCharsets.UTF_8)
        .isEqualTo(bytes);
  }

  @Test
  void xmlEndsWithItsRootAndReadsNoVariables() {
    Entry entry = only("POST x\n<a b='>'>\n{{v}}<a/><![CDATA[</a>]]></a> # c\nHTTP 200");
    assertThat(entry.request().body())
        .isInstanceOfSatisfying(
            Operand.Xml.class, xml -> assertThat(xml.text()).endsWith("]]></a>"));
    assertThat(entry.variables()).isEmpty();
  }

  @Test
  void aSectionRepeatedUnderItsOtherNameIsIgnored() {
    assertThat(only("GET x\n[Query]\na: 1\n[QueryStringParams]\nb: 2").request().query())
        .map(pair -> show(pair.key()))
        .containsExactly("a");
  }

  @Test
  void aMultipartFieldIsTextOrAFile() {
    List<Request.Field> fields =
        only("POST x\n[Multipart]\na: file b\nc: file,my\\ d.txt; text/plain")
            .request()
            .multipart();
    assertThat(show((HurlString) fields.get(0).value())).isEqualTo("file b");
    Operand.Upload upload = (Operand.Upload) fields.get(1).value();
    assertThat(show(upload.name())).isEqualTo("my d.txt");
    assertThat(show(Objects.requireNonNull(upload.contentType()))).isEqualTo("text/plain");
  }

  @Test
  void barePiecesParseAlone() {
    Parsed<List<Assertion>> asserts =
        HurlParser.asserts(
            "status == 200\n\n# c\nstatu == 1\nbody contains \"{{x}}\"", HurlParser.Mode.PLAIN);
    assertThat(asserts.tree())
        .map(Assertion::predicate)
        .containsExactly(PredicateKind.EQUAL, PredicateKind.CONTAINS);
    assertThat(asserts.errors()).map(HurlError::replacement).containsExactly("status");
    assertThat(HurlParser.query(" jsonpath \"$.a\" count\n").tree().orElseThrow().filters())
        .map(Filter::kind)
        .containsExactly(FilterKind.COUNT);
    assertThat(HurlParser.query("status == 1").tree()).isEmpty();
    assertThat(show(HurlParser.template("#\\ \"{{a}}${b}$${c}", HurlParser.Mode.HOLES).tree()))
        .isEqualTo("#\\ \"<a:BARE><hole>${c}");
  }
}
