package dev.proef.lsp.server.testing;

import static dev.proef.lsp.server.testing.Explorer.FEATURE;
import static dev.proef.lsp.server.testing.Explorer.at;
import static dev.proef.lsp.server.testing.Explorer.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.proef.lsp.server.Editor;
import dev.proef.lsp.server.Wire;
import dev.proef.runner.testing.MockServer;
import dev.proef.runner.testing.Reply;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.TextEdit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Expect this response, Update the expectation and the diff, over a real session. */
class ExpectResponseTest {
  private static final String SUITE =
      """
      === proef.toml
      [run]
      suite = "suite"
      [url]
      base = "${env:BASE}"
      [vars]
      city = "Delft"
      === suite/packs/a.yaml
      macros:
        ask:
          match: I ask
          steps:
            - hurl: GET ${url:base}/first
            - hurl: |
                GET ${url:base}/it
                X-Key: ${secret:key}
                HTTP 200
                [Captures]
                id: jsonpath "$.id"
          cleanup:
            - hurl: DELETE ${url:base}/first
      === suite/a.feature
      Feature: F
        Scenario: S
          When I ask
      """;

  @TempDir Path folder;
  private final MockServer api =
      MockServer.start().otherwise(request -> Reply.json("{\"other\": 1}"));

  @AfterEach
  void stop() {
    api.close();
  }

  private void reply(String json) {
    api.on("GET /it", request -> Reply.json(json.replace('\'', '"')));
  }

  private static JsonObject run(Editor editor) {
    return new Explorer(editor)
        .run("S").stream()
            .filter(it -> text(it, "kind").equals("scenarioFinished"))
            .findFirst()
            .orElseThrow();
  }

  private static List<CodeAction> offered(Editor editor, String where) {
    Position position = editor.position(FEATURE, editor.text(FEATURE).indexOf(where));
    Map<String, Object> params = editor.document(FEATURE);
    params.put("range", new Range(position, position));
    params.put("context", Map.of("diagnostics", List.of()));
    return editor.wire().requestList("textDocument/codeAction", params, CodeAction.class).stream()
        .filter(it -> it.getTitle().matches("Expect this.*|Update the.*"))
        .toList();
  }

  private static void take(Editor editor, String where, String title) {
    List<CodeAction> actions = offered(editor, where);
    assertThat(actions).extracting(CodeAction::getTitle).containsExactly(title);
    TextEdit edit = actions.get(0).getEdit().getChanges().get(editor.uri(FEATURE)).get(0);
    editor.edit(FEATURE, edit.getRange(), edit.getNewText());
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n"})
  void aReplyBecomesTheDocumentThatItPasses(String lineBreak) {
    String same =
        "'hex': '#f00', 'odd': ['${env:HOME} $${a}', '{{{id}}}', '\\\\#', '#ignore', 1.10, {}], 'token': 'is hush-hush'}";
    reply("{'id': 7, 'at': '2027-01-02T10:00:00Z', 'born': '1990-05-01', " + same);
    try (Editor editor = Explorer.editor(folder, SUITE, api)) {
      editor.open(FEATURE, editor.text(FEATURE).replace("\n", lineBreak));
      assertThat(offered(editor, "I ask")).isEmpty();
      run(editor);

      take(editor, "I ask", "Expect this response");

      assertThat(editor.text(FEATURE))
          .isEqualTo(
              """
              Feature: F
                Scenario: S
                  When I ask
                  Then the body matches:
                    \"""
                    {
                      "id": "#number",
                      "at": "#date",
                      "born": "1990-05-01",
                      "hex": "\\\\#f00",
                      "odd": [
                        "\\u0024{env:HOME} $\\u0024{a}",
                        "\\u007b\\u007b{id}}}",
                        "\\u005c#",
                        "\\\\#ignore",
                        1.10,
                        {}
                      ],
                      "token": "#string"
                    }
                    \"""
              """
                  .replace("\n", lineBreak));
      assertThat(editor.problems()).isEmpty();
      reply("{'id': 8, 'at': '2027-03-04T11:00:00Z', 'born': '1990-05-01', " + same);
      assertThat(text(run(editor), "status")).isEqualTo("passed");
    }
  }

  @Test
  void aFailureIsADiffAndItsUpdateKeepsWhatFits() {
    String check =
        """
            Then the body matches:
              \"""
              {
                "id": {{id}}, "at": "#date", "city": "${vars:city}",
                "o": { "n": 1, "maybe": "##string", "key": "${secret:key}" },
                "gone": true,
                "l": [1]
              }
              \"""
        """;
    reply(
        "{'id': 7, 'at': '2027-01-02', 'city': 'Delft', 'o': {'n': 2, 'key': 'hush-hush'}, 'l': [1, 2], 'new': '#1'}");
    try (Editor editor = Explorer.editor(folder, SUITE + check, api).open(FEATURE)) {
      JsonElement failure = at(run(editor), "failures.0");

      assertThat(text(failure, "message")).startsWith("4 differences: • $.o.n: expected 1, got 2");
      assertThat(List.of(text(failure, "expected"), text(failure, "actual")))
          .allSatisfy(
              side ->
                  assertThat(side)
                      .contains("\"at\": \"2027-01-02\"", "\"key\": \"***\"")
                      .doesNotContain("#date", "maybe"));
      assertThat(at(new Explorer(editor).result("S"), "updatable").toString()).isEqualTo("[1]");

      take(editor, "\"gone\"", "Update the expectation");

      assertThat(editor.text(FEATURE))
          .endsWith(
              """
                    {
                      "id": {{id}},
                      "at": "#date",
                      "city": "${vars:city}",
                      "o": { "n": 2, "maybe": "##string", "key": "${secret:key}" },
                      "l": [
                        1,
                        2
                      ],
                      "new": "\\\\#1"
                    }
                    \"""
              """);
      assertThat(text(run(editor), "status")).isEqualTo("passed");
    }
  }

  @Test
  void aTableIsUpdatedCellByCell() {
    String check =
        """
            Then the list at $.l is:
              | id      | o.n          |
              | #number | ${vars:city} |
              | {{id}}  | old          |
        """;
    reply(
        "{'id': 7, 'l': [{'id': 1, 'o': {'n': 'Delft'}}, {'id': 7, 'o': {'n': 'a|b'}}, {'o': {'n': '42'}}, {'id': 4, 'o': {'n': '#1'}}]}");
    try (Editor editor = Explorer.editor(folder, SUITE + check, api).open(FEATURE)) {
      run(editor);

      take(editor, "the list", "Update the expectation");

      assertThat(editor.text(FEATURE))
          .endsWith(
              """
                    | id          | o.n          |
                    | #number     | ${vars:city} |
                    | {{id}}      | a\\|b         |
                    | #notpresent | "42"         |
                    | #number     | "\\\\\\\\#1"     |
              """);
      assertThat(text(run(editor), "status")).isEqualTo("passed");
    }
  }

  @Test
  void anUpdatedTableIsAlignedAsTheFormatterWould() {
    String check = "    Then the list at $.l is:\n      | n |\n      | a |\n";
    reply("{'id': 7, 'l': [{'n': '東京'}]}");
    try (Editor editor = Explorer.editor(folder, SUITE + check, api).open(FEATURE)) {
      run(editor);

      take(editor, "the list", "Update the expectation");

      assertThat(editor.text(FEATURE)).endsWith("      | n    |\n      | 東京 |\n");
    }
  }

  @Test
  void theDocumentOfEachItemIsUpdatedWhereTheItemsAgree() {
    String check =
        "    Then each item at $.l contains:\n\"\"\"\n{\"id\": \"#number\", \"n\": 1}\n\"\"\"\n";
    try (Editor editor = Explorer.editor(folder, SUITE + check, api).open(FEATURE)) {
      reply("{'id': 7, 'l': [{'id': 1, 'n': 2}, {'id': 2, 'n': 1}]}");
      run(editor);
      assertThat(offered(editor, "each item")).noneMatch(it -> it.getTitle().startsWith("Update"));
      reply("{'id': 7, 'l': [{'id': 1, 'n': 2}, {'id': 2, 'n': 2}]}");
      run(editor);

      take(editor, "each item", "Update the expectation");

      assertThat(editor.text(FEATURE)).contains("{\"id\": \"#number\", \"n\": 2}");
    }
  }

  @Test
  void inAnOutlineNothingOfTheReplyReadsAsAColumn() {
    reply("{'id': 7, 'html': '<b>'}");
    String outline =
        SUITE.replace("Scenario:", "Scenario Outline:") + "    Examples:\n | b |\n | x |\n";
    try (Editor editor = Explorer.editor(folder, outline, api).open(FEATURE)) {
      editor.execute("proef.run", Map.of("uri", editor.uri(FEATURE)));

      take(editor, "I ask", "Expect this response");

      assertThat(editor.text(FEATURE)).contains("u003cb>");
    }
  }

  @Test
  void theResponseViewGetsTheEditForTheLastReplyOfASentence() {
    reply("{'id': 7}");
    try (Editor editor =
        Explorer.editor(folder, SUITE + "    Then the response status is 200", api).open(FEATURE)) {
      run(editor);
      Explorer explorer = new Explorer(editor);
      Map<String, Object> params = Map.of("scenario", explorer.scenario("S"), "entry", 1);

      assertThat(at(explorer.result("S"), "expectable").toString()).isEqualTo("[1]");
      TextEdit edit =
          Wire.GSON.fromJson(
              at(editor.wire().request("proef/expectResponse", params), "edit"), TextEdit.class);
      editor.edit(FEATURE, edit.getRange(), edit.getNewText());

      assertThat(editor.text(FEATURE)).contains("is 200\n    And the body matches:\n");
      assertThatThrownBy(() -> editor.wire().request("proef/expectResponse", params))
          .hasMessageContaining("changed since it ran");
    }
  }
}
