package dev.proef.core.lower;

import static dev.proef.core.testing.Markers.assertDiagnostics;
import static org.assertj.core.api.Assertions.assertThat;

import dev.proef.core.analysis.Analysis;
import dev.proef.core.analysis.PreparedScenario;
import dev.proef.core.analysis.Snapshot;
import dev.proef.core.diag.Code;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.emit.Artifact;
import dev.proef.core.template.SavedGlobal;
import dev.proef.core.testing.Fixture;
import dev.proef.core.text.FileId;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What each kind of value becomes in an artifact. In the tables, {@code ⏎} is a line break. */
class FillingTest {
  private static final Map<String, String> ENVIRONMENT =
      Map.of(
          "BASE", "http://h/api",
          "LOGIN", "s3cr3t-Zq81",
          "API_TOKEN", "t0k+n/Zq81",
          "LATE", "${env:LOGIN} {{id}}",
          "QUERY", "a=1&b=2");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      C:\\new            | POST http://h⏎{"a": "${t}"}                    | {"a": "C:\\\\new"}
      Order #42          | GET http://h⏎HTTP 200⏎X: ${t}                  | X: Order \\#42
      say "hi" {a}       | GET http://h⏎X: ${t}                           | X: say "hi" {a}
      a+b@x.nl           | GET http://h?q=${t}                            | ?q=a%2Bb@x.nl
      a%20b 5%           | GET http://h?q=${t}                            | ?q=a%20b%205%25
      ~#1~               | GET http://h/users/${t}                        | /users/%231
      tasks?status=a b&c | GET ${env:BASE}/${t}                           | /api/tasks?status=a%20b&c
      what?              | GET http://h/${t}                              | /what%3F
      ..a/b.             | GET http://h/${t}                              | /..a/b.
      ~~                 | GET http://h/a${t}                             | http://h/a⏎
      a=1&b=2            | GET http://h?${t}                              | ?a=1&b=2
      x                  | GET http://h?${env:QUERY}                      | ?a=1&b=2
      http://h/a/../b?c  | GET ${t}                                       | GET http://h/a/../b?c
      h:81               | GET http://${t}/a                              | GET http://h:81/a
      a@b                | GET http://me:${t}@h/a                         | GET http://me:a%40b@h/a
      [1, "a"]           | POST http://h⏎{"n": ${t}}                      | {"n": [1, "a"]}
      {"a": "${env:LATE}"} | POST http://h⏎${t}⏎HTTP 200                  | {"a": "${env:LOGIN} \\u007b\\u007bid}}"}
      201                | GET http://h⏎HTTP ${t}                         | HTTP 201
      ^a\\d+             | GET http://h⏎HTTP 200⏎[Asserts]⏎body matches /${t}/ | matches /^a\\d+/
      not contains       | GET http://h⏎HTTP 200⏎[Asserts]⏎body ${t} "${env:LATE}" | not contains "${env:LOGIN} \\u{7b}\\u{7b}id}}"
      A: 1               | GET http://h⏎${t}⏎B: ${t}#c                    | A: 1⏎B: A: 1#c
      ann                | GET http://h⏎X: {{${t}Token}}                  | X: {{annToken}}
      5s                 | GET http://h⏎[Options]⏎max-time: ${t}          | max-time: 5s
      <b>1</b>           | POST http://h⏎<a>${t}${raw:t}</a>              | <a>&lt;b>1&lt;/b><b>1</b></a>
      a&b=1              | GET http://h?q=${raw:t}                        | ?q=a&b=1
      a"b                | POST http://h⏎["${json:t}", "${json:json:t}"]  | ["a\\"b", "a\\\\\\"b"]
      a b                | GET http://h⏎[Query]⏎q: ${urlencode:t}⏎r: /?${urlencode:t} | q: a b⏎r: /?a%20b
      {{id}} x           | POST http://h/${t}⏎["${json:t}"]               | /{{id}}%20x⏎["{{id}} x"]
      {{id}}             | GET http://h/?${urlencode:t}                   | id_urlencoded: variable "id" toString urlEncode
      x                  | GET http://h⏎X: ${secret:id} {{id}}            | X: {{id_secret}} {{id}}
      x                  | GET http://h⏎X: ${secret:id}                   | X: {{id_secret}}
      x                  | GET http://h?k=${secret:pw}                    | ?k={{pw_urlencoded}}
      x                  | POST http://h⏎<a>${secret:pw}</a>              | application/xml⏎`<a>{{pw_xml}}</a>`
      """)
  void anAuthorsValue(String value, String hurl, String expected) {
    assertThat(
            artifact(prepare(value == null ? "" : value, hurl, SavedGlobal.of(""))).hurl().text())
        .contains(expected.replace('⏎', '\n'));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      Hi ${env:LOGIN}    | false | GET http://h⏎X: ${t}                | X: Hi ${env:LOGIN}
      1⏎HTTP 200⏎DELETE  | false | GET http://h/${t}                   | /1%0AHTTP%20200%0ADELETE⏎
      a/b?c=%41          | false | GET http://h/${t}                   | /a/b%3Fc=%2541
      /a?b=%41&c         | false | GET ${env:BASE}${t}                 | /api/a?b=%41&c
      http://x/a?b=1&c   | false | GET ${t}                            | GET http://x/a?b=1&c
      a=1&b              | false | GET http://h?${t}                   | ?a%3D1%26b
      1, "admin": true   | false | POST http://h⏎{"n": ${t}}           | {"n": "1, \\"admin\\": true"}
      42                 | false | POST http://h⏎{"n": ${t}}           | {"n": 42}
      {"a": [1]}         | true  | POST http://h⏎{"n": ${t}}           | {"n": {"a": [1]}}
      {"a": [1]}         | false | POST http://h⏎{"n": ${t}}           | {"n": "{\\"a\\": [1]}"}
      {"a": [1]}         | false | POST http://h⏎${t}                  | ⏎{"a": [1]}
      ~~                 | true  | POST http://h⏎{"n": ${t}}           | {"n": null}
      {"a": 1}           | true  | POST http://h⏎[${t}]                | [{"a": 1}]
      X: 1               | false | POST http://h⏎${t}                  | ⏎"X: 1"
      a.b                | false | GET http://h⏎HTTP 200⏎[Asserts]⏎body matches /${t}/ | /a\\x{2e}b/
      a b                | false | GET http://h⏎HTTP 200⏎[Asserts]⏎body == ${t} | == "a b"
      """)
  void aGlobalIsOneValue(String value, boolean isJson, String hurl, String expected) {
    SavedGlobal saved =
        new SavedGlobal(value == null ? "" : value.replace('⏎', '\n'), isJson, false);
    assertThat(artifact(prepare("${global:g}", hurl, saved)).hurl().text())
        .contains(expected.replace('⏎', '\n'));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      ~~           | ~~          | DELETE http://h/users/${t}
      ../orgs/1    | ~~          | DELETE http://h/users/${t}
      %2e%2E       | ~~          | DELETE http://h/users/${t}?a=1
      ?all=1       | ~~          | DELETE http://h/users/${t}
      .            | ~~          | DELETE http://h/users/.${t}/a
      ${global:g}  | .evil.test  | GET http://h${t}
      ${global:g}  | a@evil.test | GET http://${t}/a
      ${global:g}  | /../a       | GET ${env:BASE}${t}
      ${global:g}  | a; b=1      | GET http://h⏎Cookie: a=${t}
      {{nobody}}   | ~~          | GET http://h/${urlencode:t}
      ${secret:pw} | ~~          | GET http://h⏎HTTP 200⏎[Asserts]⏎body matches /${t}/
      """)
  void whatAPlaceCannotHoldIsRefused(String value, String global, String hurl) {
    PreparedScenario prepared =
        prepare(value == null ? "" : value, hurl, SavedGlobal.of(global == null ? "" : global));
    assertThat(prepared.errors()).map(Diagnostic::code).containsExactly(Code.UNSENDABLE_VALUE);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      ${env:API_TOKEN}      | POST http://h/${t}?k=${t}⏎["${t}"]
      ${env:LOGIN}          | POST http://h⏎["${t}"]⏎GET http://h⏎Authorization: Bearer ${t}
      me:${env:LOGIN}       | GET http://h⏎Authorization: Basic ${base64:t}
      ${env:LOGIN}          | GET http://h⏎[BasicAuth]⏎me: ${t}
      ${env:LOGIN}          | GET http://h⏎[Options]⏎user: me:${t}
      ${global:g}           | GET http://h⏎X-Api-Key: ${t}
      X-Api-Key             | GET http://h⏎${t}: ${env:LOGIN}
      """)
  void aCredentialIsInNoFile(String value, String hurl) {
    Artifact artifact = artifact(prepare(value, hurl, SavedGlobal.of("gl0b-Zq81")));
    assertThat(artifact.secrets()).isNotEmpty();
    assertThat(artifact.files().values())
        .noneMatch(it -> it.contains("Zq81") || it.contains("bWU6"));
  }

  @Test
  void aRefusalPointsAtTheValue() {
    assertDiagnostics(
        """
        === packs/a.yaml
        macros:
          drop:
            match: user {id} is deleted
            params: [id]
            steps:
              - hurl: DELETE http://h/users/${id}
        === a.feature
        Feature: F
          Scenario: S
            When user ../orgs/1 is deleted
                      ^^^^^^^^^ unsendable_value
        """);
  }

  @Test
  void aBindStaysAVariableWhereThatGoesOutRight() {
    String suite =
        """
        === api.hurl
        # @proef get
        GET {{base}}/{{plain}}/{{odd}}
        X: {{odd}}
        Authorization: {{auth}}
        === packs/a.yaml
        bind: { base: "${env:BASE}", auth: "Bearer ${env:LOGIN}" }
        macros:
          get:
            match: it is sent
            steps:
              - { ref: get, bind: { plain: a@b/c, odd: "#1" } }
        === a.feature
        Feature: F
          Scenario: S
            When it is sent
        """;
    assertThat(artifact(prepare(suite, SavedGlobal.of(""))).hurl().text())
        .contains("GET {{base}}/{{plain}}/%231\nX: {{odd}}\n", "auth=\"Bearer {{LOGIN}}\"");
  }

  @Test
  void aPacksBindFollowsAGlobalThatTheScenarioSaves() {
    String suite =
        """
        === api.hurl
        # @proef make
        POST http://h
        X: {{last}}
        HTTP 200
        [Captures]
        g: body
        === packs/a.yaml
        bind: { last: "${global:g}" }
        macros:
          get:
            match: it is sent
            steps:
              - { ref: make, saveAs: { g: global } }
              - ref: make
        === a.feature
        Feature: F
          Scenario: S
            When it is sent
        """;
    assertThat(artifact(prepare(suite, SavedGlobal.of("old"))).hurl().text())
        .containsSubsequence("last=\"old\"", "g_saved: variable \"g\"\n", "last=\"{{g_saved}}\"")
        .containsOnlyOnce("g_saved: ");
  }

  private static PreparedScenario prepare(String value, String hurl, SavedGlobal global) {
    return prepare(
        """
        === a.feature
        Feature: F
          Scenario: S
            When I send "%s"
        === packs/a.yaml
        macros:
          send:
            match: I send {t}
            params: [t]
            steps:
              - hurl: "GET http://h\\nHTTP 200\\n[Captures]\\nid: body"
              - name: ${t}
                hurl: |
        """
                .formatted(value)
            + hurl.replace('⏎', '\n').indent(10),
        global);
  }

  private static PreparedScenario prepare(String suite, SavedGlobal global) {
    Snapshot snapshot =
        new Analysis(Fixture.under(null, ENVIRONMENT, Fixture.of(suite).inputs())).snapshot();
    return snapshot
        .preparer()
        .prepare(
            snapshot.feature(new FileId("a.feature")).orElseThrow().scenarios().get(0),
            Map.of("g", global),
            "ci");
  }

  private static Artifact artifact(PreparedScenario prepared) {
    assertThat(prepared.errors()).isEmpty();
    return prepared.artifact().orElseThrow();
  }
}
