package dev.proef.bench.app;

import dev.proef.bench.drive.Nginx;
import dev.proef.bench.drive.Subject;
import dev.proef.bench.measure.Column;
import dev.proef.bench.measure.Group;
import dev.proef.bench.measure.Table;
import dev.proef.bench.measure.Trial;
import dev.proef.bench.suite.Shape;
import dev.proef.bench.suite.Suite;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The entry point of the benchmark. */
@Command(
    name = "proef-bench",
    description = "Times a proef command, and another beside it, and prints Markdown tables.",
    showDefaultValues = true,
    sortOptions = false)
public final class Main implements Callable<Integer> {
  @Option(names = "--ours", paramLabel = "COMMAND", description = "The command to measure.")
  Path ours = Path.of("./proef");

  @Option(
      names = "--original",
      paramLabel = "COMMAND",
      description = "The command to compare with. It sits out store, shapes, tenfold and soak.")
  @Nullable Path original;

  @Option(
      names = "--sizes",
      split = ",",
      paramLabel = "N",
      defaultValue = "100,1000,10000",
      description = "Numbers of scenarios, each at least 100.")
  List<Integer> sizes = List.of();

  @Option(
      names = "--measure",
      split = ",",
      paramLabel = "GROUP",
      defaultValue = "editor,lens,dry_run,test,store,shapes,tenfold",
      description = "Any of these, and soak.")
  Set<Group> groups = Set.of();

  @Option(
      names = "--seconds",
      description = "The time to spend on each row; a slower row gets one sample.")
  double seconds = 4;

  @Option(names = "--nginx", paramLabel = "PROGRAM", description = "The web server.")
  String nginx = "nginx";

  @Option(names = "--keep", description = "Keep the suites and logs, as happens after a failure.")
  boolean keep;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  private final PrintWriter out = new PrintWriter(System.out, true, StandardCharsets.UTF_8);
  private boolean failed;

  private Main() {}

  public static void main(String[] arguments) {
    Locale.setDefault(Locale.ROOT);
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(() -> ProcessHandle.current().children().forEach(ProcessHandle::destroy)));
    System.exit(
        new CommandLine(new Main()).setCaseInsensitiveEnumValuesAllowed(true).execute(arguments));
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (Collections.min(sizes) < 100) {
      System.err.println("error: each size must be at least 100");
      return 2;
    }
    Path scratch = Files.createTempDirectory("proef-bench").toRealPath();
    try (Nginx server = new Nginx(nginx, scratch.resolve("nginx"))) {
      measure(scratch, server.url());
    } catch (IOException e) {
      System.err.println("error: " + e.getMessage());
      failed = true;
    }
    if (keep || failed) {
      System.err.println("The suites and logs are in " + scratch);
    } else {
      delete(scratch);
    }
    return failed ? 1 : 0;
  }

  private void measure(Path scratch, String url) throws IOException, InterruptedException {
    Subject first = subject(ours, scratch.resolve("ours"));
    Subject second = original == null ? null : subject(original, scratch.resolve("original"));
    out.printf(
        "%d processors, %s %s, Java %s%n",
        Runtime.getRuntime().availableProcessors(),
        System.getProperty("os.name"),
        System.getProperty("os.arch"),
        Runtime.version());
    Set<Group> shared = chosen(Group.EDITOR, Group.LENS, Group.DRY_RUN, Group.TEST);
    int smallest = Collections.min(sizes);
    int largest = Collections.max(sizes);
    Column large = new Column();
    for (int size : shared.isEmpty() ? Set.<Integer>of() : new TreeSet<>(sizes)) {
      Trial trial = trial(first, new Shape(size, false), url);
      large = trial.measure(shared);
      if (size == smallest && shared.contains(Group.DRY_RUN)) {
        trial.compareWith(bareJvm());
      }
      Column other =
          second == null
              ? new Column()
              : trial(second, new Shape(size, false), url).measure(shared);
      print("%,d scenarios".formatted(size), "Ours", large, "Original", other);
    }
    if (groups.contains(Group.STORE)) {
      Column without = new Column();
      Column with = new Column();
      trial(first, new Shape(1000, false), url).storeCost(without, with);
      print("Keeping the exchanges of 1,000 scenarios", "Without", without, "With `--store`", with);
    }
    if (groups.contains(Group.SHAPES)) {
      Shape shape = new Shape(largest, true);
      String title =
          "%,d scenarios, %,d of them in one feature, and %,d macros in one pack"
              .formatted(largest, shape.firstFeature(), shape.firstPack());
      print(
          title,
          "Ours",
          trial(first, shape, url).measure(Set.of(Group.SHAPES)),
          "Original",
          new Column());
    }
    if (groups.contains(Group.TENFOLD)) {
      Column tenfold =
          trial(first, new Shape(largest * 10, false), url)
              .measure(Set.of(Group.EDITOR, Group.DRY_RUN));
      print(
          "Ten times the suite",
          "%,d scenarios".formatted(largest),
          large,
          "%,d scenarios".formatted(largest * 10),
          tenfold);
    }
    if (groups.contains(Group.SOAK)) {
      print(
          "A long session",
          "Ours",
          trial(first, new Shape(smallest, false), url).measure(Set.of(Group.SOAK)),
          "Original",
          new Column());
    }
  }

  private Set<Group> chosen(Group... candidates) {
    return Arrays.stream(candidates).filter(groups::contains).collect(Collectors.toSet());
  }

  /** Its first run may build it, and so is not timed. */
  private static Subject subject(Path command, Path scratch)
      throws IOException, InterruptedException {
    Subject subject =
        new Subject(
            command.getNameCount() == 1 ? command : command.toAbsolutePath(),
            Files.createDirectories(scratch));
    subject.run(scratch, "", "--version");
    return subject;
  }

  /** Each trial has its own copy of the suite, so that none meets another's run records. */
  private Trial trial(Subject subject, Shape shape, String url) throws IOException {
    Suite suite =
        Suite.generate(
            shape, Files.createTempDirectory(subject.scratch(), shape.scenarios() + "-"));
    return new Trial(subject, suite, url, seconds * 1000);
  }

  private static ProcessBuilder bareJvm() {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    return new ProcessBuilder(
        java, "-cp", System.getProperty("java.class.path"), BareJvm.class.getName());
  }

  private void print(
      String title, String firstName, Column first, String secondName, Column second) {
    out.println(
        "\n### " + title + "\n\n" + Table.of(firstName, first, secondName, second).stripTrailing());
    failed |= !first.failures().isEmpty() || !second.failures().isEmpty();
  }

  private static void delete(Path directory) throws IOException {
    try (Stream<Path> files = Files.walk(directory)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    }
  }
}
