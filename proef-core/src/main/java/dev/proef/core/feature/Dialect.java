package dev.proef.core.feature;

import io.cucumber.gherkin.GherkinDialect;
import io.cucumber.gherkin.GherkinDialects;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The keywords of one Gherkin language. Block keywords lack their colon. A step keyword ends in a
 * space where the language wants one.
 */
public record Dialect(
    String language,
    List<String> feature,
    List<String> rule,
    List<String> background,
    List<String> scenario,
    List<String> outline,
    List<String> examples,
    List<String> step) {
  public static final Dialect ENGLISH = of("en").orElseThrow();

  /** The dialect that {@code # language: code} selects. */
  public static Optional<Dialect> of(String code) {
    return GherkinDialects.getDialect(code).map(Dialect::from);
  }

  /** Every language code, sorted. */
  public static List<String> languages() {
    return GherkinDialects.getLanguages().stream().sorted().toList();
  }

  /** Every keyword that a colon follows. */
  public List<String> blocks() {
    return Stream.of(scenario, outline, examples, background, rule, feature)
        .flatMap(List::stream)
        .toList();
  }

  /** The language's first word for "And", with the space after it if it wants one. */
  public String and() {
    return firstWord(words().getAndKeywords());
  }

  /** The same for "Then". */
  public String then() {
    return firstWord(words().getThenKeywords());
  }

  /** Whether a step's keyword, without its space, is one for "Then". */
  public boolean isThen(String keyword) {
    return words().getThenKeywords().stream().anyMatch(it -> it.strip().equals(keyword));
  }

  /** Whether a step's keyword, without its space, only carries on from the step before. */
  public boolean continues(String keyword) {
    GherkinDialect words = words();
    return Stream.concat(words.getAndKeywords().stream(), words.getButKeywords().stream())
        .anyMatch(it -> it.strip().equals(keyword));
  }

  /** The first step keyword that is a word. */
  String firstStepKeyword() {
    return firstWord(step);
  }

  /** The longest step keyword that stands in {@code text} at an offset. */
  public Optional<String> stepKeywordAt(String text, int offset) {
    return step.stream()
        .filter(keyword -> text.startsWith(keyword, offset))
        .max(Comparator.comparingInt(String::length));
  }

  private static Dialect from(GherkinDialect d) {
    return new Dialect(
        d.getLanguage(),
        d.getFeatureKeywords(),
        d.getRuleKeywords(),
        d.getBackgroundKeywords(),
        d.getScenarioKeywords(),
        d.getScenarioOutlineKeywords(),
        d.getExamplesKeywords(),
        Stream.of(
                d.getGivenKeywords(),
                d.getWhenKeywords(),
                d.getThenKeywords(),
                d.getAndKeywords(),
                d.getButKeywords())
            .flatMap(List::stream)
            .distinct()
            .toList());
  }

  private GherkinDialect words() {
    return GherkinDialects.getDialect(language).orElseThrow();
  }

  private static String firstWord(List<String> keywords) {
    return keywords.stream().filter(it -> !it.startsWith("*")).findFirst().orElseThrow();
  }
}
