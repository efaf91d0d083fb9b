package dev.proef.core.feature;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proef.core.text.MappedText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;

class EditedTreeTest {
  private static final List<String> OPENINGS =
      List.of(
          "Feature: F\n",
          "xFeature: F\n",
          "\uFEFF# a comment\n@top\nFeature: F\n  Some prose\n\n  Background:\n    Given b\n",
          "# language: en\nFeature: F\n  Background: B\n    Given b <x>\n      | k |\n",
          "Feature: F\n  ```\n  code\n  ```\n");
  private static final List<String> BLOCKS =
      List.of(
          "\n  Scenario: A\n    Given a \"é😀\"\n    Then b\n",
          "  @t @u\n  # between\n  @skip\n  Scenario: B\n    When c\n      | k | v\\|w |\n      | 1 | 2 |\n",
          "  Scenario: C\n    Prose\n    Givn x\n    When d\n      \"\"\"json\n      {\n      }\n      \"\"\"\n    Then e\n",
          "  Example: D\n    * f\n      ```\n      And text\n      ```\n",
          "  Scenario Outline: O <x>\n    Given g <x>\n    @e\n    Examples: E\n      | x |\n      | 1 |\n      | 1 |\n",
          "  Scenario Outline: P\n    wen <x>\n    When h\n    Examples:\n      | x | y |\n      | 1 | 2 |\n    Examples:\n      | x |\n      | 3 |\n",
          "\n  @r\n  Rule: R\n    Background:\n      Given r\n",
          "  Rule: S\n",
          "  # note\n  Scenario: Empty\n");
  private static final List<String> TYPED =
      List.of(
          " ",
          "\n",
          "\r",
          "\r\n",
          "x",
          ":",
          "|",
          "@",
          "#",
          "<",
          ">",
          "\"",
          "\u00a0",
          "\"\"\"",
          "```",
          "Given ",
          "Feature:",
          "# language: nl\n");
  private static final List<String> LINES =
      List.of(
          "    Given typed",
          "  Scenario: A",
          "  Scenario Outline: N",
          "    Examples:",
          "  Rule: N",
          "  Background:",
          "Feature: G",
          "      \"\"\"",
          "      ```",
          "      | a | b |",
          "  @skipp",
          "  @a b",
          "  @a Scenario: N",
          "  Scenaro: N",
          "    Thn b",
          "    Then ",
          "    junk",
          "@");

  @Test
  void anySequenceOfEditsGivesWhatAFreshReadingDoes() {
    for (int seed = 0; seed < Integer.getInteger("proef.seeds", 100); seed++) {
      Random random = new Random(seed);
      StringBuilder whole = new StringBuilder(pick(random, OPENINGS));
      for (int i = 0; i < 7; i++) {
        whole.append(pick(random, BLOCKS));
      }
      String original = seed % 5 == 0 ? inDutch(whole.toString()) : whole.toString();
      original = seed % 3 == 0 ? original.replace("\n", "\r\n") : original;
      FeatureFile file = Features.parse(original);
      for (int round = 0; round < 20; round++) {
        String before = file.source().text();
        String text = random.nextInt(7) == 0 ? original : mutated(random, before);
        file = file.edited(text);
        List<String> fresh = described(Features.parse(text));
        List<String> read = described(file);
        int part = Math.max(0, Arrays.mismatch(read.toArray(), fresh.toArray()));
        assertThat(read.stream().skip(part).findFirst())
            .as("seed %d, round %d, from%n%s%nto%n%s", seed, round, before, text)
            .isEqualTo(fresh.stream().skip(part).findFirst());
      }
    }
  }

  @Test
  void typingAnyLineAnywhereReadsOnlyTheBlocksBesideIt() {
    String body = BLOCKS.get(1) + BLOCKS.get(2) + BLOCKS.get(4);
    String original = OPENINGS.get(1) + body.repeat(3);
    EditedTree tree = EditedTree.of(FeatureReader.read(Features.parse(original).source()));
    List<Integer> places =
        List.of(1, original.indexOf("    Then e"), original.lastIndexOf("  @t"), original.length());
    for (int at : places) {
      for (String line : List.of("    Given a", "  Scenario: N", "  @a b", "      | a |")) {
        for (int typed = 0; typed <= line.length(); typed++) {
          String text = original.substring(0, at) + line.substring(0, typed) + "\n";
          tree = tree.edited(text + original.substring(at));
          if (typed > 0) {
            assertThat(tree.keptBefore() + tree.keptAfter()).as(text).isGreaterThan(5);
          }
        }
      }
    }
    String open = original.replaceFirst("    Then e\n", "$0      \"\"\"\n");
    assertThat(tree.edited(original).edited(open).keptAfter()).isGreaterThan(5);
  }

  @Test
  void limitsAndTheBoundOnMistakesCountTheWholeFile() {
    String mistakes =
        "Feature: F\n" + "Scenario: A\n* a\nThn b\n".repeat(50) + "Scenario: Z\n* z\n";
    String cells = "|".repeat(FeatureReader.MAX_CELLS / 2 + 2) + "\n";
    String table = "Feature: F\nScenario: A\n* a\n" + cells + "Scenario: Z\n* z\n";
    for (List<String> edit : List.of(List.of(mistakes, "Thn b\n"), List.of(table, cells))) {
      String text = edit.get(0) + edit.get(1);
      assertThat(Features.marks(Features.parse(edit.get(0)).edited(text)))
          .isEqualTo(Features.marks(text));
    }
  }

  private static String inDutch(String text) {
    return "# language: nl\n"
        + text.replace("\uFEFF", "")
            .replace("Feature:", "Functionaliteit:")
            .replace("Scenario Outline:", "Abstract Scenario:")
            .replace("Examples:", "Voorbeelden:")
            .replace("Example:", "Voorbeeld:")
            .replace("Background:", "Achtergrond:")
            .replace("Rule:", "Regel:")
            .replaceAll("Given|When|Then", "Als");
  }

  private static String mutated(Random random, String text) {
    int at = random.nextInt(text.length() + 1);
    int start = text.lastIndexOf('\n', at - 1) + 1;
    int end = text.indexOf('\n', at) < 0 ? text.length() : text.indexOf('\n', at) + 1;
    String line = pick(random, LINES);
    StringBuilder next = new StringBuilder(text);
    return (switch (random.nextInt(8)) {
          case 0, 1 -> next.insert(at, pick(random, TYPED));
          case 2 -> next.delete(at, at + 1 + random.nextInt(random.nextBoolean() ? 2 : 90));
          case 3 -> next.delete(start, end);
          case 4 -> next.insert(start, line.substring(0, random.nextInt(line.length())) + "\n");
          case 5 -> next.insert(start, pick(random, BLOCKS));
          default -> next.insert(start, line + "\n");
        })
        .toString();
  }

  private static String pick(Random random, List<String> all) {
    return all.get(random.nextInt(all.size()));
  }

  /** Everything about a file, a line for each part. */
  private static List<String> described(FeatureFile file) {
    List<Object> parts = new ArrayList<>(List.of(file.dialect().language(), file.comments()));
    parts.add(file.feature());
    parts.add(file.wordings());
    parts.addAll(file.diagnostics());
    file.lostSteps().forEach(lost -> parts.add(List.of(lost, lost.sentence().segments())));
    file.steps().forEach(step -> parts.add(described(step)));
    for (Scenario scenario : file.scenarios()) {
      parts.add(List.of(scenario.id(), scenario.key(), scenario.tags(), scenario.broken()));
      parts.add(List.of(scenario.line(), scenario.location(), scenario.span()));
      parts.add(Optional.ofNullable(scenario.rule()).map(Rule::span));
      assertThat(file.steps().containsAll(scenario.writtenSteps())).isTrue();
    }
    return parts.stream().map(Object::toString).toList();
  }

  private static List<Object> described(Step step) {
    return List.of(
        step,
        step.line(),
        step.keywordSpan(),
        step.fullSpan(),
        step.isIntact(),
        step.table(),
        step.docString(),
        step.texts().stream().map(MappedText::segments).toList());
  }
}
