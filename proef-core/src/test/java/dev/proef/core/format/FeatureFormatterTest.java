package dev.proef.core.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proef.core.diag.Fix;
import dev.proef.core.feature.FeatureFile;
import dev.proef.core.feature.Scenario;
import dev.proef.core.testing.Checkout;
import dev.proef.core.text.FileId;
import dev.proef.core.text.Source;
import io.cucumber.gherkin.GherkinParser;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FeatureFormatterTest {
  private static FeatureFile parse(String text) {
    return FeatureFile.parse(new Source(new FileId("a.feature"), text));
  }

  private static String formatted(String text) {
    return Fix.apply(text, FeatureFormatter.format(parse(text), "  "));
  }

  private static final String TIDY =
      """
      # language: en
      @api
      Feature: Cities
           Prose keeps its place.

        Background:
          Given a note
            \"""text
            | keep
              When indented

            # kept
            \"""

        Rule: One
          # why
          @a @b
          Scenario Outline: Visit
            When I visit <city>
              | a    | x\\|y |
              | long |      |

            Examples:
              | city   | n  |
              | 東京都 | 👍🏽 |
              # a comment
              | Ede    | e\u0301  |
      """;

  @Test
  void indentsAndAlignsByDisplayWidth() {
    String messy =
        """
          # language: en
         @api
           Feature:   Cities\s
             Prose keeps its place.
        \s
        Background:
        Given    a note\t
         \"""text
         | keep
           When indented

         # kept
            \"""

        Rule:One
        # why
        @a @b
        Scenario Outline: Visit
        \tWhen I visit <city>
        |a|x\\|y|
        |   long ||

        Examples:
        | city |n|
        | 東京都 |👍🏽|
        # a comment
        | Ede |e\u0301|""";
    assertThat(formatted(messy)).isEqualTo(TIDY);
    assertThat(formatted("\uFEFF" + messy.replace("\n", "\r\n")))
        .isEqualTo("\uFEFF" + TIDY.replace("\n", "\r\n"));
    assertThat(FeatureFormatter.format(parse(TIDY), "  ")).isEmpty();
  }

  @Test
  void leavesAHalfTypedFileAlone() {
    String open = "Feature: F\nScenario: S\nGiven a\n\"\"\"\ntext";
    assertThat(formatted(open)).isEqualTo(open);
  }

  @Test
  void neverChangesMeaningHoweverItIsSpacedOrCut() {
    Random random = new Random(9);
    for (int round = 0; round < 150; round++) {
      assertSameMeaning(respaced(TIDY, random));
    }
    for (int end = 0; end <= TIDY.length(); end++) {
      assertSameMeaning(TIDY.substring(0, end));
    }
  }

  @Test
  void neverChangesTheMeaningOfGherkinsOwnSamples() throws IOException {
    Random random = new Random(10);
    List<Path> samples;
    try (Stream<Path> files = Files.walk(Checkout.sharedData("gherkin"))) {
      samples = files.filter(file -> file.toString().endsWith(".feature")).sorted().toList();
    }
    assertThat(samples).hasSizeGreaterThan(40);
    for (Path sample : samples) {
      assertSameMeaning(Files.readString(sample));
      assertSameMeaning(respaced(Files.readString(sample), random));
    }
  }

  private static String respaced(String text, Random random) {
    List<String> spaces = List.of("", "", " ", "   ", "\t", "\u00a0");
    return text.lines()
        .map(
            line ->
                spaces.get(random.nextInt(6))
                    + (random.nextBoolean() ? line : line.strip())
                    + spaces.get(random.nextInt(5)))
        .collect(Collectors.joining(random.nextBoolean() ? "\n" : "\r\n"));
  }

  private static void assertSameMeaning(String text) {
    String once = formatted(text);
    assertThat(formatted(once)).isEqualTo(once);
    assertThat(official(once)).as(text).isEqualTo(official(text));
    assertThat(ours(once)).as(text).isEqualTo(ours(text));
  }

  /** Cucumber's own tree, without columns, ids and the spacing of comments. */
  private static String official(String text) {
    return GherkinParser.builder()
        .includeSource(false)
        .includePickles(false)
        .idGenerator((GherkinParser.IdGenerator) () -> "")
        .build()
        .parse("a.feature", text.getBytes(StandardCharsets.UTF_8))
        .map(
            envelope ->
                envelope.getGherkinDocument().map(it -> it.getFeature().toString()).orElse("error"))
        .toList()
        .toString()
        .replaceAll("column=\\d+", "");
  }

  private static List<Object> ours(String text) {
    FeatureFile file = parse(text);
    List<Object> meaning = new ArrayList<>();
    file.diagnostics().forEach(problem -> meaning.add(problem.code()));
    for (Scenario scenario : file.scenarios()) {
      meaning.addAll(List.of(scenario.name(), scenario.line(), scenario.tags()));
      scenario.steps().forEach(step -> meaning.add(step.texts().toString()));
    }
    return meaning;
  }
}
