package dev.proef.lsp.server.language;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proef.lsp.server.Editor;
import dev.proef.lsp.server.Suites;
import dev.proef.runner.testing.MockServer;
import dev.proef.runner.testing.Reply;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.eclipse.lsp4j.LocationLink;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Generators and properties, through a real session. */
class GeneratorsTest {
  private static final String FEATURE = "suite/a.feature";
  private static final String PACK = "suite/packs/p.yaml";
  private static final String GRAMMAR = "suite/word.lark";
  private static final String SUITE =
      Suites.CONFIG
          + """
          === suite/word.lark
          start: "hi"
          === suite/packs/p.yaml
          generators:
            qty: { integers: { min_value: 3, max_value: 999 } }
            maybe: { optional: qty }
            word: { from_lark: { file: ../word.lark } }
          macros:
            order:
              match: anything is ordered
              steps:
                - repeat:
                    max: 3
                    steps:
                      - note: about ${gen:qty}
                      - hurl: |
                          GET ${url:base}/order?n=${gen:qty}&w=${gen:word}
                          HTTP 200
          """
          + Suites.steps("When anything is ordered");

  @TempDir Path folder = Path.of("");

  @Test
  void completionKnowsKindsOptionsNamesAndRepeatedSteps() {
    assertThat(labels("optional: qty", "<|>")).contains("integers", "from_regex");
    assertThat(labels("optional: qty", "optional: <|>")).contains("qty", "text");
    assertThat(labels("min_value: 3,", "<|>,")).containsExactly("min_value");
    assertThat(labels("${gen:word}", "${gen:<|>")).containsExactly("qty", "maybe", "word");
    assertThat(labels("max: 3", "max: 3\n          <|>")).containsExactly("min");
    assertThat(labels("note: about ${gen:qty}", "<|>")).contains("hurl", "use", "repeat", "note");
    assertThat(labels("HTTP 200", "HTTP 200\n                [Asserts]\n                json<|>"))
        .contains("jsonpath");
  }

  @Test
  void hoverShowsSamplesAndWhatAKeyMeans() {
    try (Editor editor = new Editor(folder).files(SUITE).start()) {
      assertThat(hover(editor, PACK, "gen:qty")).contains("```json\n3\n999\n", "Samples");
      assertThat(hover(editor, PACK, "maybe")).contains("```json\nnull\n999\n");
      assertThat(hover(editor, PACK, "min_value")).contains("The smallest value");
      assertThat(hover(editor, FEATURE, "anything")).contains("/order?n=3&w=hi");
    }
  }

  @Test
  void definitionAndRenameReachEveryUse() {
    try (Editor editor = new Editor(folder).files(SUITE).start()) {
      Map<String, Object> use = editor.at(PACK, "qty}&");
      LocationLink link =
          editor.wire().requestList("textDocument/definition", use, LocationLink.class).get(0);
      assertThat(editor.describe(link.getTargetUri(), link.getTargetSelectionRange()))
          .isEqualTo(PACK + ":2 qty");
      use.put("newName", "amount");
      assertThat(
              editor.wire().request("textDocument/rename", use).toString().split("\"amount\"", -1))
          .hasSize(5);
    }
  }

  @Test
  void anEditOfAGeneratorOrItsGrammarIsChecked() {
    try (Editor editor = new Editor(folder).files(SUITE).start()) {
      assertThat(editor.problems()).isEmpty();
      editor.replace(PACK, "word: {", "words: {");
      assertThat(editor.problems()).singleElement().asString().contains("unknown_generator");
      editor.replace(PACK, "words: {", "word: {");
      editor.write(GRAMMAR, "start: hi\n").changedOnDisk(GRAMMAR);
      assertThat(editor.problems()).singleElement().asString().contains("bad_grammar");
    }
  }

  @Test
  void anUnknownNameWarnsBeforeAnyScenarioReachesIt() {
    String spare =
        """
        === suite/packs/spare.yaml
        macros:
          spare:
            steps:
              - hurl: GET http://h/${urlencode:gen:maybe}
        """;
    try (Editor editor = new Editor(folder).files(SUITE + spare).start()) {
      assertThat(editor.problems()).isEmpty();
      editor.replace(PACK, "maybe: {", "mayby: {");
      assertThat(editor.problems())
          .singleElement()
          .asString()
          .contains("spare.yaml", "fails_when_called");
      editor.replace(PACK, "mayby: {", "maybe: {");
      assertThat(editor.problems()).isEmpty();
    }
  }

  @Test
  void aFailureShowsItsCounterexampleOnTheSentence() {
    try (MockServer api =
            MockServer.start()
                .otherwise(request -> Reply.status(request.query("n").length() > 2 ? 500 : 200));
        Editor editor =
            new Editor(folder)
                .files(SUITE)
                .option("variables", Map.of("BASE", api.url()))
                .start()) {
      editor.execute("proef.run", Map.of("uri", editor.uri(FEATURE)));
      var shown = editor.diagnostics(FEATURE).get(0);
      assertThat(editor.text(FEATURE, shown.getRange())).isEqualTo("anything is ordered");
      assertThat(shown.getMessage().toString())
          .contains("with Repetition #1, qty = 100,", "--reproduce");
    }
  }

  private List<String> labels(String old, String typed) {
    return Completing.in(folder, SUITE.replace(old, typed)).labels();
  }

  private static String hover(Editor editor, String file, String text) {
    return editor
        .wire()
        .request("textDocument/hover", editor.at(file, text))
        .getAsJsonObject()
        .getAsJsonObject("contents")
        .get("value")
        .getAsString();
  }
}
