package dev.proef.bench.measure;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proef.bench.drive.Editor;
import dev.proef.bench.drive.Probe;
import dev.proef.bench.drive.Subject;
import dev.proef.bench.drive.Tool;
import dev.proef.bench.drive.Typo;
import dev.proef.bench.suite.Suite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** The rows that drive a language server. A keystroke that gets no answer ends its session. */
final class EditorRows {
  private static final int WARM_UP_KEYSTROKES = 100;
  private static final int MOST_KEYSTROKES = 200;
  private static final int SOAK_EDITS = 100_000;
  private static final int FIRST_SCENARIO_LINE = 2;

  /** Linux counts a process's time in these steps. */
  private static final int TICK_MILLIS = 10;

  private static final String REQUEST =
      """
      # @proef more%d
      POST {{base}}/more/%<d
      {"name": "item", "tags": [1, 2]}
      HTTP 200
      [Asserts]
      jsonpath "$.id" == 1

      """;

  private final Trial trial;
  private final Subject subject;
  private final Suite suite;
  private final Column column;

  EditorRows(Trial trial) {
    this.trial = trial;
    subject = trial.subject();
    suite = trial.suite();
    column = trial.column();
  }

  void everyday(Set<Group> groups) throws IOException, InterruptedException {
    Deque<Editor> started = new ArrayDeque<>();
    try (Probe probe = new Probe()) {
      Typo typo = featureTypo(0);
      typo.toggle();
      // The last server to start stays for the other rows, which spares a slow one a second start.
      Series.Sampler start =
          () -> {
            started.forEach(Editor::close);
            long began = System.nanoTime();
            started.push(new Editor(subject, suite.root(), probe.url()));
            started.element().open(typo);
            started.element().awaitErrors(List.of(typo.file()), true);
            return Subject.millisSince(began);
          };
      if (groups.contains(Group.EDITOR)) {
        take(trial.processes(Metric.FIRST_DIAGNOSTIC, 1, start));
        editing(started.element(), typo);
      } else {
        start.take();
      }
      if (groups.contains(Group.LENS)) {
        firstRequest(started.element(), typo, probe).take();
      }
    } finally {
      started.forEach(Editor::close);
    }
  }

  private void editing(Editor editor, Typo typo) throws IOException, InterruptedException {
    editor.settle();
    typing(Metric.KEYSTROKE, editor, typo, typo.file());
    query(Metric.COMPLETION, "completion", editor, typo);
    query(Metric.DEFINITION, "definition", editor, typo);
    query(Metric.HOVER, "hover", editor, typo);
    undo(editor, typo, typo.file());
    Typo inPack = packTypo();
    typingIn(Metric.PACK_KEYSTROKE, editor, inPack, inPack.file());
    if (subject.tool() == Tool.OURS) {
      Typo name = nameTypo();
      typingIn(Metric.NAME_KEYSTROKE, editor, name, name.file());
      typingIn(Metric.PATTERN_KEYSTROKE, editor, patternTypo(), typo.file());
    }
    column.put(Metric.PEAK_MEMORY, Samples.of(editor.memory("VmHWM")));
  }

  /** Asks three letters into the sentence above the typo. */
  private void query(Metric metric, String method, Editor editor, Typo typo)
      throws InterruptedException {
    query(metric, method, editor, typo, typo.line() - 1, "    And the".length());
  }

  private void query(Metric metric, String method, Editor editor, Typo typo, int line, int at)
      throws InterruptedException {
    Series.Sampler ask =
        () -> {
          long start = System.nanoTime();
          editor.type(typo);
          editor.ask(method, typo.file(), line, at);
          double millis = Subject.millisSince(start);
          editor.awaitErrors(List.of(typo.file()), typo.isPresent());
          return millis;
        };
    if (editor.offers(method + "Provider")) {
      keystrokes(metric, ask).take();
    }
  }

  private Series firstRequest(Editor editor, Typo typo, Probe probe)
      throws IOException, InterruptedException {
    if (!editor.offers("codeLensProvider")) {
      editor.close();
      return trial.processes(
          Metric.FIRST_REQUEST,
          1,
          () -> {
            probe.arm();
            subject.run(0, suite.root(), probe.url(), "test", "--scenario", Suite.FIRST_SCENARIO);
            return probe.millisToFirstRequest();
          });
    }
    undo(editor, typo, typo.file());
    editor.settle();
    JsonNode lens = editor.lens(typo.file(), FIRST_SCENARIO_LINE);
    return trial.processes(
        Metric.FIRST_REQUEST,
        3,
        () -> {
          // The server takes two clicks within half a second for one double click.
          Thread.sleep(600);
          probe.arm();
          Editor.result(editor.click(lens));
          return probe.millisToFirstRequest();
        });
  }

  /** Counts all that the server does after a keystroke, until it is idle again. */
  void amongUnboundSteps() throws IOException, InterruptedException {
    try (Editor editor = new Editor(subject, suite.root(), trial.url())) {
      Typo pattern = patternTypo();
      editor.open(featureTypo(0));
      editor.open(new Typo(suite.boundFeature(), "Given"));
      editor.open(pattern);
      editor.awaitErrors(suite.features().subList(0, 1), true);
      editor.settle();
      Series.Sampler cost =
          () -> {
            long before = editor.processorMillis();
            keystroke(editor, pattern, List.of(suite.boundFeature()));
            editor.settle();
            return Math.max(editor.processorMillis() - before, TICK_MILLIS);
          };
      trial.processes(Metric.UNBOUND_KEYSTROKE, 1, cost).take();
    }
  }

  void shapes() throws IOException, InterruptedException {
    try (Editor editor = new Editor(subject, suite.root(), trial.url())) {
      Typo huge = featureTypo(0);
      Typo ordinary = featureTypo(1);
      Typo pack = packTypo();
      Typo pattern = new Typo(suite.sharedPack(), Suite.SHARED_SENTENCE);
      for (Typo typo : List.of(huge, ordinary, pack)) {
        editor.open(typo);
      }
      editor.settle();
      typing(Metric.HUGE_FEATURE, editor, huge, huge.file());
      undo(editor, huge, huge.file());
      typing(Metric.HUGE_PACK, editor, pack, pack.file());
      query(Metric.HIGHLIGHT, "documentHighlight", editor, pack, 1, "  ba".length());
      undo(editor, pack, pack.file());
      longHurlFile(editor);
      background(editor, huge);
      editor.settle();
      deletions(editor);
      editor.open(pattern);
      Series.Sampler everywhere = () -> keystroke(editor, pattern, suite.features());
      take(trial.processes(Metric.SHARED_MACRO, 1, everywhere));
      if (pattern.isPresent()) {
        everywhere.take();
      }
      editor.settle();
      CompletableFuture<JsonNode> run = editor.click(editor.lens(huge.file(), 0));
      List<Double> during = new ArrayList<>();
      do {
        during.add(keystroke(editor, ordinary, List.of(ordinary.file())));
        // A typist's pause, without which typing would starve the run.
        Thread.sleep(20);
      } while (!run.isDone());
      Editor.result(run);
      column.put(Metric.DURING_RUN, new Samples(during));
    }
  }

  /** The editor's text has as many more requests as the huge feature has scenarios. */
  private void longHurlFile(Editor editor) throws IOException, InterruptedException {
    Path file = suite.firstFragments();
    int count = suite.shape().firstFeature();
    StringBuilder text = new StringBuilder(Files.readString(file));
    for (int i = 1; i <= count; i++) {
      text.append(REQUEST.formatted(i));
    }
    for (Metric metric : List.of(Metric.HURL_MIDDLE, Metric.HURL_END)) {
      int request = metric.equals(Metric.HURL_END) ? count : count / 2;
      Typo typo = new Typo(file, text.toString(), "POST {{base}}/more/" + request + "\n");
      typingIn(metric, editor, typo, file);
    }
  }

  /** Opens the huge feature with a background for this row, and then again as it was. */
  private void background(Editor editor, Typo huge) throws IOException, InterruptedException {
    String step = "  Background:\n    Given " + Suite.SHARED_SENTENCE + "\n";
    String text = Files.readString(huge.file()).replaceFirst("\n", "\n" + step);
    editor.closeFile(huge.file());
    typingIn(
        Metric.BACKGROUND, editor, new Typo(huge.file(), text, Suite.SHARED_SENTENCE), huge.file());
    editor.open(huge);
  }

  private void deletions(Editor editor) throws IOException, InterruptedException {
    Path pack = suite.sharedPack();
    String text = Files.readString(pack);
    Series.Sampler toggle =
        () -> {
          long start = System.nanoTime();
          boolean deleted = Files.deleteIfExists(pack);
          if (!deleted) {
            Files.writeString(pack, text);
          }
          editor.noticed(pack);
          editor.awaitErrors(suite.features(), deleted);
          return Subject.millisSince(start);
        };
    take(trial.processes(Metric.DELETED_PACK, 1, toggle));
    if (!Files.exists(pack)) {
      toggle.take();
    }
  }

  void soak() throws IOException, InterruptedException {
    try (Editor editor = new Editor(subject, suite.root(), trial.url())) {
      Typo typo = featureTypo(0);
      editor.open(typo);
      for (Metric metric : List.of(Metric.BEFORE_EDITS, Metric.AFTER_EDITS)) {
        int edits = metric.equals(Metric.BEFORE_EDITS) ? SOAK_EDITS / 10 : SOAK_EDITS;
        for (int n = 0; n < edits; n++) {
          keystroke(editor, typo, List.of(typo.file()));
        }
        column.put(metric, Samples.of(editor.memory("VmRSS")));
      }
    }
  }

  /** Leaves the first scenario's last step unbound. */
  private Typo featureTypo(int feature) throws IOException {
    return new Typo(suite.features().get(feature), Suite.CHECK);
  }

  /** Breaks the status line of the first macro. */
  private Typo packTypo() throws IOException {
    return new Typo(suite.packs().get(0), "200\n");
  }

  /** Renames the first macro away from one that uses it, which only the editor's text has. */
  private Typo nameTypo() throws IOException {
    Path pack = suite.packs().get(0);
    String user = "  user:\n    steps:\n      - use: m0\n        with:\n          value: v\n";
    return new Typo(pack, Files.readString(pack) + user, "m0:");
  }

  /** Leaves the first scenario's second step unbound. */
  private Typo patternTypo() throws IOException {
    int macro = suite.calls().get(0)[1];
    return new Typo(suite.packOf(macro), suite.patterns().get(macro) + "\n");
  }

  /** Opens a file for one row. */
  private void typingIn(Metric metric, Editor editor, Typo typo, Path affected)
      throws IOException, InterruptedException {
    editor.open(typo);
    editor.settle();
    typing(metric, editor, typo, affected);
    if (subject.tool() == Tool.OURS) {
      undo(editor, typo, affected);
      editor.closeFile(typo.file());
    }
  }

  private void typing(Metric metric, Editor editor, Typo typo, Path affected)
      throws IOException, InterruptedException {
    take(keystrokes(metric, () -> keystroke(editor, typo, List.of(affected))));
  }

  private static double keystroke(Editor editor, Typo typo, List<Path> affected)
      throws IOException, InterruptedException {
    long start = System.nanoTime();
    editor.type(typo);
    editor.awaitErrors(affected, typo.isPresent());
    return Subject.millisSince(start);
  }

  /** The original has no row that needs a clean suite, and a keystroke can take it long. */
  private void undo(Editor editor, Typo typo, Path affected)
      throws IOException, InterruptedException {
    if (typo.isPresent() && subject.tool() == Tool.OURS) {
      keystroke(editor, typo, List.of(affected));
    }
  }

  private Series keystrokes(Metric metric, Series.Sampler sampler) {
    Series.Effort effort =
        new Series.Effort(trial.budgetMillis(), WARM_UP_KEYSTROKES, MOST_KEYSTROKES, 1);
    return new Series(column, metric, effort, sampler);
  }

  private static void take(Series series) throws IOException, InterruptedException {
    if (!series.take()) {
      throw new IOException("its later rows need the one that failed");
    }
  }
}
