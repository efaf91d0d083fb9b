package dev.proef.runner.fuzz;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The quick form of {@link JazzerTest}: every seed, and the same blind mutations each time. */
class MutationTest {
  private static final int MUTANTS = Integer.getInteger("mutants", 400);
  private static final List<String> PIECES =
      List.of(
          "\n",
          "\r",
          "\r\n",
          "\t",
          " ",
          "\0",
          "\uFEFF",
          "\u0085",
          "\u2028",
          "é",
          "🚀",
          "٣",
          "\\",
          "\"",
          "'",
          "`",
          "{",
          "}",
          "[",
          "]",
          "(",
          ")",
          "<",
          ">",
          "|",
          "#",
          ":",
          "-",
          "*",
          "&",
          "${",
          "{{",
          "0",
          "-1",
          "2147483648",
          "99999999999999999999",
          "1e999999999");

  @ParameterizedTest
  @EnumSource
  void readsSeedsAndTheirMutants(Target target) {
    List<String> seeds = target.seeds();
    seeds.forEach(seed -> read(target, seed));
    Random random = new Random(1);
    for (int i = 0; i < MUTANTS; i++) {
      String text = pick(seeds, random);
      for (int edits = random.nextInt(3); edits >= 0; edits--) {
        text = mutate(text, pick(seeds, random), random);
      }
      read(target, text);
    }
  }

  private static String mutate(String text, String donor, Random random) {
    int start = random.nextInt(text.length() + 1);
    int end = Math.min(text.length(), start + random.nextInt(3) * random.nextInt(8));
    int from = random.nextInt(donor.length() + 1);
    String piece =
        switch (random.nextInt(4)) {
          case 0 -> "";
          case 1 -> donor.substring(from, Math.min(donor.length(), from + random.nextInt(40)));
          default -> pick(PIECES, random);
        };
    return text.substring(0, start) + piece + (random.nextInt(12) == 0 ? "" : text.substring(end));
  }

  private static String pick(List<String> texts, Random random) {
    return texts.get(random.nextInt(texts.size()));
  }

  private static void read(Target target, String text) {
    try {
      target.read(text);
    } catch (RuntimeException | AssertionError | StackOverflowError finding) {
      throw new AssertionError("while reading:\n" + text, finding);
    }
  }
}
