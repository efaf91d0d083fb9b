package dev.proef.lsp.ide.navigation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proef.core.text.FileId;
import dev.proef.core.text.Location;
import dev.proef.lsp.ide.Marked;
import dev.proef.lsp.ide.rename.Renames;
import dev.proef.lsp.ide.symbol.Occurrence;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * From each marked place, the references are the marked places, and a rename changes just those.
 */
class ReferencesTest {
  @Test
  void macro() {
    Marked marked =
        Marked.of(
            """
            === a.feature
            Feature: F
              Background:
                Given «ada is here»
              Scenario Outline: S
                When «<who> is here»
                And nobody knows
                Examples:
                  | who |
                  | bob |
                  | eve |
            === packs/a.yaml
            macros:
              «here»:
                match: "{who} is <|>here"
                params: [who]
                steps: [{hurl: "GET http://h/here"}]
              other:
                steps:
                  - use: a.yaml#«here»
            """);
    marked.assertMarks(references(marked, marked.file(), marked.offset()));
    assertThat(References.at(marked.symbols(), marked.file(), marked.offset(), false)).hasSize(3);
    assertThat(marked.symbols().uses(marked.file()).values()).containsExactly(3);
    assertThat(References.highlights(marked.symbols(), marked.file(), marked.offset())).hasSize(2);
  }

  @Test
  void macroName() {
    assertOneName(
        """
        === proef.toml
        [run]
        suite = "main"
        setup = "boot/s.feature"
        === boot/packs/a.yaml
        macros:
          here: { steps: [{hurl: "GET http://h"}] }
          other: { steps: [{use: here}] }
        === main/packs/a.yaml
        macros:
          «here»: { steps: [{hurl: "GET http://h/here"}] }
          other: { steps: [{use: "a.yaml#«here»"}], cleanup: [{use: «here»}] }
        """);
  }

  @Test
  void fragment() {
    assertOneName(
        """
        === api.hurl
        # @proef «find»
        GET http://h/find
        === packs/a.yaml
        macros:
          find:
            steps:
              - ref: «find»
              - { ref: 'api.hurl#«find»', response: ignore }
        """);
  }

  @Test
  void param() {
    assertOneName(
        """
        === a.feature
        Feature: F
          Scenario: S
            When a note says ${«kind»}
              | «kind» | kind |
            And notes exist
              | kind |
              | a    |
        === packs/a.yaml
        macros:
          note:
            match: a note says {text}
            params: [text, «kind»]
            defaults: { «kind»: plain }
            steps:
              - name: a ${«kind»}
                when: ${ «kind» }
                hurl: |
                  GET http://h/${text}/${urlencode:«kind»}/$${kind}/${base64:json:«kind»}
            cleanup:
              - use: many
                with: { kind: "${«kind»}" }
          many:
            match: notes exist
            table: rows
            params: [kind]
            steps: [{hurl: "GET http://h/${kind}"}]
          caller:
            steps:
              - use: note
                with: { text: a, «kind»: b }
        """);
  }

  @Test
  void paramInAPatternAnExpectationAndTheHeaderOfRows() {
    assertOneName(
        """
        === packs/a.yaml
        macros:
          counted:
            match: there are { «n» } results
            params: [«n»]
            expect:
              - status: ${«n»}
                hurl: jsonpath "$" count == ${«n»}
        """);
    assertOneName(
        """
        === a.feature
        Feature: F
          Scenario: S
            When notes exist
              | text | «kind» |
              | kind | kind |
        === packs/a.yaml
        macros:
          many:
            match: notes exist
            table: rows
            params: [text, «kind»]
            steps: [{hurl: "GET http://h/${«kind»}"}]
        """);
  }

  @Test
  void paramsThatShareAnAliasGoTogether() {
    assertOneName(
        """
        === packs/a.yaml
        macros:
          a:
            params: &both [«n»]
            steps: [{hurl: "GET http://h/a/${«n»}"}]
          b:
            params: *both
            steps: [{hurl: "GET http://h/b/${«n»}"}]
        """);
  }

  @Test
  void captureApartFromAnotherOfItsName() {
    assertOneName(
        """
        === a.feature
        Feature: F
          Scenario: Tasks
            * a task
            * it is shown
            * the value at $.{{«id»}} is present
          Scenario: Users
            * a user
        === packs/a.yaml
        macros:
          task:
            match: a task
            steps:
              - hurl: |
                  POST http://h/tasks
                  HTTP 201
                  [Captures]
                  «id»: jsonpath "$.id"
                  [Asserts]
                  variable "«id»" exists
          show:
            match: it is shown
            steps:
              - ref: show
                bind: { path: "tasks/{{«id»}}" }
          user:
            match: a user
            steps:
              - hurl: |
                  POST http://h/users
                  HTTP 201
                  [Captures]
                  id: jsonpath "$.id"
                  GET http://h/users/{{id}}
        === show.hurl
        # @proef show
        POST http://h/{{path}}
        {"id": {{«id»}}, "text": "{{ «id» }}"}
        """);
  }

  @Test
  void bindKeyInEveryScopeAndThroughoutItsHurlFile() {
    assertOneName(
        """
        === api.hurl
        # @proef one
        GET {{«base»}}/1

        GET {{«base»}}/for-stock-hurl
        === other.hurl
        # @proef two
        GET {{base}}/2
        === packs/a.yaml
        bind:
          «base»: http://a
        macros:
          a:
            bind: { «base»: "http://b" }
            steps:
              - ref: one
                bind:
                  "«base»": http://c
        === packs/b.yaml
        macros:
          b:
            steps: [{ref: two, bind: {base: "http://d"}}]
        """);
  }

  @Test
  void globalWithTheCaptureThatItSaves() {
    assertOneName(
        """
        === a.feature
        Feature: F
          Scenario: One
            * it opens
          Scenario: Two
            * ${global:«shop»} is visited
        === packs/a.yaml
        macros:
          open:
            match: it opens
            steps:
              - saveAs: { «shop»: global }
                hurl: |
                  POST http://h/open
                  HTTP 200
                  [Captures]
                  «shop»: body
          visit:
            match: "{shop} is visited"
            params: [shop]
            steps: [{hurl: "GET http://h/${shop}/{{«shop»}}"}]
        """);
  }

  @Test
  void configVariableInEveryProfileAndSpelling() {
    assertOneName(
        """
        === a.feature
        Feature: F
          Scenario Outline: S
            * it sends <x>
              \"""
              é🚀 ${vars:«a»}
              \"""
            Examples:
              | x |
              | ${vars:«a»} |
        === packs/a.yaml
        macros:
          send:
            match: it sends {x}
            params: [x, docstring]
            steps: [{hurl: "GET http://h/${x}/${json:vars:«a»}"}]
        === proef.toml
        [vars]
        «a» = "1"
        [url]
        a = "\\t${vars:«a»}"
        [env.ci]
        vars.«a» = "2"
        [env.qa]
        vars = { data = "x", '«a»' = "3" }
        """);
  }

  @Test
  void columnOfOneOutline() {
    assertOneName(
        """
        === a.feature
        Feature: F
          Scenario Outline: Finding <«term»>
            When I look for "<«term»>"
              | key | < «term» > |
            And I send
              \"""
              <«term»>
              \"""
            Examples:
              | «term» |
              | term |
            Examples:
              | n | «term» |
              | 1 | b |
          Scenario Outline: Other <term>
            When I look for <term>
            Examples:
              | term |
              | a |
        """);
  }

  @Test
  void columnsThatShareABackgroundGoTogether() {
    assertOneName(
        """
        === a.feature
        Feature: F
          Background:
            Given <«who»> is here
          Scenario Outline: A
            Examples:
              | «who» |
              | a |
          Rule: R
            Scenario Outline: B
              When <«who»> leaves
              Examples:
                | «who» |
                | b |
        """);
  }

  private static void assertOneName(String fixture) {
    for (String saved : Marked.asSaved(fixture)) {
      Marked marked = Marked.of(saved);
      Map<FileId, String> renamed =
          Marked.of(saved.replaceAll("«[^»]*»", "fresh")).snapshot().inputs().texts();
      for (Location mark : marked.marks()) {
        int offset = mark.span().start();
        marked.assertMarks(references(marked, mark.file(), offset));
        assertThat(
                References.highlights(marked.symbols(), mark.file(), offset).stream()
                    .map(Occurrence::location))
            .containsExactlyElementsOf(
                marked.marks().stream().filter(it -> it.file().equals(mark.file())).toList());
        assertThat(Renames.after(marked.symbols(), mark.file(), offset, "fresh"))
            .isEqualTo(renamed);
      }
    }
  }

  private static Stream<Location> references(Marked marked, FileId file, int offset) {
    return References.at(marked.symbols(), file, offset, true).stream().map(Occurrence::location);
  }
}
