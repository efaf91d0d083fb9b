package dev.proef.lsp.ide.symbol;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proef.core.analysis.Snapshot;
import dev.proef.core.testing.SampleSuite;
import dev.proef.core.text.FileId;
import dev.proef.core.text.Location;
import dev.proef.core.text.Source;
import dev.proef.lsp.ide.navigation.Definitions;
import dev.proef.lsp.ide.navigation.Links;
import dev.proef.lsp.ide.navigation.References;
import dev.proef.lsp.ide.outline.Folding;
import dev.proef.lsp.ide.outline.Outline;
import dev.proef.lsp.ide.rename.Rename;
import dev.proef.lsp.ide.tokens.FileTokens;
import dev.proef.lsp.ide.trial.RefusedEdit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SymbolsTest {
  private static final FileId FEATURE = new FileId("b.feature");
  private static final FileId PACK = new FileId("packs/notes.yaml");
  private static final List<String> TYPED =
      List.of(
          "", "", "{", "}", "${", "{{", "<", "\"", "\n", "\r\n", " ", ": ", "|", "🚀", "\\", "- ",
          "&a ", "*a");

  private final Snapshot sample = SampleSuite.fixture().snapshot();

  @Test
  void aFeatureIsBoundAgainOnlyWhenAPatternThatMattersToItChanges() {
    Symbols symbols = Symbols.of(sample);
    BoundFeature bound = symbols.feature(FEATURE).orElseThrow();
    assertThat(edited(symbols, "HTTP 201", "HTTP 200").feature(FEATURE)).containsSame(bound);
    assertThat(edited(symbols, "two notes exist", "both exist").feature(FEATURE))
        .containsSame(bound);
    assertThat(
            edited(symbols, "two notes exist", "a note {a}").feature(FEATURE).orElseThrow().uses())
        .hasSize(3);
    assertThat(
            edited(symbols, "a note {text}", "one note {text}")
                .feature(FEATURE)
                .orElseThrow()
                .uses())
        .hasSize(1);
  }

  @Test
  void afterAnyEditsEveryAnswerIsInBoundsAndEqualsAFreshOne() {
    List<FileId> files = sample.inputs().texts().keySet().stream().sorted().toList();
    for (int seed = 0; seed < Integer.getInteger("seeds", 40); seed++) {
      Random random = new Random(seed);
      Symbols symbols = Symbols.of(sample);
      for (int round = 0; round < 6; round++) {
        FileId file = files.get(random.nextInt(files.size()));
        String text = symbols.snapshot().source(file).orElseThrow().text();
        int start = random.nextInt(text.length() + 1);
        int end = Math.min(text.length(), start + random.nextInt(12));
        String edited =
            text.substring(0, start)
                + TYPED.get(random.nextInt(TYPED.size()))
                + text.substring(end);
        symbols = symbols.next(symbols.snapshot().withTexts(Map.of(file, edited)));
        Symbols fresh = Symbols.of(Snapshot.of(symbols.snapshot().inputs()));
        for (FileId each : files) {
          assertThat(symbols.in(each)).as("seed %d", seed).isEqualTo(fresh.in(each));
        }
        askEverything(symbols, symbols.snapshot().source(file).orElseThrow(), start);
      }
    }
  }

  private static void askEverything(Symbols symbols, Source source, int offset) {
    FileId file = source.id();
    Snapshot snapshot = symbols.snapshot();
    List<Location> places = new ArrayList<>();
    for (Occurrence occurrence : symbols.in(file)) {
      int at = occurrence.span().start();
      Definitions.at(symbols, file, at).forEach(it -> places.add(it.target()));
      References.at(symbols, file, at, true).forEach(it -> places.add(it.location()));
      unlessRefused(() -> Rename.prepare(symbols, file, at));
    }
    unlessRefused(() -> Rename.to(symbols, List::of, file, offset, "fresh"));
    FileTokens.of(symbols, source).forEach(it -> places.add(source.at(it.span())));
    Links.in(symbols, file).forEach(it -> places.add(source.at(it.span())));
    Outline.of(snapshot, file).forEach(it -> places.add(source.at(it.span())));
    assertThat(Folding.of(snapshot, source)).allMatch(it -> it.lastLine() < source.lineCount());
    assertThat(places)
        .allMatch(
            it -> it.span().end() <= snapshot.source(it.file()).orElseThrow().text().length());
  }

  private static Symbols edited(Symbols symbols, String old, String text) {
    String pack = symbols.snapshot().source(PACK).orElseThrow().text();
    return symbols.next(symbols.snapshot().withTexts(Map.of(PACK, pack.replace(old, text))));
  }

  private static void unlessRefused(Runnable rename) {
    try {
      rename.run();
    } catch (RefusedEdit refused) {
      assertThat(refused.getMessage()).endsWith(".");
    }
  }
}
