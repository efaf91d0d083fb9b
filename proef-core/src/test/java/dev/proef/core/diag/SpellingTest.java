package dev.proef.core.diag;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class SpellingTest {
  @Test
  void theBoundedDistanceAgreesWithTheFullOne() {
    Random random = new Random(1);
    for (int i = 0; i < 5000; i++) {
      String a = word(random);
      String b = word(random);
      int limit = random.nextInt(4);
      assertThat(Math.min(Spelling.distance(a, b, limit), limit + 1))
          .as("%s %s", a, b)
          .isEqualTo(Math.min(full(a, b), limit + 1));
    }
  }

  @Test
  void aTieGoesToTheFirstCandidate() {
    assertThat(Spelling.nearest("cat", List.of("elephant", "car", "cut"))).contains("car");
    assertThat(Spelling.nearest("cat", List.of("elephant"))).isEmpty();
  }

  private static String word(Random random) {
    return random
        .ints(random.nextInt(8), 'a', 'd')
        .mapToObj(Character::toString)
        .collect(Collectors.joining());
  }

  private static int full(String a, String b) {
    int[][] d = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      for (int j = 0; j <= b.length(); j++) {
        d[i][j] =
            i == 0 || j == 0
                ? i + j
                : Math.min(
                    d[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1),
                    Math.min(d[i - 1][j], d[i][j - 1]) + 1);
      }
    }
    return d[a.length()][b.length()];
  }
}
