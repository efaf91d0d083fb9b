package dev.proef.core.emit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proef.core.analysis.Phase;
import dev.proef.core.analysis.PreparedScenario;
import dev.proef.core.analysis.Snapshot;
import dev.proef.core.feature.Scenario;
import dev.proef.core.hurl.HurlFile;
import dev.proef.core.hurl.HurlParser;
import dev.proef.core.template.HiddenValue;
import dev.proef.core.testing.Fixture;
import dev.proef.core.testing.SampleSuite;
import dev.proef.core.text.FileId;
import dev.proef.core.text.MappedText;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EmitterTest {
  @Test
  void writesTheArtifactAndBothSidecars() {
    Map<String, String> files =
        artifacts(
                """
        === suite/packs/a.yaml
        macros:
          warm:
            match: the cart is warmed
            steps:
              - name: ping
                optional: true
                retry: { count: 3, interval_ms: 200 }
                hurl: |
                  GET http://localhost:9000/cart/${global:cart}
                  X-Pin: ${secret:pin}
        === suite/cart.feature
        Feature: Cart
          Scenario: Add item
            Given the cart is warmed
            Then the response status is 200
        """)
            .get(0)
            .files();
    assertThat(files.get("suite-cart--add-item.hurl"))
        .isEqualTo(
            """
        # proef artifact — Add item
        # source: suite/cart.feature:2
        # replay: hurl --test suite-cart--add-item.hurl --variables-file suite-cart--add-item.vars --secret pin="${PROEF_SECRET_PIN?}"

        # suite/cart.feature:3 — the cart is warmed (ping)
        # optional
        GET http://localhost:9000/cart/
        X-Pin: {{pin}}
        [Options]
        retry: 3
        retry-interval: 200ms
        HTTP *
        [Asserts]
        status == 200
        """);
    assertThat(files.get("suite-cart--add-item.vars"))
        .isEqualTo(
            """
        # proef variables for suite-cart--add-item.hurl
        # global `cart` was unset at emit time
        cart=
        # secret `pin` — supply at replay: --secret pin=<value>
        """);
    assertThat(files.get("suite-cart--add-item.map.json").replaceAll("\\n *", ""))
        .contains(
            "\"hurl_lines\": [7,14]",
            "\"hurl_lines\": [14,14]",
            "\"optional\": false,\"captures\": [],\"batch\": 0,\"step\": 1");
  }

  @Test
  void eachStepSendsTheSecretThatItBinds() {
    Artifact artifact =
        artifacts(
                """
        === api.hurl
        # @proef login
        GET http://x
        X: {{pw}}
        === packs/a.yaml
        macros:
          both:
            match: both log in
            steps:
              - { ref: login, bind: { pw: "${secret:alice}" } }
              - { ref: login, bind: { pw: "${secret:bob}" } }
        === a.feature
        Feature: F
          Scenario: S
            When both log in
        """)
            .get(0);
    assertThat(artifact.secrets())
        .containsExactly(
            Map.entry("pw", HiddenValue.of(HiddenValue.Source.SECRET, "alice")),
            Map.entry("pw_bob", HiddenValue.of(HiddenValue.Source.SECRET, "bob")));
    assertThat(artifact.hurl().text()).containsSubsequence("X: {{pw}}\n", "X: {{pw_bob}}\n");
  }

  @Test
  void cleanupsCloseTheArtifactLatestFirstWithTheirOwnCaptures() {
    Artifact artifact =
        artifacts(
                """
        === packs/a.yaml
        macros:
          note:
            match: these notes exist
            table: rows
            params: [text]
            steps:
              - hurl: |
                  POST http://x/${text}
                  HTTP 201
                  [Captures]
                  id: body
            cleanup:
              - hurl: DELETE http://x/${text}/{{id}}
        === a.feature
        Feature: F
          Scenario: S
            Given these notes exist
              | text |
              | a    |
              | b    |
        """)
            .get(0);
    assertThat(artifact.hurl().text())
        .endsWith(
            """
        # a.feature:3 — these notes exist (row 2: b)
        POST http://x/b
        HTTP 201
        [Captures]
        id: body
        id_2: variable "id"

        # a.feature:3 — these notes exist (row 2: b)
        # cleanup
        DELETE http://x/b/{{id_2}}

        # a.feature:3 — these notes exist (row 1: a)
        # cleanup
        DELETE http://x/a/{{id_1}}
        """);
    assertThat(artifact.steps().get(3).cleanup())
        .isEqualTo(new ArtifactStep.Cleanup(0, 1, new TreeMap<>(Map.of("id_1", "id"))));
    assertThat(artifact.batches()).map(List::size).containsExactly(2, 1, 1);
  }

  @Test
  void aCleanupReadsItsOwnValueInOptionsAndQueries() {
    String hurl =
        artifacts(
                """
        === packs/a.yaml
        macros:
          note:
            match: a note exists
            steps: [{ hurl: "POST http://x\\nHTTP 201\\n[Captures]\\nid: body" }]
            cleanup:
              - hurl: |
                  DELETE http://x/{{id}}
                  [Options]
                  variable: id=note-{{id}}
                  HTTP 200
          check:
            match: a note is checked
            steps: [{ hurl: "POST http://x\\nHTTP 201\\n[Captures]\\nid: body" }]
            cleanup: [{ hurl: "GET http://x\\nHTTP 200\\n[Asserts]\\nvariable \\"id\\" exists" }]
        === a.feature
        Feature: F
          Scenario: S
            Given a note exists
            And a note is checked
        """)
            .get(0)
            .hurl()
            .text();
    assertThat(hurl)
        .contains(
            "DELETE http://x/{{id}}", "variable: id=note-{{id_1}}", "variable \"id_2\" exists");
  }

  @Test
  void bindsAreSetBeforeTheFragmentsOptionThatReadsOne() {
    String hurl =
        artifacts(
                """
        === api.hurl
        # @proef get
        GET http://x/{{path}}
        [Options]
        variable: kind=item
        variable: path={{shelf}}-all
        HTTP 200
        [Asserts]
        body == `{{id}}`
        [Captures]
        id: body
        === packs/a.yaml
        macros:
          get:
            match: I get
            steps: [{ ref: get, bind: { shelf: "{{kind}}s", id: "${fake:digits8}`" } }]
        === a.feature
        Feature: F
          Scenario: S
            When I get
        """)
            .get(0)
            .hurl()
            .text();
    assertThat(hurl)
        .containsSubsequence(
            "variable: kind=", "variable: shelf=", "variable: path=", "body == `{{id}}`");
  }

  @Test
  void aCleanupSeesTheFakeThatItsStepsSent() {
    String hurl =
        artifacts(
                """
        === packs/a.yaml
        macros:
          user:
            match: user {name} exists
            params: [name]
            steps: [{ hurl: "PUT http://x/${name}" }]
            cleanup: [{ hurl: "DELETE http://x/${name}" }]
        === a.feature
        Feature: F
          Scenario: S
            Given user ${fake:digits8} exists
        """)
            .get(0)
            .hurl()
            .text();
    assertThat(hurl).contains("PUT http://x/33371308", "DELETE http://x/33371308");
  }

  @Test
  void anIgnoredResponseLeavesTheVerdictToTheNextSentence() {
    String hurl =
        artifacts(
                """
        === api.hurl
        # @proef me
        GET http://x/me
        HTTP 200
        [Asserts]
        body == "{{unbound}}"
        === packs/a.yaml
        macros:
          me: { match: a stranger asks, steps: [{ ref: me, response: ignore }] }
        === a.feature
        Feature: F
          Scenario: S
            When a stranger asks
            Then the response status is 401
        """)
            .get(0)
            .hurl()
            .text();
    assertThat(hurl).endsWith("# @proef me\nGET http://x/me\nHTTP *\n[Asserts]\nstatus == 401\n");
  }

  @Test
  void setupFallsBackOnTheMainSuitesMacros() {
    Snapshot snapshot =
        Fixture.of(
                """
        === proef.toml
        [run]
        suite = "suite"
        setup = "boot/up.feature"
        === suite/packs/a.yaml
        macros:
          one: { match: one, steps: [{ use: helper }] }
          two: { match: two, steps: [{ hurl: "GET http://main/two" }] }
          helper: { steps: [{ hurl: "GET http://main/helper" }] }
        === boot/packs/a.yaml
        macros:
          helper: { match: two, steps: [{ hurl: "GET http://boot/two" }] }
        === boot/up.feature
        Feature: F
          Scenario: S
            When one
            And two
        """)
            .snapshot();
    Scenario setup = snapshot.features(Phase.SETUP).get(0).scenarios().get(0);
    assertThat(snapshot.preparer().emit(setup).artifact().orElseThrow().hurl().text())
        .containsSubsequence("http://main/helper", "http://boot/two");
  }

  @Test
  void slugsThatClashAreKeptApartAndLongOnesAreCapped() {
    List<String> slugs =
        artifacts(
                """
        === packs/a.yaml
        macros:
          go: { match: go, steps: [{ hurl: "GET http://x" }] }
        === a b.feature
        Feature: F
          Scenario: Price > 10
            When go
          Scenario: Price < 10
            When go
          Scenario: ½ ΟΔΟΣ
            When go
        === a-b.feature
        Feature: F
          Scenario: Price 10
            When go
          Scenario: %s
            When go
        """
                    .formatted("é".repeat(70)))
            .stream()
            .map(Artifact::slug)
            .toList();
    assertThat(slugs).doesNotHaveDuplicates().contains("a-b--price-10", "a-b--½-οδοσ");
    assertThat(slugs.get(4)).matches("a-b--é{49}-[0-9a-f]{16}");
  }

  @ParameterizedTest
  @ValueSource(strings = {"bom", "crlf", "unterminated"})
  void packsAndFeaturesAsPeopleSaveThemGiveTheSameArtifacts(String form) {
    Map<FileId, String> saved = new TreeMap<>(SampleSuite.fixture().files());
    saved.replaceAll(
        (file, text) ->
            switch (form) {
              case "bom" -> "\uFEFF" + text;
              case "crlf" -> file.path().endsWith(".hurl") ? text : text.replace("\n", "\r\n");
              default -> text.stripTrailing();
            });
    assertThat(artifacts(new Fixture(saved, null)).stream().map(Artifact::files))
        .hasSize(6)
        .containsExactlyElementsOf(
            artifacts(SampleSuite.fixture()).stream().map(Artifact::files).toList());
  }

  @Test
  void copiedSegmentsEqualTheirSource() {
    Snapshot snapshot = SampleSuite.fixture().snapshot();
    for (Artifact artifact : artifacts(SampleSuite.fixture())) {
      assertThat(artifact.hurl().segments())
          .filteredOn(MappedText.Segment::copied)
          .isNotEmpty()
          .allSatisfy(
              segment ->
                  assertThat(artifact.hurl().text().substring(segment.start(), segment.end()))
                      .isEqualTo(
                          segment
                              .origin()
                              .span()
                              .of(snapshot.source(segment.origin().file()).orElseThrow().text())));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"ann", "ann@example.com"})
  void aPasswordInAUrlIsACredentialWhateverTheUsersName(String user) {
    HurlFile file = HurlParser.parse("GET http://" + user + ":{{pw}}@host/a@b\n");
    assertThat(CredentialFlow.of(file).variables()).containsExactly("pw");
  }

  @ParameterizedTest
  @ValueSource(strings = {"own", "configured"})
  void anXmlBodyThatReadsASecretKeepsTheContentTypeThatItIsGiven(String how) {
    String fixture =
        """
        === proef.toml
        [url]
        base = "http://h"
        [http.headers]
        %s = "text/xml"
        === packs/a.yaml
        macros:
          send:
            match: it is sent
            steps:
              - hurl: |
                  POST http://h
                  [Options]
                  header: %s: text/xml
                  <a>${secret:pw}</a>
        === a.feature
        Feature: F
          Scenario: S
            When it is sent
        """
            .formatted(
                how.equals("own") ? "X-A" : "Content-Type",
                how.equals("own") ? "Content-Type" : "X-A");
    assertThat(artifacts(fixture).get(0).hurl().text())
        .contains("Content-Type: text/xml", "`<a>{{pw_xml}}</a>`")
        .doesNotContain("application/xml");
  }

  private static List<Artifact> artifacts(String fixture) {
    return artifacts(Fixture.of(fixture));
  }

  private static List<Artifact> artifacts(Fixture fixture) {
    Snapshot snapshot = fixture.snapshot();
    List<PreparedScenario> prepared =
        snapshot.features(Phase.MAIN).stream()
            .flatMap(feature -> feature.scenarios().stream())
            .map(snapshot.preparer()::emit)
            .toList();
    assertThat(prepared).flatMap(PreparedScenario::errors).isEmpty();
    return prepared.stream().map(one -> one.artifact().orElseThrow()).toList();
  }
}
