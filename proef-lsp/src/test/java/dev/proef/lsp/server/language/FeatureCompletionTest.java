package dev.proef.lsp.server.language;

import static dev.proef.lsp.server.Suites.BASE;
import static dev.proef.lsp.server.Suites.steps;
import static org.assertj.core.api.Assertions.assertThat;

import dev.proef.lsp.server.Editor;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FeatureCompletionTest {
  private static final String PING = "the service is pinged";
  private static final String MOVE = "{who} moves {what} to {where}";
  private static final String MORE =
      BASE
          + """
          === suite/packs/more.yaml
          macros:
            move:
              match: "{who} moves {what} to {where}"
              params: [who, what, where, speed, route]
              defaults: { speed: slow, route: short }
              steps:
                - use: ping
          """;
  private static final String FRENCH =
      "=== suite/a.feature\n# language: fr\nFonctionnalité: Santé\n  Scénario: Un\n    Étant donné que the service is pinged\n    ";

  @TempDir Path folder;

  private Completing complete(String feature) {
    return Completing.in(folder, MORE + feature);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "When the service i<|>",
        "When <|>",
        "When the ser<|>vice is poked",
        "When ping<|>",
        "When serv pin<|>"
      })
  void aSentenceReplacesWhatWasTyped(String step) {
    Completing completing = complete(steps(step));
    assertThat(completing.accepting(PING)).isEqualTo("When " + PING);
    assertThat(completing.incomplete()).isTrue();
    String typed = step.substring("When ".length(), step.indexOf("<|>"));
    assertThat(completing.items()).allMatch(item -> item.getFilterText().startsWith(typed));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '→',
      textBlock =
          """
          When <|>                     → When ${1:who} moves ${2:what} to ${3:where}
          When "Ada L" mo<|>           → When "Ada L" moves ${1:what} to ${2:where}
          When Ada moves $5 t<|>       → When Ada moves \\$5 to ${1:where}
          """)
  void eachCaptureThatIsNotTypedYetGetsASlot(String step, String accepted) {
    assertThat(complete(steps(step)).accepting(MOVE)).isEqualTo(accepted);
  }

  @ParameterizedTest
  @ValueSource(strings = {"a {half", "a {}", "{a}{b}", ""})
  void aHalfTypedPatternLeavesTheOthersOnOffer(String pattern) {
    String pack =
        "=== suite/packs/half.yaml\nmacros:\n  half:\n    match: \""
            + pattern
            + "\"\n    steps:\n      - use: ping\n";
    assertThat(complete(pack + steps("When the service i<|>")).accepting(PING))
        .isEqualTo("When " + PING);
  }

  @Test
  void anEditorWithoutSnippetsGetsPlainText() {
    Editor plain =
        new Editor(folder)
            .capability("textDocument.completion.completionItem.snippetSupport", false);
    assertThat(Completing.in(plain, MORE + steps("When Ada mov<|>")).accepting(MOVE))
        .isEqualTo("When Ada moves what to where");
  }

  @Test
  void checksComeFirstAfterThenAndRequestsOtherwise() {
    assertThat(complete(steps("When " + PING, "And the <|>")).labels()).startsWith(PING);
    assertThat(complete(steps("When " + PING, "Then x", "And the <|>")).labels())
        .startsWith("the response status is {status}")
        .endsWith(PING, "the actor is {actor}");
  }

  @Test
  void aFinishedSentenceOffersNothing() {
    assertThat(complete(steps("When a note says hi there<|>")).labels()).isEmpty();
  }

  @Test
  void worksAfterADocStringAndNotInsideOne() {
    assertThat(
            complete(steps("When a note says hi", "\"\"\"", "text", "\"\"\"", "And the <|>"))
                .labels())
        .contains(PING);
    assertThat(complete(steps("When a note says hi", "\"\"\"", "And the <|>", "\"\"\"")).labels())
        .isEmpty();
  }

  @Test
  void followsTheFilesLanguage() {
    assertThat(complete(FRENCH + "Lorsqu'the ser<|>").accepting(PING)).isEqualTo("Lorsqu'" + PING);
    assertThat(complete(FRENCH + "<|>").labels())
        .contains("Quand", "Alors", "Scénario:")
        .doesNotContain("When");
    assertThat(complete("=== suite/a.feature\n# language: n<|>\n").accepting("nl"))
        .isEqualTo("# language: nl");
  }

  @Test
  void keywordsFitTheirPlace() {
    assertThat(complete("=== suite/a.feature\n<|>").labels())
        .startsWith("Feature:")
        .doesNotContain("Scenario:");
    assertThat(complete("=== suite/a.feature\nFeature: F\n  <|>").labels())
        .startsWith("Scenario:")
        .doesNotContain("Given", "Feature:");
    assertThat(complete(steps("Given " + PING, "wh<|>")).accepting("When")).isEqualTo("When");
  }

  @Test
  void tagsComeFromTheWholeSuite() {
    String other =
        "=== suite/b.feature\n@api\nFeature: G\n  @slow\n  Scenario: T\n    When x\n  Scenario: U\n    When x\n";
    Completing completing =
        complete(
            other + "=== suite/a.feature\nFeature: F\n  @mine @s<|>\n  Scenario: S\n    When x\n");
    assertThat(completing.labels()).containsExactly("@slow", "@skip");
    assertThat(complete(other + "=== suite/a.feature\n@<|>\nFeature: F\n").labels())
        .containsExactly("@api", "@slow", "@skip", "@quarantine");
    assertThat(completing.accepting("@slow")).isEqualTo("@mine @slow");
  }

  @Test
  void columnsAndPlaceholdersCompleteEachOther() {
    assertThat(
            complete(steps("When a note says <na<|>", "Examples:", "| name | age |", "| a | 1 |"))
                .accepting("name"))
        .isEqualTo("When a note says <name>");
    assertThat(complete(steps("When <a> moves <b> to <c>", "Examples:", "| a | <|>")).labels())
        .containsExactly("b", "c");
  }

  @Test
  void aTableOffersTheParamsThatAreLeft() {
    assertThat(complete(steps("When a moves b to c", "| <|>")).labels())
        .containsExactly("speed", "route");
    assertThat(complete(steps("When a moves b to c", "| speed | fast |", "| r<|>")).labels())
        .containsExactly("route");
    assertThat(complete(steps("When a moves b to c", "| speed | <|>")).labels()).isEmpty();
  }

  @Test
  void aLargeVocabularyIsNarrowedByWhatIsTyped() {
    String many =
        "=== suite/packs/many.yaml\nmacros:\n"
            + IntStream.range(0, 300)
                .mapToObj(
                    i ->
                        "  m"
                            + i
                            + ":\n    match: thing n"
                            + i
                            + " works\n    steps: [{ use: ping }]\n")
                .collect(Collectors.joining());
    assertThat(complete(many + steps("When <|>")).labels()).hasSize(100);
    assertThat(complete(many + steps("When n299<|>")).labels()).containsExactly("thing n299 works");
  }
}
