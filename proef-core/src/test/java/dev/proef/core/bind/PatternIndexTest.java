package dev.proef.core.bind;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proef.core.pattern.Match;
import dev.proef.core.text.FileId;
import dev.proef.core.text.Location;
import dev.proef.core.text.MappedText;
import dev.proef.core.text.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PatternIndexTest {
  private static final List<String> WORDS =
      List.of("a", "the", "user", "logs", "in", "is", "", "é");

  @Test
  void agreesWithTryingEveryPatternAsPatternsComeAndGo() {
    Random random = new Random(3);
    List<PatternIndex.Filed> filed = new ArrayList<>();
    PatternIndex index = PatternIndex.EMPTY;
    int matched = 0;
    for (int i = 0; i < 600; i++) {
      Match match =
          Match.parse(
              MappedText.generated(words(random, true)),
              new Location(new FileId("p"), Span.at(0)),
              problem -> {});
      List<PatternIndex.Filed> added =
          match.pattern() == null
              ? List.of()
              : List.of(new PatternIndex.Filed("m" + i, match.pattern()));
      List<PatternIndex.Filed> removed =
          i % 3 == 0 && !filed.isEmpty()
              ? List.of(filed.remove(random.nextInt(filed.size())))
              : List.of();
      index = index.with(removed, added);
      filed.addAll(added);
      for (int j = 0; j < 10; j++) {
        String sentence = words(random, false);
        List<String> expected =
            filed.stream()
                .filter(one -> one.pattern().matches(sentence))
                .map(PatternIndex.Filed::macro)
                .toList();
        assertThat(index.matching(sentence))
            .as(sentence)
            .containsExactlyInAnyOrderElementsOf(expected);
        matched += expected.size();
      }
    }
    assertThat(matched).isGreaterThan(1000);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      move {a} to {b} | move " x " to y        | `[ x , y]`
      move {a} to {b} | move "go to bed" to y  | ["go, bed" to y]
      say {a}         | say “café”             | [café]
      say {a}!        | say !                  | []
      say {a}!        | say a! b!              | none
      say hi          | say hi twice           | none
      """)
  void capturesRunToTheFirstFollowingLiteral(String pattern, String sentence, String values) {
    Match match =
        Match.parse(
            MappedText.generated(pattern),
            new Location(new FileId("p"), Span.at(0)),
            problem -> {});
    assertThat(
            match
                .pattern()
                .match(sentence)
                .map(spans -> spans.stream().map(span -> span.of(sentence)).toList().toString())
                .orElse("none"))
        .isEqualTo(values);
  }

  private static String words(Random random, boolean captures) {
    StringBuilder text = new StringBuilder();
    for (int i = random.nextInt(5); i >= 0; i--) {
      text.append(
          captures && random.nextInt(4) == 0
              ? "{p" + i + "}"
              : WORDS.get(random.nextInt(WORDS.size())));
      text.append(i > 0 && random.nextInt(6) > 0 ? " " : "");
    }
    return text.toString();
  }
}
