package dev.proef.cli.command;

import dev.proef.core.config.Settings;
import dev.proef.core.event.RunEvent;
import dev.proef.core.event.RunListener;
import dev.proef.core.event.RunSummary;
import dev.proef.core.event.ScenarioResult;
import dev.proef.core.event.Verdict;
import dev.proef.runner.history.Runs;
import dev.proef.runner.project.ProefCommand;
import dev.proef.runner.project.ProefException;
import dev.proef.runner.project.Version;
import dev.proef.runner.report.ConsoleReport;
import dev.proef.runner.report.CtrfReport;
import dev.proef.runner.report.GitHubAnnotations;
import dev.proef.runner.report.GitHubSummary;
import dev.proef.runner.report.JUnitReport;
import dev.proef.runner.report.Screen;
import dev.proef.runner.report.TapReport;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code test} that say how a run is reported. */
final class ReportOptions {
  private static final Set<String> WITHOUT_A_RUN =
      Set.of("--dry-run", "--dry-run=true", "--help", "-h");

  enum Machine {
    JSON,
    TAP
  }

  @Option(
      names = "--format",
      paramLabel = "json|tap",
      description = "Write this to standard output, and the console report to standard error.")
  @Nullable Machine format;

  @Option(
      names = "--console",
      paramLabel = "MODE",
      description = "How much to show of each scenario: full (default), failed, dotted or quiet.")
  ConsoleReport.Mode console = ConsoleReport.Mode.FULL;

  @Option(
      names = "--junit",
      paramLabel = "PATH|auto",
      description = "Write JUnit XML. auto: into the run's directory, on GitHub Actions only.")
  @Nullable String junit;

  @Option(names = "--ctrf", paramLabel = "PATH", description = "Write a CTRF report.")
  @Nullable Path ctrf;

  @Option(
      names = "--sarif",
      paramLabel = "PATH",
      description = "With --dry-run: write the diagnostics as SARIF.")
  @Nullable Path sarif;

  /**
   * @param earlier what a rerun's reports carry over
   * @return the listeners, given the run's directory
   */
  Function<Path, List<RunListener>> listeners(
      Invocation invocation, Settings settings, Screen screen, List<ScenarioResult> earlier) {
    return run -> {
      List<RunListener> listeners = new ArrayList<>();
      if ("auto".equals(junit) && isOnGitHub(invocation)) {
        listeners.add(new JUnitReport(run.resolve("report.junit.xml"), earlier));
      }
      listeners.addAll(forCi(invocation, settings::tagLink, screen, earlier));

      listeners.add(
          new ConsoleReport(screen, console, format != null, run)
              .suggesting(invocation.commands()::completeHints));
      return listeners;
    };
  }

  /** Reports a run that was turned down, so that an earlier run's files do not stand for it. */
  void refused(Invocation invocation, RunSummary run) {
    for (RunListener report :
        forCi(invocation, tag -> Optional.empty(), screen(invocation), List.of())) {
      try {
        report.runFinished(new RunEvent.RunFinished(run));
      } catch (ProefException unwritable) {
        invocation.warn(unwritable.getMessage());
      }
    }
  }

  /**
   * Makes the files of {@code --junit} and {@code --ctrf} say that the run is incomplete, so that
   * an earlier run's do not stand for one that never starts. It reads the words itself, since they
   * may not parse.
   */
  static void outdateFiles(List<String> arguments, Host host) {
    List<String> words = arguments.stream().takeWhile(word -> !word.equals("--")).toList();
    if (!Collections.disjoint(words, WITHOUT_A_RUN)) {
      return;
    }
    ReportOptions named = new ReportOptions();
    named.junit = ProefCommand.valueOf("--junit", words).orElse(null);
    named.ctrf = ProefCommand.valueOf("--ctrf", words).map(Path::of).orElse(null);
    for (RunListener report : named.namedFiles(host, List.of())) {
      try {
        report.runStarted(
            new RunEvent.RunStarted(
                Runs.newId(), null, new TreeMap<>(), false, null, System.currentTimeMillis()));
      } catch (ProefException unwritable) {
        // The run says so, once it writes the file.
      }
    }
  }

  /** Fills the named files with the results that stand when a rerun has nothing to do. */
  void nothingToRerun(Host host, String runId, List<ScenarioResult> earlier) {
    RunSummary run = new RunSummary(runId, List.of(), false, Verdict.PASSED, Duration.ZERO);
    namedFiles(host, earlier).forEach(it -> it.runFinished(new RunEvent.RunFinished(run)));
  }

  private List<RunListener> namedFiles(Host host, List<ScenarioResult> earlier) {
    Path here = host.workingDirectory();
    List<RunListener> reports = new ArrayList<>();
    if (junit != null && !junit.equals("auto")) {
      reports.add(new JUnitReport(here.resolve(junit).normalize(), earlier));
    }
    if (ctrf != null) {
      reports.add(new CtrfReport(here.resolve(ctrf).normalize(), Version.NUMBER, earlier));
    }
    return reports;
  }

  /** The reports that lie outside the run's directory. */
  private List<RunListener> forCi(
      Invocation invocation,
      Function<String, Optional<String>> tagLinks,
      Screen screen,
      List<ScenarioResult> earlier) {
    List<RunListener> reports = namedFiles(invocation.host(), earlier);
    invocation
        .pathIn("GITHUB_STEP_SUMMARY")
        .ifPresent(file -> reports.add(new GitHubSummary(file, tagLinks)));
    if (format == Machine.TAP) {
      reports.add(new TapReport(screen));
    } else if (format == null && isOnGitHub(invocation)) {
      // A project that does not load has no root, and its refusal names no file.
      reports.add(new GitHubAnnotations(screen, path -> invocation.pathsForGitHub().apply(path)));
    }
    return reports;
  }

  static Screen screen(Invocation invocation) {
    return new Screen(
        new Screen.Channel(invocation.out(), invocation.colourOnOut()),
        new Screen.Channel(invocation.err(), invocation.colourOnErr()),
        invocation.canRedraw());
  }

  private static boolean isOnGitHub(Invocation invocation) {
    return invocation.environment().isSet("GITHUB_ACTIONS");
  }
}
