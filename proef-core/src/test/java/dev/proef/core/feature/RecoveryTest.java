package dev.proef.core.feature;

import static dev.proef.core.feature.Features.fixed;
import static dev.proef.core.feature.Features.marks;
import static dev.proef.core.feature.Features.outline;
import static dev.proef.core.feature.Features.parse;
import static org.assertj.core.api.Assertions.assertThat;

import dev.proef.core.diag.Diagnostic;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class RecoveryTest {
  private static final String BEFORE = "Feature: F\n  Scenario: A\n    When a\n";
  private static final String AFTER = "  Scenario: Z\n    When z\n      ```\n      {}\n      ```\n";

  private static void assertBetween(String middle, String mark, String... scenarios) {
    FeatureFile file = parse(BEFORE + middle + AFTER);
    assertThat(marks(file)).containsExactly("parse " + mark);
    List<String> expected = new ArrayList<>(List.of(scenarios));
    expected.add("Z: z");
    assertThat(outline(file)).isEqualTo(expected);
  }

  @Test
  void aMistypedStepKeepsItsTableToItself() {
    assertBetween("    Thn b\n      | k | v |\n    Then c\n", "Thn", "!A: a, c");
    assertThat(parse(BEFORE + "    Thn b\n      | k | v |\n").steps().get(0).table()).isEmpty();
    assertBetween("    Then\n", "Then", "!A: a");
    assertBetween("    T\n", "T", "!A: a");
  }

  @Test
  void aMistypedHeadingStillStartsItsScenario() {
    assertBetween("  Scenaro: B\n    When b\n", "Scenaro:", "A: a", "!B: b");
    assertBetween("  Sce\n    When b\n", "Sce", "A: a", "!: b");
    assertBetween("  @x\n  Sce\n", "Sce", "A: a", "!: ");
    assertBetween("  @x Scenario: B\n    When b\n", "Scenario: B", "A: a", "!B: b");
    assertBetween("    Exmples:\n      | x |\n      | 1 |\n", "Exmples:", "!A: a");
  }

  @Test
  void aRunOfStrayLinesIsOneMistake() {
    assertBetween("      {\n" + "      \"k\": 1,\n".repeat(200) + "      }\n", "{", "!A: a");
  }

  @Test
  void anOpenDocStringEndsAtTheNextKeyword() {
    assertBetween("      ```\n      {\n    Then b\n", "```", "!A: a, b");
    assertBetween("      \"\"\"\n", "\"\"\"", "!A: a");
  }

  @Test
  void aHalfTypedRowLeavesItsStepUnbound() {
    String table = "      | k | v |\n      | l\n";
    assertBetween(table, "| l", "!A: a");
    Scenario scenario = parse(BEFORE + table).scenarios().get(0);
    assertThat(scenario.isComplete(scenario.steps().get(0))).isFalse();
    assertBetween("      | k |\n      | l | 1 |\n      | m | 2 |\n", "| k |", "!A: a");
    assertBetween("      | k | v |\n      l | 1 |\n      | m | 2 |\n", "l | 1 |", "!A: a");
  }

  @Test
  void tagsAreBlamedRatherThanWhatFollowsThem() {
    assertBetween("    @x\n    Then b\n", "@x", "A: a, b");
    assertBetween("  @x y\n  Scenario: B\n    When b\n", "y", "A: a", "!B: b");
    assertThat(marks(BEFORE + "  @x\n  @y\n")).containsExactly("parse @y");
  }

  @Test
  void misplacedBlocksAreOneMistakeEach() {
    assertBetween("  Background:\n    Given b\n", "Background:", "A: a");
    assertBetween("  Examples:\n  |x|\n  |1|\n    Then b\n    And c\n", "Then b", "A: a");
    assertThat(marks(BEFORE + "Feature: G\n  Background:\n    * b\n" + AFTER))
        .containsExactly("parse Feature: G");
  }

  @Test
  void aMissingOrMistypedOpeningIsOneMistake() {
    assertThat(marks(AFTER)).containsExactly("parse Scenario: Z");
    assertThat(marks("@x\n" + AFTER)).containsExactly("parse Scenario: Z");
    assertThat(marks("notes\nmore\n" + BEFORE)).containsExactly("parse notes");
    assertThat(fixed("Featur: F\n" + AFTER)).isEqualTo("Feature: F\n" + AFTER);
  }

  @Test
  void aMissingOrUnknownLanguageIsGuessed() {
    String dutch = "Functionaliteit: F\nScenario: S\nAls a\n";
    assertThat(marks(dutch)).hasSize(1);
    assertThat(fixed(dutch)).isEqualTo("# language: nl\n" + dutch);
    assertThat(marks("# language: nll\n" + dutch)).containsExactly("parse nll");
    assertThat(fixed("# language: nll\n" + dutch)).isEqualTo("# language: nl\n" + dutch);
  }

  @Test
  void manyMistakesAreAllReportedUpToABound() {
    assertThat(marks(BEFORE + "    Thn b\n".repeat(30))).hasSize(30);
    FeatureFile file = parse(BEFORE + "    Thn b\n".repeat(500));
    assertThat(file.diagnostics())
        .hasSize(51)
        .last()
        .extracting(Diagnostic::message)
        .asString()
        .contains("too many");
    assertThat(outline(file)).containsExactly("!A: a");
  }
}
