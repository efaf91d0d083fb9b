package dev.proef.core.feature;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.proef.core.diag.Code;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.testing.Checkout;
import dev.proef.core.text.MappedText;
import dev.proef.core.text.Span;
import io.cucumber.gherkin.GherkinParser;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;

/** Cucumber's own test data, and what becomes of it while it is being typed. */
class GherkinDataTest {
  private static final ObjectMapper JSON = new ObjectMapper();

  /** Valid Gherkin that proef refuses, since it would test less than it seems to. */
  private static final Map<String, Set<Code>> REFUSED =
      Map.of(
          "empty.feature",
          Set.of(Code.EMPTY_FILE),
          "incomplete_scenario_outline.feature",
          Set.of(Code.NO_EXAMPLES),
          "several_examples.feature",
          Set.of(Code.EMPTY_SCENARIO));

  private static List<Path> files(String kind) throws IOException {
    try (Stream<Path> files = Files.list(Checkout.sharedData("gherkin").resolve(kind))) {
      List<Path> features = files.filter(f -> f.toString().endsWith(".feature")).sorted().toList();
      assertThat(features).isNotEmpty();
      return features;
    }
  }

  private static List<JsonNode> expected(Path feature, String suffix) throws IOException {
    Path path = Path.of(feature + suffix);
    return Files.exists(path)
        ? JSON.readerFor(JsonNode.class).<JsonNode>readValues(Files.readString(path)).readAll()
        : List.of();
  }

  @Test
  void goodFilesGiveTheExpectedScenarios() throws IOException {
    SoftAssertions softly = new SoftAssertions();
    for (Path path : files("good")) {
      String name = path.getFileName().toString();
      FeatureFile file = Features.parse(Files.readString(path));
      softly
          .assertThat(
              file.diagnostics().stream()
                  .filter(Diagnostic::isError)
                  .map(Diagnostic::code)
                  .collect(Collectors.toSet()))
          .as(name)
          .isEqualTo(REFUSED.getOrDefault(name, Set.of()));
      if (REFUSED.getOrDefault(name, Set.of()).contains(Code.NO_EXAMPLES)) {
        continue;
      }
      List<String> pickles = new ArrayList<>();
      expected(path, ".pickles.ndjson").forEach(line -> pickles.add(describe(line.get("pickle"))));
      softly
          .assertThat(file.scenarios().stream().map(GherkinDataTest::describe).toList())
          .as(name)
          .isEqualTo(pickles);
    }
    softly.assertAll();
  }

  @Test
  void badFilesAreRefusedOnTheExpectedLines() throws IOException {
    // An early end is blamed on what was left open, and a second docstring is one mistake.
    Map<String, List<Integer>> narrower =
        Map.of(
            "file_ends_with_open_docstring.feature", List.of(4),
            "repeated_step_docstring.feature", List.of(8),
            "unexpected_end_of_file.feature", List.of(2),
            "unexpected_eof.feature", List.of(6));
    for (Path path : files("bad")) {
      FeatureFile file = Features.parse(Files.readString(path));
      List<Integer> lines =
          expected(path, ".errors.ndjson").stream()
              .map(e -> e.at("/parseError/source/location/line").asInt())
              .toList();
      assertThat(
              file.diagnostics().stream()
                  .filter(GherkinDataTest::isSyntax)
                  .map(d -> file.source().line(d.location().span().start()) + 1))
          .as(path.toString())
          .isEqualTo(narrower.getOrDefault(path.getFileName().toString(), lines));
    }
  }

  @Test
  void everyPrefixIsReadWithSpansInBounds() throws IOException {
    for (Path path : files("good")) {
      String text = Files.readString(path);
      for (int length = 0; length <= Math.min(text.length(), 700); length++) {
        assertSound(text.substring(0, length));
      }
    }
  }

  @Test
  void shuffledLinesAreRefusedExactlyWhenCucumberRefusesThem() {
    String[] lines = {
      "Feature: F",
      "Rule: R",
      "Background:",
      "Scenario: S",
      "Scenario Outline: <a>",
      "Examples:",
      "Given <a>",
      "Thn x",
      "Then",
      "Scenaro: T",
      "| a |",
      "| a | b |",
      "| \\|\\",
      "a | b",
      "\"\"\"",
      "```x",
      "@t",
      "@t u",
      "@t Scenario: V",
      "@",
      "@a@b #c",
      "# c",
      "# language: fr",
      "#language:x",
      "",
      "prose 🚀",
      "Fonctionnalité: G",
      ":",
      "\u001c"
    };
    GherkinParser cucumber = GherkinParser.builder().includePickles(false).build();
    Random random = new Random(3);
    for (int round = 0; round < Integer.getInteger("rounds", 5000); round++) {
      StringBuilder text =
          new StringBuilder(random.nextInt(4) == 0 ? "" : "Feature: F\nScenario: S\n* a\n");
      for (int n = 1 + random.nextInt(9); n > 0; n--) {
        text.append(" ".repeat(random.nextInt(3)))
            .append(lines[random.nextInt(lines.length)])
            .append('\n');
      }
      FeatureFile file = assertSound(text.toString());
      boolean refused =
          cucumber
              .parse("", text.toString().getBytes(StandardCharsets.UTF_8))
              .anyMatch(e -> e.getParseError().isPresent());
      assertThat(file.diagnostics().stream().anyMatch(GherkinDataTest::isSyntax))
          .as("%s", text)
          .isEqualTo(refused);
      assertThat(file.diagnostics())
          .as("%s", text)
          .doesNotHaveDuplicates()
          .noneMatch(d -> d.message().contains("too many"));
    }
  }

  private static boolean isSyntax(Diagnostic diagnostic) {
    return diagnostic.code() == Code.FEATURE_PARSE || diagnostic.code() == Code.RAGGED_EXAMPLES;
  }

  private static FeatureFile assertSound(String text) {
    try {
      FeatureFile file = Features.parse(text);
      Span whole = new Span(0, text.length());
      assertThat(file.diagnostics()).allMatch(d -> whole.contains(d.location().span()));
      for (Scenario scenario : file.scenarios()) {
        assertThat(whole.contains(scenario.span())).isTrue();
        assertThat(scenario.block().steps())
            .allMatch(step -> scenario.span().contains(step.fullSpan()));
        for (Step step : scenario.steps()) {
          for (MappedText mapped : step.texts()) {
            assertThat(mapped.segments())
                .allMatch(
                    s ->
                        !s.copied()
                            || s.origin()
                                .span()
                                .of(text)
                                .equals(mapped.text().substring(s.start(), s.end())));
          }
        }
      }
      return file;
    } catch (RuntimeException | AssertionError e) {
      throw new AssertionError("while reading:\n" + text, e);
    }
  }

  /**
   * Leaves out what proef does its own way: numbered names, repeated tags and docstring margins.
   */
  private static String describe(Scenario scenario) {
    StringBuilder text =
        new StringBuilder(scenario.name().replaceAll(" #\\d+$", "") + scenario.tags());
    // Cucumber gives a scenario without steps no background.
    for (Step step : scenario.block().steps().isEmpty() ? List.<Step>of() : scenario.steps()) {
      text.append('\n').append(step.text());
      step.table().forEach(row -> text.append(row.cells().stream().map(Cell::text).toList()));
      step.docString().ifPresent(doc -> text.append(flush(doc.text().text())));
    }
    return text.toString();
  }

  private static String describe(JsonNode pickle) {
    List<String> tags =
        pickle.get("tags").findValuesAsText("name").stream()
            .map(tag -> tag.substring(1))
            .distinct()
            .toList();
    StringBuilder text = new StringBuilder(pickle.get("name").asText() + tags);
    for (JsonNode step : pickle.get("steps")) {
      text.append('\n').append(step.get("text").asText());
      step.at("/argument/dataTable/rows")
          .forEach(row -> text.append(row.findValuesAsText("value")));
      JsonNode doc = step.at("/argument/docString/content");
      text.append(doc.isMissingNode() ? "" : flush(doc.asText()));
    }
    return text.toString();
  }

  /** Also undoes escaped delimiters, which proef keeps. */
  private static String flush(String doc) {
    return doc.strip()
        .lines()
        .map(String::strip)
        .toList()
        .toString()
        .replace("\\\"", "\"")
        .replace("\\`", "`");
  }
}
