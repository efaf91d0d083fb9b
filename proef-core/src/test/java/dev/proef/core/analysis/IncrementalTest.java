package dev.proef.core.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proef.core.diag.Code;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.diag.Severity;
import dev.proef.core.pack.UseGraph;
import dev.proef.core.reuse.SharedMultimap;
import dev.proef.core.template.SavedGlobal;
import dev.proef.core.testing.Fixture;
import dev.proef.core.testing.LongPacks;
import dev.proef.core.testing.SampleSuite;
import dev.proef.core.text.FileId;
import dev.proef.core.text.Source;
import dev.proef.core.text.Span;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class IncrementalTest {
  private static final List<String> TYPED =
      List.of(" ", "\n", ":", "{", "}", "\"", "x", "s", "-", "#", "${", "\t", "{{a}}", "  ");
  private static final List<String> MACROS =
      List.of(
          "  extra:\n    match: \"{who} logs in\"\n    params: [who]\n    expect: []\n",
          "  note:\n    steps:\n      - use: twoNotes\n",
          "  open:\n    match: two notes exist\n    steps:\n      - ref: gone\n      - use: gone\n",
          "  saver:\n    steps:\n      - saveAs: { shop: global }\n        hurl: GET http://x\n",
          "  reader:\n    match: a note {t} exists\n    params: [t]\n    steps:\n      - hurl: GET http://x/${vars:nope}\n");

  @Test
  void theSampleSuiteIsClean() {
    assertThat(new Analysis(SampleSuite.fixture().inputs()).allDiagnostics())
        .filteredOn(problem -> problem.severity() != Severity.HINT)
        .isEmpty();
  }

  @Test
  void anySequenceOfEditsGivesWhatAFreshAnalysisDoes() {
    Map<FileId, String> original = SampleSuite.fixture().files();
    for (int seed = 0; seed < Integer.getInteger("proef.seeds", 60); seed++) {
      Random random = new Random(seed);
      Map<FileId, String> files = new TreeMap<>(original);
      Analysis analysis = new Analysis(new Fixture(files, null).inputs());
      Map<FileId, List<Diagnostic>> published = new HashMap<>();
      FileId last = null;
      for (int round = 0; round < 25; round++) {
        last = change(last, random, original, files, analysis);
        // Some edits arrive while earlier checks are still stale.
        boolean settle = random.nextInt(3) > 0;
        for (int budget = settle ? Integer.MAX_VALUE : random.nextInt(3);
            budget > 0 && analysis.hasWork();
            budget--) {
          analysis.checkNext().forEach(file -> published.put(file, analysis.diagnostics(file)));
        }
        if (settle) {
          assertFresh(analysis, published, "seed " + seed + ", round " + round);
        }
      }
    }
  }

  @Test
  void typingInLongOpenPacksGivesWhatAFreshAnalysisDoes() {
    for (int seed = 0; seed < Integer.getInteger("proef.seeds", 10); seed++) {
      Random random = new Random(seed);
      Map<FileId, String> original = new TreeMap<>(SampleSuite.fixture().files());
      List<FileId> typed =
          List.of(
              new FileId("packs/long.yaml"),
              new FileId("packs/longer.yaml"),
              new FileId("more.hurl"));
      original.put(typed.get(0), LongPacks.pack(random, 0, 12));
      original.put(typed.get(1), LongPacks.pack(random, 12, 30));
      for (int i = 0; i < 30; i += 3) {
        original.put(
            new FileId("m" + i + ".feature"),
            "Feature: F"
                + i
                + "\n Scenario: S\n  Given a note x exists\n"
                + IntStream.range(i, i + 3)
                    .mapToObj(n -> "  And step " + n + " takes 200\n")
                    .collect(Collectors.joining()));
      }
      Analysis analysis = new Analysis(new Fixture(original, null).inputs());
      analysis.prioritize(
          Set.of(typed.get(0), typed.get(1), new FileId("m0.feature"), new FileId("m15.feature")));
      Map<FileId, List<Diagnostic>> published = new HashMap<>();
      for (int round = 0; round < 30; round++) {
        FileId file = typed.get(random.nextInt(5) / 2);
        String text = analysis.snapshot().inputs().texts().get(file);
        analysis.edit(
            file, random.nextInt(3) == 0 ? original.get(file) : LongPacks.typo(random, text));
        if (random.nextInt(4) > 0) {
          assertSettlesFresh(analysis, published, "seed " + seed + ", round " + round);
        }
      }
    }
  }

  private static void assertSettlesFresh(
      Analysis analysis, Map<FileId, List<Diagnostic>> published, String when) {
    while (analysis.hasWork()) {
      analysis.checkNext().forEach(it -> published.put(it, analysis.diagnostics(it)));
    }
    assertFresh(analysis, published, when);
  }

  private static void assertFresh(
      Analysis analysis, Map<FileId, List<Diagnostic>> published, String when) {
    Analysis anew = new Analysis(analysis.snapshot().inputs());
    List<Diagnostic> fresh = anew.allDiagnostics();
    assertThat(new TreeMap<>(published).values().stream().flatMap(List::stream))
        .as(when)
        .containsExactlyElementsOf(fresh);
    assertThat(analysis.calledMacros().keys()).isEqualTo(anew.calledMacros().keys());
    for (Mentions.Kind kind : Mentions.Kind.values()) {
      assertThat(analysis.snapshot().mentions().names(kind))
          .isEqualTo(anew.snapshot().mentions().names(kind));
    }
    assertInBounds(fresh, analysis.snapshot());
    assertEmits(fresh, analysis.snapshot());
  }

  @Test
  void aCheckThatEndsAtALimitKeepsNoEarlierText() {
    FileId file = new FileId("b.feature");
    Map<FileId, String> files = new TreeMap<>(SampleSuite.fixture().files());
    files.put(
        new FileId("packs/huge.yaml"),
        "macros:\n  huge:\n    match: too much\n    steps:\n"
            + "      - hurl: GET http://x\n".repeat(101));
    Analysis analysis = new Analysis(new Fixture(files, null).inputs());
    analysis.prioritize(Set.of(file));
    List<WeakReference<String>> texts = new ArrayList<>();
    for (int i = 0; i < 6; i++) {
      String text =
          "Feature: F\nScenario: A\n* slip "
              + i
              + "\nScenario: B\n"
              + "* too much\n".repeat(UseGraph.MAX_STEPS / 100)
              + "Scenario: C\n* too much\n";
      texts.add(new WeakReference<>(text));
      analysis.edit(file, text);
      assertThat(analysis.checked(file).orElseThrow().diagnostics())
          .anyMatch(problem -> problem.code() == Code.LIMIT_EXCEEDED);
    }
    System.gc();
    assertThat(texts.subList(2, 4)).allMatch(text -> text.get() == null);
    assertThat(analysis.diagnostics(file)).isNotEmpty();
  }

  @Test
  void aLongCheckPausesAndYieldsToTheNextEdit() {
    FileId file = new FileId("b.feature");
    Analysis analysis = new Analysis(SampleSuite.fixture().inputs());
    analysis.checkAll();
    analysis.prioritize(Set.of(file));
    String body = "Scenario: S\n* the response status is 200\n".repeat(100);
    analysis.edit(file, "Feature: F\nBackground:\n* first slip\n" + body);
    assertThat(analysis.checkNext()).doesNotContain(file);
    analysis.edit(file, "Feature: F\nBackground:\n* second slip\n" + body);
    while (!analysis.checkNext().contains(file)) {
      assertThat(analysis.hasWork()).isTrue();
    }
    assertThat(analysis.diagnostics(file))
        .isNotEmpty()
        .isEqualTo(
            new Analysis(analysis.snapshot().inputs()).checked(file).orElseThrow().diagnostics());
  }

  @Test
  void aSentenceThatStopsBindingGivesWhatAFreshAnalysisDoes() {
    Map<FileId, String> files = new TreeMap<>(SampleSuite.fixture().files());
    List<String> sentences =
        List.of(
            "ada logs in",
            "a note x exists",
            "the shelf is searched for cats",
            "there are 2 results",
            "the response status is 200",
            "a note y existsx");
    StringBuilder feature = new StringBuilder("Feature: Orders\n");
    Random random = new Random(1);
    for (int i = 0; i < 30; i++) {
      feature.append(" Scenario: " + i + "\n  Given " + sentences.get(i % 2) + "\n");
      random
          .ints(3, 0, sentences.size())
          .forEach(n -> feature.append("  And " + sentences.get(n) + "\n"));
    }
    files.put(new FileId("open.feature"), feature.toString());
    files.put(new FileId("closed.feature"), feature.toString());
    Analysis analysis = new Analysis(new Fixture(files, null).inputs());
    analysis.prioritize(Set.of(new FileId("open.feature")));
    Map<FileId, List<Diagnostic>> published = new HashMap<>();
    for (String broken :
        List.of(" logs in", " exists", " searched", " results", "ref: login", "POST ")) {
      for (boolean mended : List.of(true, false)) {
        files.forEach(
            (file, text) ->
                analysis.edit(
                    file,
                    mended || !file.name().endsWith(".yaml")
                        ? text
                        : text.replace(broken, broken + "x")));
        assertSettlesFresh(analysis, published, broken);
      }
    }
  }

  @Test
  void aScenarioWithAGapLearnsThatNothingCapturesWhatItReads() {
    FileId pack = new FileId("packs/jobs.yaml");
    FileId hurl = new FileId("jobs.hurl");
    String start = "# @proef start\nPOST http://x\nHTTP 202\n[Captures]\njob: body\n";
    String poll = "# @proef poll\nGET http://x/{{job}}\n";
    String feature = "Feature: F\nScenario: S\n* a job starts\n* it is polled\n";
    Map<FileId, String> files = new TreeMap<>(SampleSuite.fixture().files());
    files.put(hurl, start + poll);
    files.put(
        pack,
        """
        macros:
          start: { match: a job starts, steps: [{ ref: start }] }
          poll: { match: it is polled, steps: [{ ref: poll }] }
        """);
    files.put(new FileId("job.feature"), feature);
    Analysis analysis = new Analysis(new Fixture(files, null).inputs());
    Map<FileId, List<Diagnostic>> published = new HashMap<>();
    for (String text : List.of(start + poll, poll)) {
      analysis.edit(hurl, text);
      assertSettlesFresh(analysis, published, text);
    }
    assertThat(published.get(pack)).anyMatch(it -> it.code() == Code.UNBOUND_PLACEHOLDER);
  }

  @Test
  void aFeatureEditRechecksThatFeatureAlone() {
    assertThat(recheckedAfter("b.feature", "hello", "hullo")).containsExactly("b.feature");
  }

  @Test
  void aMacroEditRechecksTheFeaturesThatCallIt() {
    assertThat(recheckedAfter("packs/shop.yaml", "count: 2", "count: 3"))
        .contains("packs/shop.yaml", "a.feature")
        .doesNotContain("b.feature", "packs/notes.yaml");
  }

  @Test
  void anEditInsideAMacroRebuildsNoIndexOfTheWholeSuite() {
    Fixture fixture = SampleSuite.fixture();
    Analysis analysis = new Analysis(fixture.inputs());
    Snapshot before = analysis.snapshot();
    SharedMultimap<String, Boolean> called = analysis.calledMacros();
    Stream.of(Mentions.Kind.values()).forEach(before.mentions()::names);
    FileId pack = new FileId("packs/shop.yaml");
    analysis.edit(pack, fixture.files().get(pack).replace("count: 2", "count: 3"));
    Snapshot after = analysis.snapshot();
    assertThat(after).isNotSameAs(before);

    assertThat(analysis.calledMacros()).isSameAs(called);
    for (Mentions.Kind kind : Mentions.Kind.values()) {
      assertThat(after.mentions().index(kind)).isSameAs(before.mentions().index(kind));
    }
  }

  @Test
  void aGeneratorOrGrammarEditRechecksPropertiesAlone() {
    assertThat(recheckedAfter("packs/any.yaml", "max_value: 9", "max_value: 8"))
        .contains("d.feature")
        .doesNotContain("a.feature", "b.feature");
    assertThat(recheckedAfter("packs/path.lark", "\"a\"", "\"\""))
        .contains("packs/any.yaml", "d.feature")
        .doesNotContain("a.feature");
  }

  @Test
  void movingMacrosRechecksNoFeatureThatCallsThem() {
    assertThat(recheckedAfter("packs/shop.yaml", "bind:\n  base", "# moved\nbind:\n  base"))
        .doesNotContain("a.feature", "b.feature");
  }

  @Test
  void typingAnyLineOfAPackTurnsNoFeatureRed() {
    Fixture fixture = SampleSuite.fixture();
    Analysis analysis = new Analysis(fixture.inputs());
    for (FileId pack : List.of(new FileId("packs/shop.yaml"), new FileId("packs/notes.yaml"))) {
      Source source = new Source(pack, fixture.files().get(pack));
      for (int at = 0; at < source.text().length(); at++) {
        Span line = source.lineAt(at);
        String typed = source.text().substring(line.start(), at);
        analysis.edit(pack, source.text().substring(0, at) + source.text().substring(line.end()));
        List<Diagnostic> found =
            analysis.allDiagnostics().stream().filter(Diagnostic::isError).toList();
        // Where the macro stays valid, the edit is a change of meaning, which features must follow.
        if (!analysis.snapshot().pack(pack).orElseThrow().macros().stream()
                .allMatch(macro -> macro.problems().isEmpty())
            && !typed.isBlank()) {
          assertThat(found)
              .as("after typing `%s`", typed)
              .noneMatch(problem -> problem.location().file().path().endsWith(".feature"));
        }
      }
      analysis.edit(pack, source.text());
    }
  }

  private static List<String> recheckedAfter(String path, String from, String to) {
    Fixture fixture = SampleSuite.fixture();
    Analysis analysis = new Analysis(fixture.inputs());
    analysis.checkAll();
    FileId file = new FileId(path);
    analysis.edit(file, fixture.files().get(file).replace(from, to));
    List<String> rechecked = new ArrayList<>();
    analysis.checkAll(
        files -> {
          files.forEach(stale -> rechecked.add(stale.path()));
          return files.stream().map(stale -> Checker.check(analysis.snapshot(), stale)).toList();
        });
    return rechecked;
  }

  private static FileId change(
      FileId last,
      Random random,
      Map<FileId, String> original,
      Map<FileId, String> files,
      Analysis analysis) {
    // Typing mostly stays in one file.
    FileId file =
        last != null && random.nextBoolean()
            ? last
            : List.copyOf(original.keySet()).get(random.nextInt(original.size()));
    String text = files.get(file);
    int kind = random.nextInt(12);
    if (kind == 0) {
      analysis.update(
          analysis
              .snapshot()
              .inputs()
              .withGlobals(
                  random.nextBoolean() ? Map.of("shop", SavedGlobal.of("a b")) : Map.of()));
      return file;
    }
    if (kind == 1 && text != null) {
      files.remove(file);
    } else {
      files.put(file, text == null || kind < 6 ? original.get(file) : mutated(random, text));
    }
    Inputs next = new Fixture(files, null).inputs();
    if (files.containsKey(file) && next.layout().equals(analysis.snapshot().inputs().layout())) {
      analysis.edit(file, files.get(file));
    } else {
      analysis.update(next);
    }
    if (random.nextInt(4) == 0) {
      analysis.prioritize(random.nextBoolean() ? Set.of(file) : original.keySet());
    }
    return file;
  }

  private static String mutated(Random random, String text) {
    int at = random.nextInt(text.length() + 1);
    int lineStart = text.lastIndexOf('\n', at - 1) + 1;
    int lineEnd = text.indexOf('\n', at) < 0 ? text.length() : text.indexOf('\n', at) + 1;
    return switch (random.nextInt(7)) {
      case 0 ->
          text.substring(0, at) + TYPED.get(random.nextInt(TYPED.size())) + text.substring(at);
      case 1 ->
          text.substring(0, at)
              + text.substring(Math.min(text.length(), at + 1 + random.nextInt(3)));
      case 2 -> text.substring(0, lineStart) + text.substring(lineEnd);
      case 3 -> text.substring(0, lineEnd) + text.substring(lineStart);
      case 4 -> "# a comment moves everything\n" + text;
      case 5 ->
          text.replace(
              List.of("token", "id", "drop", "term", "shop").get(random.nextInt(5)), "other");
      default ->
          text.contains("macros:") ? text + MACROS.get(random.nextInt(MACROS.size())) : text + text;
    };
  }

  /** A check does not write every artifact, yet it must find whatever writing one would. */
  private static void assertEmits(List<Diagnostic> found, Snapshot snapshot) {
    if (found.stream().noneMatch(Diagnostic::isError)) {
      snapshot.features(Phase.MAIN).stream()
          .flatMap(feature -> feature.scenarios().stream())
          .forEach(
              scenario ->
                  assertThat(snapshot.preparer().validate(scenario).artifact()).isPresent());
    }
  }

  private static void assertInBounds(List<Diagnostic> found, Snapshot snapshot) {
    for (Diagnostic problem : found) {
      Stream.concat(
              Stream.of(problem.location()),
              problem.related().stream().map(Diagnostic.Related::location))
          .forEach(
              place ->
                  assertThat(place.span().end())
                      .isLessThanOrEqualTo(
                          snapshot.source(place.file()).orElseThrow().text().length()));
    }
  }
}
