package dev.proef.core.bind;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proef.core.analysis.Phase;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.feature.FeatureFile;
import dev.proef.core.feature.Step;
import dev.proef.core.pack.Catalog;
import dev.proef.core.pack.Macro;
import dev.proef.core.pack.Pack;
import dev.proef.core.testing.Fixture;
import dev.proef.core.text.FileId;
import dev.proef.core.text.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class SimilarPatternsTest {
  private static final List<String> WORDS =
      List.of("a the user logs in is café order creates invoice 7 stock".split(" "));

  @Test
  void narrowingKeepsTheSuggestionThatAllMacrosGive() {
    Random random = new Random(5);
    StringBuilder pack = new StringBuilder("macros:\n");
    for (int i = 0; i < 200; i++) {
      String pattern =
          words(random)
              + (random.nextBoolean() ? " {v} " + words(random) : i % 5 == 0 ? " {v}" : "");
      pack.append("  m" + i + ":\n    match: \"" + pattern + "\"\n    params: [v]\n");
    }
    List<Macro> macros = Pack.parse(new Source(new FileId("p.yaml"), pack.toString())).macros();
    SimilarPatterns lookalikes = new SimilarPatterns(macros);
    int suggested = 0;
    int kept = 0;
    for (int i = 0; i < 1000; i++) {
      Macro meant = macros.get(random.nextInt(macros.size()));
      Step step = step(slipped(meant.pattern().orElseThrow().filledWith(List.of("12")), random));
      List<Macro> near = new ArrayList<>();
      lookalikes.near(
          LetterPairs.of(step.text()),
          name -> near.add(macros.get(Integer.parseInt(name.substring(1)))));
      Diagnostic expected = Unmatched.unbound(step, macros);
      assertThat(Unmatched.unbound(step, near)).isEqualTo(expected);
      suggested += expected.related().size();
      kept += near.size();
    }
    assertThat(suggested).isGreaterThan(500);
    assertThat(kept).isLessThan(1000 * macros.size() / 2);
  }

  @Test
  void whatIsRememberedAcrossEditsIsWhatAFreshSearchFinds() {
    Random random = new Random(7);
    List<String> patterns = new ArrayList<>();
    List<Step> steps = new ArrayList<>();
    String stem = words(random) + " and more ";
    for (int i = 0; i < 30; i++) {
      patterns.add(stem + WORDS.get(i % WORDS.size()) + i);
      steps.add(step(slipped(patterns.get(i), random)));
    }
    Vocabulary vocabulary = Vocabulary.of(catalog(patterns), null);
    int suggested = 0;
    for (int edit = 0; edit < 300; edit++) {
      int macro = random.nextInt(patterns.size());
      patterns.set(macro, slipped(steps.get(random.nextInt(steps.size())).text(), random));
      vocabulary = vocabulary.updated(catalog(patterns), Set.of("m" + macro), null);
      for (int i = 0; i < 5; i++) {
        Step step = steps.get(random.nextInt(steps.size()));
        Diagnostic expected = Unmatched.unbound(step, vocabulary.macros().toList());
        assertThat(Unmatched.unbound(step, vocabulary.near(step.text()))).isEqualTo(expected);
        suggested += expected.related().size();
      }
    }
    assertThat(suggested).isGreaterThan(750);
  }

  private static Catalog catalog(List<String> patterns) {
    StringBuilder pack = new StringBuilder("macros:\n");
    for (int i = 0; i < patterns.size(); i++) {
      pack.append("  m" + i + ":\n    match: \"" + patterns.get(i) + "\"\n");
    }
    return Fixture.of("=== suite/packs/p.yaml\n" + pack).snapshot().catalog(Phase.MAIN);
  }

  private static String words(Random random) {
    return random
        .ints(1 + random.nextInt(5), 0, WORDS.size())
        .mapToObj(WORDS::get)
        .collect(Collectors.joining(" "));
  }

  private static String slipped(String sentence, Random random) {
    StringBuilder text = new StringBuilder(sentence);
    for (int slips = random.nextInt(5); slips > 0; slips--) {
      int at = random.nextInt(text.length());
      text.replace(
          at, at + random.nextInt(2), text.length() > 3 && random.nextBoolean() ? "" : "z");
    }
    return text.toString();
  }

  private static Step step(String sentence) {
    String text = "Feature: f\nScenario: s\nGiven " + sentence + "\n";
    return FeatureFile.parse(new Source(new FileId("f.feature"), text))
        .scenarios()
        .get(0)
        .steps()
        .get(0);
  }
}
