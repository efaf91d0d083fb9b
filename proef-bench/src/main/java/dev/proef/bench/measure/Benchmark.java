package dev.proef.bench.measure;

import dev.proef.bench.drive.DistantServer;
import dev.proef.bench.drive.Nginx;
import dev.proef.bench.drive.Probe;
import dev.proef.bench.drive.Subject;
import dev.proef.bench.drive.Tool;
import dev.proef.bench.measure.Table.Named;
import dev.proef.bench.suite.Shape;
import dev.proef.bench.suite.Suite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.function.Consumer;

/** One run of the benchmark: which tools meet on which suites, table by table. */
public final class Benchmark {
  /**
   * What to measure.
   *
   * @param commands ours, and those of the peers that take part
   * @param contracts OpenAPI documents to load and import
   * @param bareJvm a process that does nothing but start a JVM
   */
  public record Plan(
      Map<Tool, Path> commands,
      Set<Group> groups,
      SortedSet<Integer> sizes,
      List<Path> contracts,
      double budgetMillis,
      String nginx,
      ProcessBuilder bareJvm) {
    /** The groups with suites of their own shrink with the largest size, when that is small. */
    int scaled(int atFullSize) {
      return Math.max(20, atFullSize * Math.min(sizes.last(), 10_000) / 10_000 / 20 * 20);
    }
  }

  private static final String SERVER = "The language server's session";

  private final Plan plan;
  private final Path scratch;
  private final String url;
  private final Consumer<String> say;
  private final List<Subject> subjects = new ArrayList<>();
  private final Map<Integer, Column> oursBySize = new HashMap<>();
  private final Targets targets = new Targets();

  /** Holds the failures that belong to no table. */
  private final Column whole = new Column();

  private boolean failed;

  /** Takes nginx's address, and what hears each block of Markdown as soon as it is known. */
  public Benchmark(Plan plan, Path scratch, String url, Consumer<String> say) {
    this.plan = plan;
    this.scratch = scratch;
    this.url = url;
    this.say = say;
  }

  /**
   * Goes on after a failure, and tells whether there was none.
   *
   * @throws IOException if our own command does not start
   */
  public boolean run() throws IOException, InterruptedException {
    enter(Tool.OURS);
    for (Tool peer : List.of(Tool.ORIGINAL, Tool.HURL, Tool.KARATE)) {
      whole.attempt(peer.heading(), () -> enter(peer));
    }
    say.accept(
        "These figures are from one run on %d processors, with %s %s and Java %s."
            .formatted(
                Runtime.getRuntime().availableProcessors(),
                System.getProperty("os.name"),
                System.getProperty("os.arch"),
                Runtime.version()));
    for (int size : plan.sizes()) {
      whole.attempt("%,d scenarios".formatted(size), () -> ordinary(size));
    }
    section(Group.TLS, this::overTls);
    section(Group.UNBOUND, this::unbound);
    section(Group.SHAPES, this::shapes);
    section(Group.TENFOLD, this::tenfold);
    section(Group.STORE, this::store);
    section(Group.COMMANDS, this::commands);
    section(Group.SOAK, this::soak);
    targets.table().ifPresent(table -> say.accept("## Targets\n\n" + table));
    whole.failures().forEach(name -> say.accept("Failed: " + name + "."));
    return !failed && whole.failures().isEmpty();
  }

  /** Its first run may build it, and so is not timed. */
  private void enter(Tool tool) throws IOException, InterruptedException {
    Path command = plan.commands().get(tool);
    if (command != null) {
      Path own = Files.createDirectories(scratch.resolve(tool.name()));
      Subject subject =
          new Subject(tool, command.getNameCount() == 1 ? command : command.toAbsolutePath(), own);
      subject.run(0, own, "", "--help");
      subjects.add(subject);
    }
  }

  private void section(Group group, Column.Work work) throws InterruptedException {
    if (wants(group)) {
      whole.attempt(group.name(), work);
    }
  }

  private boolean wants(Group... any) {
    return !Collections.disjoint(plan.groups(), List.of(any));
  }

  private void ordinary(int size) throws IOException, InterruptedException {
    boolean flaky = wants(Group.FLAKY) && size == plan.sizes().last();
    if (!flaky && !wants(Group.EDITOR, Group.LENS, Group.DRY_RUN, Group.TEST)) {
      return;
    }
    Lineup all = lineup(new Shape(size, false), url, Tool.values());
    Column ours = all.ours().column();
    Column original = all.column(Tool.ORIGINAL);
    oursBySize.put(size, ours);
    if (wants(Group.EDITOR, Group.LENS)) {
      for (Trial trial : all.proefs().trials()) {
        trial.column().attempt(SERVER, () -> new EditorRows(trial).everyday(plan.groups()));
      }
    }
    if (wants(Group.DRY_RUN, Group.TEST) && size <= 100) {
      all.ours().processes(Metric.BARE_JVM, 3, () -> Subject.time(plan.bareJvm(), 0)).take();
    }
    if (wants(Group.DRY_RUN)) {
      all.proefs().inTurns(Metric.DRY_RUN, it -> it.dryRun(0));
    }
    if (wants(Group.TEST)) {
      all.inTurns(Metric.TEST, it -> it.test(Metric.TEST, null));
      for (Trial trial : all.proefs().trials()) {
        trial.column().attempt(Metric.RECORD.name(), trial::weighRecord);
      }
      targets.ofRun(size, ours, original, all.column(Tool.HURL));
    }
    if (flaky) {
      all.proefs().inTurns(Metric.FLAKY, Trial::flaky);
      targets.ofFlaky(ours, original);
    }
    if (wants(Group.DRY_RUN)) {
      targets.ofDryRun(size, ours, original);
    }
    if (wants(Group.LENS)) {
      targets.ofLens(size, ours, original);
    }
    if (wants(Group.EDITOR)) {
      targets.ofEditor(size, ours, original);
      if (oursBySize.containsKey(size / 10)) {
        targets.ofDeclarations(size / 10, oursAt(size / 10), ours);
      }
    }
    print("%,d scenarios".formatted(size), all.columns());
  }

  private void overTls() throws IOException, InterruptedException {
    try (Nginx server = new Nginx(plan.nginx(), scratch.resolve("nginx-tls"), true);
        DistantServer distant = new DistantServer(server.port(), Duration.ofMillis(20))) {
      Shape shape = new Shape(plan.scaled(200), false);
      Lineup all = lineup(shape, "https://127.0.0.1:" + distant.port(), Tool.ORIGINAL, Tool.HURL);
      all.inTurns(Metric.TEST_TLS, it -> it.test(Metric.TEST_TLS, server.certificate()));
      print("%,d scenarios over TLS".formatted(shape.scenarios()), all.columns());
      targets.ofTls(all.ours().column(), all.column(Tool.HURL));
    }
  }

  private void unbound() throws IOException, InterruptedException {
    int few = plan.scaled(300);
    Column small = unbound(few, false);
    unbound(plan.scaled(1000), true);
    targets.ofUnboundGrowth(few, small, unbound(few * 10, false));
  }

  private Column unbound(int steps, boolean typing) throws IOException, InterruptedException {
    Lineup both = lineup(new Shape(steps * 5, false), url, Tool.ORIGINAL);
    for (Trial trial : both.trials()) {
      trial.suite().unbind();
      if (typing) {
        trial.column().attempt(SERVER, new EditorRows(trial)::amongUnboundSteps);
      }
    }
    both.inTurns(Metric.DRY_RUN, it -> it.dryRun(2));
    print("%,d unbound steps and %<,d macros".formatted(steps), both.columns());
    targets.ofUnbound(steps, both.ours().column(), both.column(Tool.ORIGINAL));
    return both.ours().column();
  }

  private void shapes() throws IOException, InterruptedException {
    Shape shape = new Shape(plan.sizes().last(), true);
    Lineup alone = lineup(shape, url);
    alone.ours().column().attempt(SERVER, new EditorRows(alone.ours())::shapes);
    print(
        "%,d scenarios, %,d of them in one feature, and %,d macros in one pack"
            .formatted(shape.scenarios(), shape.firstFeature(), shape.firstPack()),
        alone.columns());
    targets.ofShapes(alone.ours().column(), oursAt(shape.scenarios()));
  }

  private void tenfold() throws IOException, InterruptedException {
    int size = plan.sizes().last();
    Trial trial = lineup(new Shape(size * 10, false), url).ours();
    trial.column().attempt(SERVER, () -> new EditorRows(trial).everyday(Set.of(Group.EDITOR)));
    trial.dryRun(0).take();
    print(
        "Ten times the suite",
        List.of(
            new Named("%,d scenarios".formatted(size), oursAt(size).only(trial.column().metrics())),
            new Named("%,d scenarios".formatted(size * 10), trial.column())));
    targets.ofTenfold(size, oursAt(size), trial.column());
  }

  private void store() throws IOException, InterruptedException {
    Shape shape = new Shape(plan.scaled(500), false);
    Trial first = lineup(shape, url).ours();
    Column without = new Column();
    Column with = new Column();
    Series.Effort three = new Series.Effort(0, 0, 3, 3);
    try (Probe slow = new Probe(Duration.ofMillis(5))) {
      for (Metric metric : List.of(Metric.TEST, Metric.TEST_SLOW_API)) {
        Trial trial = metric.equals(Metric.TEST) ? first : lineup(shape, slow.url()).ours();
        Series.inTurns(
            List.of(
                new Series(without, metric, three, () -> trial.runAfresh("test", "--jobs", "2")),
                new Series(
                    with, metric, three, () -> trial.runAfresh("test", "--jobs", "2", "--store"))));
      }
    }
    print(
        "Keeping the exchanges of %,d scenarios".formatted(shape.scenarios()),
        List.of(new Named("Without", without), new Named("With `--store`", with)));
  }

  private void commands() throws IOException, InterruptedException {
    Shape shape = new Shape(plan.scaled(2000), false);
    Lineup both = lineup(shape, url, Tool.ORIGINAL);
    CommandRows.ofSuite(both);
    print("Other commands, on %,d scenarios".formatted(shape.scenarios()), both.columns());
    if (!plan.contracts().isEmpty()) {
      Lineup alone = lineup(new Shape(100, false), url);
      for (Path document : plan.contracts()) {
        CommandRows.ofContract(alone.ours(), document);
      }
      print("Large contracts, with 100 scenarios", alone.columns());
    }
  }

  private void soak() throws IOException, InterruptedException {
    Lineup alone = lineup(new Shape(plan.sizes().first(), false), url);
    new EditorRows(alone.ours()).soak();
    print("A long session", alone.columns());
  }

  private Column oursAt(int size) {
    return oursBySize.getOrDefault(size, new Column());
  }

  /** Each tool has its own copy of the suite, so that none meets another's run records. */
  private Lineup lineup(Shape shape, String server, Tool... peers) throws IOException {
    List<Trial> trials = new ArrayList<>();
    for (Subject subject : subjects) {
      if (subject.tool() == Tool.OURS || List.of(peers).contains(subject.tool())) {
        Path root = Files.createTempDirectory(subject.scratch(), shape.scenarios() + "-");
        Suite suite = Suite.generate(shape, root);
        trials.add(new Trial(subject, suite, server, plan.budgetMillis(), new Column()));
      }
    }
    return new Lineup(trials);
  }

  private void print(String title, List<Named> columns) {
    say.accept("## " + title + "\n\n" + Table.of(columns));
    failed |= columns.stream().anyMatch(it -> !it.column().failures().isEmpty());
  }
}
