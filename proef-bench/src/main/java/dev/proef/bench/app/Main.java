package dev.proef.bench.app;

import dev.proef.bench.drive.Nginx;
import dev.proef.bench.drive.Tool;
import dev.proef.bench.measure.Benchmark;
import dev.proef.bench.measure.Group;
import dev.proef.bench.measure.Page;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The entry point of the benchmark. */
@Command(
    name = "proef-bench",
    description = "Times a proef command, and its peers beside it, and prints Markdown tables.",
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
      names = "--hurl",
      paramLabel = "COMMAND",
      description = "Stock hurl, which is given the same requests in test and tls.")
  @Nullable Path hurl;

  @Option(
      names = "--karate",
      paramLabel = "COMMAND",
      description =
          "A command that starts Karate's Main, which is given the same requests in test.")
  @Nullable Path karate;

  @Option(
      names = "--contracts",
      split = ",",
      paramLabel = "FILE",
      description = "Large OpenAPI documents, which commands loads and imports.")
  List<Path> contracts = List.of();

  @Option(
      names = "--write",
      paramLabel = "FILE",
      description = "Also put the tables into this page.")
  @Nullable Path page;

  @Option(
      names = "--sizes",
      split = ",",
      paramLabel = "N",
      defaultValue = "20,100,1000,10000",
      description = "Numbers of scenarios, each at least 20.")
  List<Integer> sizes = List.of();

  @Option(
      names = "--measure",
      split = ",",
      paramLabel = "GROUP",
      defaultValue = "editor,lens,dry_run,test,flaky,tls,unbound,shapes,tenfold,store,commands",
      description = "Any of these, and soak.")
  Set<Group> groups = Set.of();

  @Option(
      names = "--seconds",
      description = "The time to spend on each row, unless its fewest samples take longer.")
  double seconds = 3;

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
  private final StringBuilder figures = new StringBuilder();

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
    if (Collections.min(sizes) < 20) {
      System.err.println("error: each size must be at least 20");
      return 2;
    }
    if (groups.contains(Group.SHAPES) && Collections.max(sizes) < 100) {
      System.err.println("error: shapes needs a size of at least 100");
      return 2;
    }
    Path scratch = Files.createTempDirectory("proef-bench").toRealPath();
    boolean failed;
    try (Nginx server = new Nginx(nginx, scratch.resolve("nginx"), false)) {
      if (page != null) {
        new Page(page).check();
      }
      failed = !new Benchmark(plan(), scratch, server.url(), this::say).run();
      if (page != null) {
        new Page(page).write(figures.toString());
      }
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

  private Benchmark.Plan plan() {
    Map<Tool, Path> commands = new EnumMap<>(Map.of(Tool.OURS, ours));
    Optional.ofNullable(original).ifPresent(it -> commands.put(Tool.ORIGINAL, it));
    Optional.ofNullable(hurl).ifPresent(it -> commands.put(Tool.HURL, it));
    Optional.ofNullable(karate).ifPresent(it -> commands.put(Tool.KARATE, it));
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    ProcessBuilder bareJvm =
        new ProcessBuilder(
            java, "-cp", System.getProperty("java.class.path"), BareJvm.class.getName());
    return new Benchmark.Plan(
        commands, groups, new TreeSet<>(sizes), contracts, seconds * 1000, nginx, bareJvm);
  }

  private void say(String block) {
    out.println(block.stripTrailing() + "\n");
    figures.append(block.stripTrailing()).append("\n\n");
  }

  private static void delete(Path directory) throws IOException {
    try (Stream<Path> files = Files.walk(directory)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    }
  }
}
