package dev.proef.core.tags;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TagExpressionTest {
  @ParameterizedTest
  @CsvSource({
    "@a, a, true",
    "a, A, false",
    "a or b and c, a, true",
    "(a or b) and c, a, false",
    "not a and b, b, true",
    "not a and b, a, false",
    "not(a)or not not a, a, true",
    "JIRA-*, x JIRA-12, true",
    "JIRA-?, JIRA-12, false",
    "?, 🚀, true",
    "not @skip*, skip:slow, false",
    "*a*b, xaab, true",
    "@and, and, true"
  })
  void selects(String expression, String tags, boolean selected) {
    TagExpression.Valid valid = (TagExpression.Valid) TagExpression.parse(expression);
    assertThat(valid.expression().matches(List.of(tags.split(" ", -1)))).isEqualTo(selected);
  }

  @ParameterizedTest
  @CsvSource({
    "'', ''",
    "@, @",
    "a b, b",
    "a AND b, AND",
    "a and, and",
    "(a, a",
    "a), )",
    "or a, or",
    "(), )"
  })
  void pointsAtWhatIsWrong(String expression, String culprit) {
    TagExpression.Invalid invalid = (TagExpression.Invalid) TagExpression.parse(expression);
    assertThat(invalid.span().of(expression)).isEqualTo(culprit);
  }

  @Test
  void limitsAreExact() {
    assertThat(TagExpression.parse("not ".repeat(64) + "a"))
        .isInstanceOf(TagExpression.Valid.class);
    assertThat(TagExpression.parse("not ".repeat(65) + "a").toString()).contains("more than 64");
    assertThat(TagExpression.parse("not a" + " or a".repeat(255)))
        .isInstanceOf(TagExpression.Valid.class);
    assertThat(TagExpression.parse("a" + " or a".repeat(256)).toString()).contains("more than 512");
  }

  @Test
  void globsAgreeWithRegularExpressions() {
    Random random = new Random(1);
    for (int round = 0; round < 5000; round++) {
      String glob = word(random, "ab*?");
      String tag = word(random, "ab");
      assertThat(new Glob(glob).matches(tag))
          .as("%s on %s", glob, tag)
          .isEqualTo(tag.matches(glob.replace('?', '.').replace("*", ".*")));
    }
  }

  @Test
  void reservedTagsAreExact() {
    assertThat(ReservedTags.skipReason(List.of("skipx", "skip:slow", "skip")))
        .contains("@skip:slow");
    assertThat(ReservedTags.isQuarantined(List.of("quarantine:why"))).isFalse();
    assertThat(
            Stream.of("Skip", "skipped", "Quarantin")
                .map(tag -> ReservedTags.meantBy(tag).orElseThrow()))
        .containsExactly("skip", "skip", "quarantine");
    assertThat(List.of("skp", "skipx", "Skip:why", "quarantine:why", "skip", "quarantine"))
        .allMatch(tag -> ReservedTags.meantBy(tag).isEmpty());
  }

  private static String word(Random random, String letters) {
    StringBuilder word = new StringBuilder();
    random
        .ints(random.nextInt(7), 0, letters.length())
        .forEach(i -> word.append(letters.charAt(i)));
    return word.toString();
  }
}
