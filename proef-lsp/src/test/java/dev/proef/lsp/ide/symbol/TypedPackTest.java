package dev.proef.lsp.ide.symbol;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proef.core.analysis.Snapshot;
import dev.proef.core.pack.Builtins;
import dev.proef.core.testing.Fixture;
import dev.proef.core.testing.LongPacks;
import dev.proef.core.testing.SampleSuite;
import dev.proef.core.text.FileId;
import dev.proef.core.text.Source;
import dev.proef.lsp.ide.navigation.Links;
import dev.proef.lsp.ide.outline.Folding;
import dev.proef.lsp.ide.outline.Outline;
import dev.proef.lsp.ide.tokens.PaintedFile;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What the editor keeps from one version of a pack to the next is what it would find afresh. */
class TypedPackTest {
  private static final FileId TYPED = new FileId("packs/long.yaml");
  private static final FileId OTHER = new FileId("packs/other.yaml");
  private static final FileId HURL = new FileId("more.hurl");
  private static final FileId FEATURE = new FileId("m.feature");

  @Test
  void theArgumentsOfAUseFollowTheMacroThatItNames() {
    String callee = "  callee:\n    params: [n]\n    steps:\n      - hurl: GET http://x/${n}\n";
    String users =
        IntStream.range(0, 6)
            .mapToObj(
                i -> "  m" + i + ":\n    steps:\n      - use: callee\n        with: { n: a }\n")
            .collect(Collectors.joining("", "macros:\n", ""));
    for (Map<FileId, String> packs :
        List.of(Map.of(TYPED, users + callee), Map.of(TYPED, users, OTHER, "macros:\n" + callee))) {
      FileId owner = packs.containsKey(OTHER) ? OTHER : TYPED;
      Symbols symbols = Symbols.of(new Fixture(packs, null).snapshot());
      PaintedFile painted = paint(symbols, null);
      for (String name : List.of("calle:", "callee:")) {
        int[] before = painted.relative();
        String text = packs.get(owner).replace("callee:", name);
        symbols = symbols.next(symbols.snapshot().withTexts(Map.of(owner, text)));
        painted = paint(symbols, painted);
        assertThat(painted.relative())
            .isEqualTo(paint(Symbols.of(Snapshot.of(symbols.snapshot().inputs())), null).relative())
            .isNotEqualTo(before);
      }
    }
  }

  private static PaintedFile paint(Symbols symbols, PaintedFile earlier) {
    return new PaintedFile(symbols, symbols.snapshot().source(TYPED).orElseThrow(), earlier);
  }

  @Test
  void namesTokensLinksAndFoldsAreThoseOfAFreshSnapshot() {
    for (int seed = 0; seed < Integer.getInteger("proef.seeds", 6); seed++) {
      Random random = new Random(seed);
      Map<FileId, String> files = new TreeMap<>(SampleSuite.fixture().files());
      files.put(TYPED, LongPacks.pack(random, 0, 15).replace("ref: drop", "ref: more.hurl#drop"));
      files.put(OTHER, LongPacks.pack(random, 15, 30));
      files.put(
          FEATURE,
          "Feature: F\n Scenario: S\n"
              + IntStream.range(0, 30)
                  .mapToObj(i -> "  Given step " + i + " takes a0\n")
                  .collect(Collectors.joining()));
      Symbols symbols = Symbols.of(new Fixture(files, null).snapshot());
      PaintedFile painted = null;
      for (int round = 0; round < 30; round++) {
        FileId file = List.of(TYPED, TYPED, TYPED, OTHER, HURL).get(random.nextInt(5));
        String text = symbols.snapshot().inputs().texts().get(file);
        text =
            switch (random.nextInt(6)) {
              case 0, 1 -> files.get(file);
              case 2 ->
                  text.replaceAll(
                      "use: note(\\s+with: \\{ )text", "use: actAs$1" + Builtins.ACTOR_PARAM);
              default -> LongPacks.typo(random, text);
            };
        Snapshot snapshot = symbols.snapshot().withTexts(Map.of(file, text));
        symbols = symbols.next(snapshot);
        if (random.nextInt(4) == 0) {
          continue;
        }
        Symbols fresh = Symbols.of(Snapshot.of(snapshot.inputs()));
        String when = "seed " + seed + ", round " + round;
        painted = paint(symbols, painted);
        assertThat(painted.relative()).as(when).isEqualTo(paint(fresh, null).relative());
        assertThat(Outline.of(snapshot, TYPED))
            .as(when)
            .isEqualTo(Outline.of(fresh.snapshot(), TYPED));
        Source source = snapshot.source(TYPED).orElseThrow();
        assertThat(Folding.of(snapshot, source))
            .as(when)
            .isEqualTo(Folding.of(fresh.snapshot(), source));
        for (FileId each : List.of(TYPED, OTHER, HURL, FEATURE)) {
          assertThat(symbols.in(each)).as(when).isEqualTo(fresh.in(each));
          assertThat(symbols.uses(each)).as(when).isEqualTo(fresh.uses(each));
          assertThat(Links.in(symbols, each)).as(when).isEqualTo(Links.in(fresh, each));
        }
      }
    }
  }
}
