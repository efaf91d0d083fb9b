package dev.proef.lsp.ide.rename;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proef.core.analysis.Snapshot;
import dev.proef.core.diag.Fix;
import dev.proef.core.feature.ScenarioId;
import dev.proef.core.pack.Macro;
import dev.proef.core.testing.Fixture;
import dev.proef.core.testing.SampleSuite;
import dev.proef.lsp.ide.Marked;
import dev.proef.lsp.ide.symbol.Occurrence;
import dev.proef.lsp.ide.symbol.Symbols;
import dev.proef.lsp.ide.trial.RefusedEdit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class RenamePropertyTest {
  private static final int SUITES = Integer.getInteger("suites", 30);
  private static final List<String> AWKWARD =
      List.of("fresh", "z", "null", "007", "é", "x.y", "m1", "f1", "two words");

  @Test
  void aRenameLeavesTheRequestsUnchanged() {
    Map<String, Integer> granted = new TreeMap<>();
    int refused = 0;
    int sent = 0;
    for (int seed = 0; seed < SUITES; seed++) {
      Random random = new Random(seed);
      Snapshot start =
          Fixture.of(seed % 10 == 0 ? SampleSuite.TEXT : RandomSuite.fixture(random)).snapshot();
      List<ScenarioId> scenarios = Requests.runnable(start);
      List<String> requests = Requests.of(start, scenarios);
      sent += requests.size();
      Symbols symbols = Symbols.of(start);
      for (int round = 0; round < 20; round++) {
        Occurrence subject = pick(random, occurrences(symbols));
        String text =
            subject.role().spellsName()
                ? pick(random, random.nextBoolean() ? RandomSuite.NAMES : AWKWARD)
                : sentence(
                    random,
                    symbols.macro(Objects.requireNonNull(subject.symbol().owner())).orElseThrow());
        int offset = subject.span().start();
        try {
          List<Fix.Edit> edits = Rename.to(symbols, List::of, subject.file(), offset, text);
          Snapshot before = symbols.snapshot();
          symbols = symbols.next(before.withTexts(Marked.applied(before, edits)));
          assertThat(Requests.of(symbols.snapshot(), scenarios))
              .as(
                  () ->
                      "%s%nrenaming %s to `%s`"
                          .formatted(new TreeMap<>(before.inputs().texts()), subject, text))
              .isEqualTo(requests);
          assertThat(occurrences(symbols)).isEqualTo(occurrences(Symbols.of(symbols.snapshot())));
          granted.merge(
              subject.role().spellsName() ? subject.kind().name() : "SENTENCE", 1, Integer::sum);
        } catch (RefusedEdit e) {
          refused++;
        }
      }
    }
    assertThat(granted)
        .containsOnlyKeys(
            "MACRO",
            "FRAGMENT",
            "PARAM",
            "VARIABLE",
            "COLUMN",
            "GLOBAL",
            "GENERATOR",
            "URL",
            "VARS",
            "SENTENCE");
    assertThat(sent).isGreaterThan(SUITES * 4);
    assertThat(refused).isBetween(1, SUITES * 10);
  }

  private static List<Occurrence> occurrences(Symbols symbols) {
    return symbols.snapshot().inputs().texts().keySet().stream()
        .sorted()
        .flatMap(file -> symbols.in(file).stream())
        .toList();
  }

  private static String sentence(Random random, Macro macro) {
    List<String> parts = new ArrayList<>(List.of(pick(random, RandomSuite.WORDS)));
    macro
        .pattern()
        .orElseThrow()
        .captures()
        .forEach(
            it -> parts.add(pick(random, List.of("{%s} to", "\"{%s}\"", "on {%s}")).formatted(it)));
    parts.add(pick(random, RandomSuite.WORDS));
    Collections.shuffle(parts, random);
    return String.join(" ", parts);
  }

  private static <T> T pick(Random random, List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
