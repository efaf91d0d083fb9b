package dev.proef.lsp.server.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import dev.proef.lsp.server.Editor;
import dev.proef.lsp.server.Suites;
import java.nio.file.Path;
import java.util.Map;
import org.eclipse.lsp4j.LocationLink;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Gherkin that other editors' parsers are known to misread. */
class GherkinQuirksTest {
  private static final String FEATURE = "suite/a.feature";

  @TempDir Path folder;

  private Editor editor(String feature) {
    return new Editor(folder)
        .files(
            Suites.BASE
                + """
                === suite/packs/more.yaml
                macros:
                  up: { match: it is up, steps: [{ ref: up }] }
                  post:
                    match: this is posted
                    params: [docstring]
                    steps: [{ hurl: "POST ${url:base}\\n```\\n${docstring}\\n```" }]
                """)
        .write("hurl/up.hurl", "\uFEFF# @proef up\nGET http://localhost\n")
        .write(FEATURE, feature)
        .start();
  }

  private static String artifact(Editor editor, String scenario) {
    JsonElement shown =
        editor.execute(
            "proef.showArtifact", Map.of("uri", editor.uri(FEATURE), "scenario", scenario));
    return editor.text(editor.file(shown.getAsJsonObject().get("uri").getAsString()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "\uFEFF"})
  void aByteOrderMarkOnDiskOrInTheBufferHidesNoLanguageOrAnnotation(String inBuffer) {
    String text = "# language: nl\nFunctionaliteit: F\nScenario: S\nAls it is up\n";
    try (Editor editor = editor("\uFEFF" + text)) {
      assertThat(editor.problems()).isEmpty();
      editor
          .open(FEATURE, inBuffer + text)
          .open("hurl/up.hurl", inBuffer + editor.text("hurl/up.hurl"));
      assertThat(editor.problems()).isEmpty();
      assertThat(
              editor
                  .wire()
                  .requestList(
                      "textDocument/definition",
                      editor.at("suite/packs/more.yaml", "up }"),
                      LocationLink.class))
          .extracting(it -> editor.describe(it.getTargetUri(), it.getTargetSelectionRange()))
          .containsExactly("hurl/up.hurl:1 up");
      assertThat(artifact(editor, "S")).endsWith("GET http://localhost\n");
    }
  }

  @Test
  void escapedAndEmptyCellsReachTheirArgument() {
    String text =
        """
        Feature: F
          Scenario Outline: S <n>
            When a note says "<v>"
            Examples:
              | n | v    |
              | 1 | x\\|y |
              | 2 | \\d+  |
              | 3 | p\\\\q |
              | 4 |      |
              | 5 | #7   |
        """;
    try (Editor editor = editor(text)) {
      assertThat(editor.problems()).isEmpty();
      String[] values = {"x|y", "\\d+", "p\\q", "", "#7"};
      for (int row = 0; row < values.length; row++) {
        assertThat(artifact(editor, "S " + (row + 1))).contains("(note " + values[row] + ")\n");
      }
    }
  }

  @Test
  void commentsStandAboveTagsInsideADescriptionAndOnAnUnendedLastLine() {
    String text =
        """
        # owner: payments
        @api
        Feature: Refunds
          In short, money goes back.
          # revisit
          And nobody has to phone us.
          Scenario: One
            When the service is pinged
        # last""";
    try (Editor editor = editor(text)) {
      assertThat(editor.problems()).isEmpty();
      editor.wire().request("proef/watchTests", null);
      assertThat(editor.wire().received("proef/testsChanged").toString())
          .contains("\"One\"", "\"tags\":[\"api\"]");
      assertThat(artifact(editor, "One")).containsOnlyOnce("GET ");
    }
  }

  @Test
  void xmlIsAPlaceholderInAnOutlineAlone() {
    String step = "When this is posted\n\"\"\"\n<memo><who></memo>\n\"\"\"\n";
    try (Editor editor =
        editor(
            "Feature: F\nScenario: Plain\n"
                + step
                + "Scenario Outline: O\n"
                + step
                + "Examples:\n| who |\n| Ada |\n")) {
      assertThat(editor.problems()).containsExactly(FEATURE + ":10 <memo> <- unknown_placeholder");
      assertThat(editor.diagnostics(FEATURE).toString()).contains("to send XML");
      assertThat(artifact(editor, "Plain")).contains("\n<memo><who></memo>\n");
    }
  }
}
