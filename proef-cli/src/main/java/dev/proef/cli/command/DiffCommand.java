package dev.proef.cli.command;

import dev.proef.core.event.ExitCode;
import dev.proef.core.event.Labels;
import dev.proef.core.feature.ScenarioId;
import dev.proef.runner.history.Diff;
import dev.proef.runner.history.RerunChain;
import dev.proef.runner.history.RunFiles;
import dev.proef.runner.history.RunRecord;
import dev.proef.runner.history.Runs;
import dev.proef.runner.report.SafeText;
import dev.proef.runner.report.Style;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "diff",
    description = "Compare two runs: what broke, what was fixed, what got slower.")
final class DiffCommand implements Action {
  @Parameters(
      index = "0",
      arity = "0..1",
      paramLabel = "BASE",
      description = "A run id, run directory or events file. Default: the run before the latest.")
  @Nullable String base;

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "NEW",
      description = "Likewise. Default: the latest run.")
  @Nullable String next;

  @Option(
      names = "--fail-on-regression",
      description = "Exit 1 if the new run is worse, or did not run to its end.")
  boolean gate;

  @Mixin final JsonOption json = new JsonOption();

  @Override
  public ExitCode run(Invocation invocation) {
    Runs runs = invocation.runs();
    RunRecord before = base == null ? runs.previous() : find(base, runs, invocation);
    RunRecord after = next == null ? runs.latest() : find(next, runs, invocation);
    if (!Objects.equals(before.head().env(), after.head().env())) {
      invocation.warn(
          "the runs have different profiles (%s, then %s), which may explain what differs"
              .formatted(
                  Objects.toString(before.head().env(), "none"),
                  Objects.toString(after.head().env(), "none")));
    }
    Diff diff = new Diff(whole(before, runs, invocation), whole(after, runs, invocation));
    if (json.wanted()) {
      invocation.out().println(diff.json().pretty());
    } else {
      print(before, after, diff, new TextPrinter(invocation));
    }
    if (!after.complete() || after.cancelled()) {
      invocation.warn("the new run was cancelled or is incomplete, so it may hide regressions");
    }
    return gate && !diff.worse().isEmpty() ? ExitCode.TEST_FAILURE : ExitCode.OK;
  }

  /** A rerun's base lies beside it, or else among the project's runs. */
  private static RerunChain whole(RunRecord run, Runs runs, Invocation invocation) {
    RerunChain beside = RerunChain.beside(run);
    RerunChain chain = beside.runs().size() > 1 ? beside : new RerunChain(runs.chain(run));
    chain.banner().ifPresent(invocation::warn);
    return chain;
  }

  private static RunRecord find(String argument, Runs runs, Invocation invocation) {
    Path path = invocation.resolve(Path.of(argument));
    boolean isRecord = Files.isRegularFile(path) || Files.exists(path.resolve(RunFiles.EVENTS));
    return isRecord || !Runs.isId(argument) ? RunRecord.read(path) : runs.named(argument);
  }

  private static void print(RunRecord before, RunRecord after, Diff diff, TextPrinter out) {
    out.line(Style.BOLD.paint(before.name() + " → " + after.name()));
    Map<String, String> was = before.head().metadata();
    Map<String, String> is = after.head().metadata();
    Stream.concat(was.keySet().stream(), is.keySet().stream())
        .distinct()
        .sorted()
        .filter(key -> !Objects.equals(was.get(key), is.get(key)))
        .map(
            key ->
                "meta %s: %s → %s"
                    .formatted(
                        key, was.getOrDefault(key, "(unset)"), is.getOrDefault(key, "(unset)")))
        .forEach(line -> out.line(SafeText.line(line)));
    List<String> counts = new ArrayList<>();
    for (Diff.Change change : Diff.Change.values()) {
      String heading = Labels.of(change).replace('-', ' ');
      List<ScenarioId> ids = diff.scenarios(change);
      section(
          out,
          style(change),
          heading,
          ids.stream().map(id -> "    " + Labels.scenario(id)).toList());
      counts.add(ids.size() + " " + heading);
    }
    section(out, Style.YELLOW, "more attempts", diff.flaky());
    section(out, Style.YELLOW, "slower", diff.slower());
    section(
        out,
        Style.RED,
        "worse",
        diff.worse().stream().map(it -> "    " + it.lines().findFirst().orElse("")).toList());
    out.line("\nsummary: " + String.join(" · ", counts));
  }

  private static Style style(Diff.Change change) {
    return switch (change) {
      case REGRESSED, STILL_FAILING -> Style.RED;
      case FIXED -> Style.GREEN;
      default -> Style.BOLD;
    };
  }

  private static void section(TextPrinter out, Style style, String heading, List<String> lines) {
    if (!lines.isEmpty()) {
      out.line("\n  " + style.paint(heading + " (" + lines.size() + ")"));
      lines.forEach(line -> out.line(SafeText.line(line)));
    }
  }
}
