package dev.proef.core.pack;

import static dev.proef.core.testing.Markers.assertDiagnostics;
import static org.assertj.core.api.Assertions.assertThat;

import dev.proef.core.analysis.Analysis;
import dev.proef.core.diag.Code;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.diag.Fix;
import dev.proef.core.testing.Fixture;
import dev.proef.core.text.FileId;
import dev.proef.core.text.Source;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PackDiagnosticsTest {
  @Test
  void everySyntaxErrorStaysOnItsLineAndSparesTheOtherMacros() {
    assertDiagnostics(
        """
        === packs/a.yaml
        macros:
          first:
            match: one
            description: "ping"ed
                               ^^ yaml
            expect: []
          second:
            params: [a
                    ^^ yaml
            match: two {a}
            expect: []
          third:
            match: three
            ste
            ^^^ yaml
            steps:
              - use: fourht
          fourth:
            steps:
              - use: fourht
                     ^^^^^^ unknown_use
        === a.feature
        Feature: F
          Scenario: S
            When one
            And two 2
            And four
                ^^^^ unbound_step
        """);
  }

  @Test
  void aNoBreakSpaceThatUpsetsYamlIsNamed() {
    for (String text :
        List.of("bind:\n  a:\u00A0b\nmacros: {}\n", "bind:\n  a:\u00A0b\n  c: d\nmacros: {}\n")) {
      assertThat(Pack.parse(new Source(new FileId("packs/a.yaml"), text)).problems())
          .singleElement()
          .extracting(it -> it.message())
          .asString()
          .endsWith("(line 2 has U+00A0 where YAML needs a plain space)");
    }
  }

  @Test
  void anUnreadablePatternWithholdsUnboundSteps() {
    assertDiagnostics(
        """
        === packs/a.yaml
        macros:
          first:
            match: "the service is
                   ^^^^ yaml
            expect: []
        === a.feature
        Feature: F
          Scenario: S
            When the service is pinged
        """);
  }

  @Test
  void aRepeatedNameDoesNotUnbindTheLaterMacrosSentences() {
    assertDiagnostics(
        """
        === packs/a.yaml
        macros:
          a: { match: one, expect: [] }
          a: { match: two, expect: [] }
          ^ duplicate_macro
        === a.feature
        Feature: F
          Scenario: S
            When two
        """);
  }

  @Test
  void shapes() {
    List<Diagnostic> found =
        assertDiagnostics(
            """
        === packs/a.yaml
        macros:
          a:
            mach: x
            ^^^^ yaml
            params: a
                    ^ yaml
            steps:
              - hurl: GET http://x
                optional: yes
                          ^^^ yaml
                delay: "5"
                       ^^^ yaml
                retry: { interval_ms: 1 }
                ^^^^^ yaml
            steps: []
            ^^^^^ yaml
        === packs/b.yaml
        # nothing yet
        === packs/c.yaml
        macros:
        """);
    assertThat(found.get(0).fixes()).map(Fix::title).containsExactly("Change to `match`");
  }

  @Test
  void tabsAreNamed() {
    assertThat(
            assertDiagnostics("=== packs/a.yaml\nmacros:\n\ta:\n ^^ yaml\n\t\texpect: []\n")
                .get(0)
                .message())
        .contains("tabs");
  }

  @Test
  void macros() {
    assertDiagnostics(
        """
        === packs/a.yaml
        macros:
          expectStatus: { expect: [] }
          ^^^^^^^^^^^^ duplicate_macro
          twice: { expect: [] }
          twice: { expect: [] }
          ^^^^^ duplicate_macro
          empty:
          ^^^^^ empty_macro
          both:
            steps: [{ hurl: "GET http://x" }]
            expect:
            ^^^^^^ steps_and_expect
              - hurl: " "
                ^^^^^^^^^ empty_expect
            defaults: { a: 1 }
                        ^ default_not_param
        """);
  }

  @Test
  void patterns() {
    assertDiagnostics(
        """
        === packs/a.yaml
        macros:
          a: { params: [x], expect: [], match: "{x}" }
                                               ^^^^^ pattern_no_anchor
          b: { params: [x, y], expect: [], match: "b {x}{y}" }
                                                        ^^^ adjacent_captures
          c: { expect: [], match: "c {x" }
                                     ^ pattern_braces
          d: { expect: [], match: "d { }" }
                                     ^^^ pattern_empty_capture
          e: { params: [name], expect: [], match: "e {nmae}" }
                                                      ^^^^ pattern_unknown_capture
          f: { params: [x], expect: [], match: "f {x} {x}" }
                                                      ^^^ pattern_duplicate_capture
        """);
  }

  @Test
  void steps() {
    assertDiagnostics(
        """
        === api.hurl
        # @proef ping
        GET http://x
        === packs/a.yaml
        macros:
          other: { expect: [] }
          a:
            steps:
              - name: nothing
                ^^^^^^^^^^^^^ empty_step
              - hurl: GET http://x
                optinal: true
                ^^^^^^^ multiple_payloads
              - hrul: GET http://x
                ^^^^ unknown_step_kind
              - hurl: [GET]
                ^^^^ payload_invalid
              - hurl: GET http://x
                saveAs: { id: globl }
                              ^^^^^ bad_save_target
                with: {}
                ^^^^ with_without_use
                bind: { a: 1 }
                ^^^^ bind_without_ref
                response: ignore
                ^^^^^^^^ response_without_ref
              - use: other
                when: x
                ^^^^ use_with_modifiers
                hurl: GET http://x
                ^^^^ use_with_payload
              - ref: ping
                use: other
                ^^^ body_form_conflict
        """);
  }

  @Test
  void blocksAreCheckedAroundTheirReferences() {
    assertDiagnostics(
        """
        === packs/a.yaml
        macros:
          a:
            params: [method, code]
            steps:
              - hurl: |
                  ${method} ${url:base}/${fake:emial}
                                               ^^^^^ bad_reference
                  HTTP ${code}
                  [Asserts]
                  jsonpth "$.a" == ${code}
                  ^^^^^^^ invalid_hurl
                  status == ${secret:${code}Pin}
                            ^^^^^^^^^^^^^^^^^^^^ bad_reference
              - hurl: "# only a comment"
                ^^^^ invalid_hurl
        """);
  }

  @Test
  void waitsAreFiniteAndDeclaredOnce() {
    assertDiagnostics(
        """
        === api.hurl
        # @proef slow
        GET http://x/{{shelf}}
        [Options]
        variable: shelf=books
        delay: 2h
               ^^ delay_unbounded
        === packs/a.yaml
        macros:
          a:
            steps:
              - retry: { count: 0, interval_ms: 3600001 }
                                ^ retry_not_finite
                                                ^^^^^^^ delay_unbounded
                hurl: |
                  GET http://x
                  [Options]
                  retry: -1 # for ever
                  ^^^^^ option_declared_twice
                         ^^ retry_not_finite
              - ref: slow
                delay: 5
                       ^ option_declared_twice
                bind: { shelf: films }
                        ^^^^^ option_declared_twice
        """);
  }

  @Test
  void uses() {
    assertDiagnostics(
        """
        === packs/a.yaml
        macros:
          greet: { params: [name, tone], expect: [] }
          a:
            steps:
              - use: b.yaml#greet
                     ^^^^^^^^^^^^ unknown_use
              - use: a.yaml#greet
                     ^^^^^^^^^^^^ missing_use_param
                with: { nmae: x }
                        ^^^^ unknown_with_key
          ping: { steps: [{ use: pong }] }
          pong: { steps: [{ use: ping }] }
                                 ^^^^ use_cycle
        """);
  }

  @ParameterizedTest
  @CsvSource({"31, 1,", "32, 1, USE_TOO_DEEP", "5000, 1, USE_TOO_DEEP", "20, 4, LIMIT_EXCEEDED"})
  void chainsAndFanOutAreBounded(int levels, int fanOut, Code expected) {
    StringBuilder suite =
        new StringBuilder(
            "=== a.feature\nFeature: F\n  Scenario: S\n    When go\n=== packs/a.yaml\nmacros:\n  m0: { steps: [{ hurl: 'GET http://x' }] }\n");
    for (int i = 1; i <= levels; i++) {
      suite.append(
          "  m"
              + i
              + ":\n"
              + (i == levels ? "    match: go\n" : "")
              + "    steps:\n"
              + ("      - use: m" + (i - 1) + "\n").repeat(fanOut));
    }
    assertThat(new Analysis(Fixture.of(suite.toString()).inputs()).allDiagnostics())
        .map(Diagnostic::code)
        .isEqualTo(Stream.ofNullable(expected).toList());
  }

  @Test
  void refsAndBinds() {
    assertDiagnostics(
        """
        === api.hurl
        # @proef post
        POST {{base}}/x
        {"v": "{{token}}"}
        === packs/a.yaml
        bind: { base: x, unused: y }
                         ^^^^^^ unread_bind_key
        macros:
          a:
            bind: { token: "{{prefix}}", prefix: p }
            steps:
              - ref: post
                bind: { toekn: x }
                        ^^^^^ unread_bind_key
          b:
            bind: { token: x }
            ^^^^ bind_without_ref
            steps: [{ use: a }]
        === packs/b.yaml
        macros:
          c:
            bind: { anything: x }
            steps:
              - ref: psot
                     ^^^^ unknown_ref
        === packs/c.yaml
        bind: { a: 1 }
        ^^^^ bind_without_ref
        macros: {}
        """);
  }

  @Test
  void onlyTheFirstHundredUnknownNamesGetASuggestion() {
    String pack =
        "=== packs/a.yaml\nmacros:\n  login: { steps: [{ hurl: GET http://x }] }\n  all:\n    steps:\n"
            + IntStream.range(0, 150)
                .mapToObj(i -> "      - use: login" + i + "\n")
                .collect(Collectors.joining());
    List<Diagnostic> found =
        new Analysis(Fixture.of(pack).inputs())
            .allDiagnostics().stream().filter(Diagnostic::isError).toList();
    assertThat(found).hasSize(150);
    assertThat(found.subList(0, 100))
        .allMatch(it -> it.message().endsWith("did you mean `login`?"));
    assertThat(found.subList(100, 150))
        .allMatch(it -> it.message().matches("no macro is named `login\\d+`"));
  }

  @Test
  void fragmentFiles() {
    assertDiagnostics(
        """
        === api.hurl
        # @proef one
        # @proef two
        ^^^^^^^^^^^^ bad_annotation
        GET http://x
        # @proef two words
                 ^^^^^^^^^ bad_annotation
        GET http://x
        # @proefx is a comment
        # @proef one
                 ^^^ duplicate_fragment
        GET http://x
        # @proef last
        ^^^^^^^^^^^^^ bad_annotation
        === packs/a.yaml
        macros:
          a: { steps: [{ ref: one }, { ref: two }] }
        """);
  }

  @Test
  void aBrokenCorpusThatNothingRefersToOnlyWarns() {
    assertDiagnostics(
        """
        === api.hurl
        GET http://x
        HTTP abc
             ^^^ broken_fragment_file
        """);
  }
}
