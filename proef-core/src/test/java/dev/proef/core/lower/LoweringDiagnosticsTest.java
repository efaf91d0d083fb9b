package dev.proef.core.lower;

import static dev.proef.core.testing.Markers.assertDiagnostics;
import static org.assertj.core.api.Assertions.assertThat;

import dev.proef.core.analysis.Analysis;
import dev.proef.core.analysis.Phase;
import dev.proef.core.analysis.Snapshot;
import dev.proef.core.diag.Code;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.feature.Scenario;
import dev.proef.core.template.SavedGlobal;
import dev.proef.core.testing.Fixture;
import dev.proef.core.testing.SampleSuite;
import dev.proef.core.text.Location;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LoweringDiagnosticsTest {
  private static final String PACK =
      """
      === packs/base.yaml
      macros:
        ping:
          match: the service is pinged
          steps:
            - hurl: GET http://x
        answer:
          match: the service answers {code} to {path}
          params: [code, path]
          steps:
            - hurl: |
                GET http://x/${path}
                HTTP ${code}
        note:
          match: a note is written
          params: [text, tone]
          defaults: { tone: calm }
          steps:
            - hurl: GET http://x/${text}
        notes:
          match: these notes exist
          table: rows
          params: [text]
          steps:
            - hurl: GET http://x/${text}
      """;

  @Test
  void anOutlineNamesTheRowThatDoesNotBind() {
    Diagnostic unbound =
        assertDiagnostics(
                PACK
                    + """
        === a.feature
        Feature: F
          Scenario Outline: Verbs
            When the service is <verb>
                 ^^^^^^^^^^^^^^^^^^^^^ unbound_step
            Then the response status is 200
            Examples:
              | verb    |
              | pinged  |
              | tickled |
        """)
            .get(0);
    assertThat(unbound.message())
        .contains("`the service is tickled`")
        .endsWith("(Examples row on line 8)");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      the service is pinged twice        | the service is pinged
      the servise is pinged              | the service is pinged
      the service anwsers 404 to "a b"   | the service answers 404 to "a b"
      teh response status is 201         | the response status is 201
      """)
  void anUnboundSentenceIsMendedWithItsValuesKept(String written, String meant) {
    Analysis analysis =
        new Analysis(
            Fixture.of(
                    PACK + "=== a.feature\nFeature: F\n  Scenario: S\n    When " + written + "\n")
                .inputs());
    assertThat(analysis.allDiagnostics())
        .filteredOn(Diagnostic::isError)
        .singleElement()
        .satisfies(
            problem -> assertThat(problem.fixes().get(0).edits().get(0).text()).isEqualTo(meant));
  }

  @Test
  void arguments() {
    assertDiagnostics(
        PACK
            + """
          other: { match: "the service is {x}", params: [x], expect: [] }
        === a.feature
        Feature: F
          Scenario: S
            When the service is pinged
                 ^^^^^^^^^^^^^^^^^^^^^ ambiguous_step
            And a note is written
                ^^^^^^^^^^^^^^^^^ missing_param
            And a note is written
              | text | tone | more |
              ^^^^^^^^^^^^^^^^^^^^^^ bad_table
            And a note is written
              | txet | a |
                ^^^^ unknown_table_key
              | tone | a |
              | tone | b |
                ^^^^ table_conflict
            And the service answers 200 to x
              ```
              ^^^ docstring_unused
              ```
            And these notes exist
              | text |
              ^^^^^^^^ bad_table
        """);
  }

  @Test
  void aBadArgumentIsUnderlinedAndPointsAtThePackLine() {
    List<Diagnostic> found =
        assertDiagnostics(
            PACK
                + """
        === a.feature
        Feature: F
          Scenario: S
            Then the response status is 200
            ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ then_before_when
            When the service answers abc to x
                                     ^^^ invalid_artifact
            Then the response status is 2xx
                                        ^^^ bad_status
          Scenario Outline: O
            When the service answers <code> to ${vars:nope}
                                                      ^^^^ missing_config_var
            When the service answers <code> to x
            Examples:
              | code |
              | 200  |
              | OK   |
                ^^ invalid_artifact
        """);
    Location site = found.get(1).related().get(0).location();
    assertThat(site.span().of(Fixture.of(PACK).files().get(site.file()))).isEqualTo("${code}");
  }

  @Test
  void aReferenceIsReportedOnceWhereItIsWritten() {
    List<Diagnostic> found =
        assertDiagnostics(
            """
        === proef.toml
        [url]
        base = "${env:API}/v1"
                ^^^^^^^^^^ missing_env
        [vars]
        loop = "${vars:loop}"
                ^^^^^^^^^^^^ depth_exceeded
        === packs/a.yaml
        macros:
          a:
            match: go {name}
            params: [name]
            steps:
              - hurl: GET ${url:base}/${url:bsae}/${nmae}
                                            ^^^^ missing_config_var
                                                    ^^^^ unknown_variable
                when: ${vars:loop}
                name: ${} ${evn:X} ${run:time} ${fake:emial} ${secret:${name}P}
                      ^^^ empty_reference
                            ^^^ unknown_namespace
                                         ^^^^ unknown_run_field
                                                      ^^^^^ fake_unknown
                                                             ^^^^^^^^^^^^^^^^^^ nested_reference
        === a.feature
        Feature: F
          Scenario: S
            When go 1
            And go 2
        === b.feature
        Feature: F
          Scenario: S
            When go 3
        """);
    assertThat(found)
        .allMatch(problem -> problem.related().get(0).location().file().path().equals("a.feature"));
  }

  @Test
  void aHalfTypedConfigIsNotBlamedOnItsReaders() {
    List<Diagnostic> found =
        new Analysis(Fixture.of(SampleSuite.TEXT.replace("user = \"ada\"", "user = \"a")).inputs())
            .allDiagnostics();
    assertThat(found)
        .filteredOn(Diagnostic::isError)
        .map(Diagnostic::code)
        .containsExactly(Code.CONFIG_TOML);
  }

  @Test
  void onlyAGlobalThatNothingSavesWarnsAndAnyUnsetOneStopsARun() {
    String suite =
        """
        === packs/a.yaml
        macros:
          a:
            match: go
            steps:
              - saveAs: { shop: global }
                          ^^^^ nothing_to_save
                hurl: GET http://x/${global:shop}/${global:shpo}
                                                  ^^^^^^^^^^^^^^ dry_run_unknown
        === a.feature
        Feature: F
          Scenario: S
            When go
        """;
    assertDiagnostics(suite);
    Snapshot snapshot = Fixture.of(suite.replaceAll(" +\\^.*\n", "")).snapshot();
    Scenario scenario = snapshot.features(Phase.MAIN).get(0).scenarios().get(0);
    assertThat(
            snapshot
                .preparer()
                .prepare(scenario, Map.of("shpo", SavedGlobal.of("1")), "ci")
                .errors())
        .map(Diagnostic::code)
        .containsExactly(Code.MISSING_GLOBAL);
  }

  @Test
  void binds() {
    assertDiagnostics(
        """
        === api.hurl
        # @proef login
        POST http://x
        HTTP 200
        [Captures]
        token: body
        # @proef read
        GET http://x/{{token}}
        # @proef find
        GET http://x/{{term}}
        === packs/a.yaml
        macros:
          login: { match: login, steps: [{ ref: login }] }
          read: { match: read, steps: [{ ref: read }] }
          forge: { match: forge, steps: [{ ref: read, bind: { token: x } }] }
          find:
            match: find
            steps:
              - ref: find
                     ^^^^ unbound_placeholder
              - ref: find
                bind: { term: "{{nobody}} {{newUuid}}" }
                                 ^^^^^^ unbound_placeholder
              - ref: find
                bind: { term: "key ${secret:pin}" }
          text:
            match: text
            params: [value]
            steps: [{ ref: find, bind: { term: "${value}" } }]
        === a.feature
        Feature: F
          Scenario: S
            When read
            ^^^^^^^^^ unbound_placeholder
            And login
            And read
            And forge
            ^^^^^^^^^ bind_shadows_capture
            And find
            And text
              | value | a\\nb |
        """);
  }

  @Test
  void aSplicedWaitIsBoundedToo() {
    assertDiagnostics(
        """
        === packs/a.yaml
        macros:
          a:
            match: retry {n} times
            params: [n]
            steps:
              - hurl: |
                  GET http://x
                  [Options]
                  retry: ${n}
        === a.feature
        Feature: F
          Scenario: S
            When retry -1 times
                       ^^ retry_not_finite
        """);
  }

  @Test
  void assetsMustLieBesideTheirSource() {
    assertDiagnostics(
        """
        === suite/body.json
        === suite/packs/a.yaml
        macros:
          a:
            match: send {name}
            params: [name]
            steps:
              - hurl: |
                  POST http://x
                  file,${name};
        === suite/a.feature
        Feature: F
          Scenario: S
            When send ./body.json
            And send gone.json
                     ^^^^^^^^^ asset_unstageable
            And send ../suite/body.json
                     ^^^^^^^^^^^^^^^^^^ asset_unstageable
            And send Body.json
                     ^^^^^^^^^ asset_unstageable
        """);
  }

  @Test
  void aScenarioKnowsTheErrorsThatItReachesAndNoOthers() {
    Snapshot snapshot =
        Fixture.of(
                PACK
                    + """
        === packs/broken.yaml
        macros:
          broken: { match: it breaks, steps: [{ use: gone }] }
        === a.feature
        Feature: F
          Scenario: Fine
            When the service is pinged
          Scenario: Blocked
            When it breaks
        """)
            .snapshot();
    List<Scenario> scenarios = snapshot.features(Phase.MAIN).get(0).scenarios();
    assertThat(snapshot.preparer().validate(scenarios.get(0)).artifact()).isPresent();
    assertThat(snapshot.preparer().validate(scenarios.get(1)).errors())
        .map(Diagnostic::code)
        .containsExactly(Code.UNKNOWN_USE);
  }

  @Test
  void aSlipInACleanupOrATableKeyStaysInItsPack() {
    assertDiagnostics(
        """
        === a.feature
        Feature: F
          Scenario: S
            When I begin
            And these exist
              | name | age |
              | Bo   | 9   |
        === packs/a.yaml
        macros:
          begin:
            match: I begin
            steps: [{ hurl: GET http://h }]
            cleanup: [{ use: expectStatus, with: { status: "200" } }]
                             ^^^^^^^^^^^^ then_before_when
          rows:
            match: these exist
            table:
            ^^^^^ yaml
            params: [name, age]
            steps: [{ hurl: GET http://h }]
        """);
  }
}
