package dev.proef.cli.command;

import dev.proef.core.diag.Diagnostic;
import dev.proef.core.event.ExitCode;
import dev.proef.runner.project.AtomicFile;
import dev.proef.runner.project.Discovery;
import dev.proef.runner.project.ProefCommand;
import dev.proef.runner.project.Project;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "init", description = "Write a small suite to start from, unless there is one.")
final class InitCommand implements Action {
  private static final String PACK_PATH = "suite/packs/api.yaml";

  private static final String CONFIG =
      """
      [run]
      suite = "suite"      # features, with their macros in packs/ directories
      fragments = "hurl"   # .hurl files whose requests a macro may `ref:`

      [url]
      base = "${env:PROEF_BASE_URL:-http://127.0.0.1:8787}"
      """;

  private static final String FEATURE =
      """
      Feature: First steps
        Each sentence below is a macro in packs/api.yaml.

        Scenario: The API answers
          Given the API is healthy
          When someone searches for "tulips"
          Then the API tells its version
      """;

  private static final String PACK =
      """
      macros:
        health:
          match: the API is healthy
          steps:
            - hurl: |
                GET ${url:base}/health
                HTTP 200
        # {term} takes its value from the sentence.
        search:
          match: someone searches for {term}
          params: [term]
          steps:
            - hurl: |
                GET ${url:base}/search
                [Query]
                q: ${term}
                HTTP 200
        # This request lives in hurl/api.hurl, and `bind:` fills in its variables.
        version:
          match: the API tells its version
          steps:
            - ref: api.version
              bind:
                base: ${url:base}
      """;

  private static final String FRAGMENTS =
      """
      # Plain Hurl, which also runs by itself:
      #   hurl --test --variable base=http://127.0.0.1:8787 hurl/api.hurl

      # @proef api.version
      GET {{base}}/version
      HTTP 200
      """;

  @Parameters(
      arity = "0..1",
      paramLabel = "DIR",
      description = "Where to write it. Default: the working directory.")
  Path directory = Path.of("");

  @Override
  public ExitCode run(Invocation invocation) {
    Optional<Path> existing = existingSuite(invocation, invocation.resolve(directory).normalize());
    if (existing.isPresent()) {
      invocation.warn(
          "there is a suite already, at " + existing.get() + ", so nothing was written");
      return ExitCode.OK;
    }
    create(invocation, Project.CONFIG_NAME, CONFIG);
    create(invocation, "suite/case.feature", FEATURE);
    if (create(invocation, PACK_PATH, PACK)) {
      Path pack = directory.resolve(PACK_PATH);
      PackSchema.install(invocation.resolve(pack));
      invocation.say("  created " + pack.resolveSibling(PackSchema.FILE_NAME));
    }
    create(invocation, "hurl/api.hurl", FRAGMENTS);
    ignore(invocation);
    ProefCommand next = invocation.commandsIn(directory);
    invocation.say("");
    invocation.say(next.completeHints("next: check it with `proef test --dry-run`,"));
    invocation.say(next.completeHints("then set PROEF_BASE_URL to your API and run `proef test`"));
    return ExitCode.OK;
  }

  /** One that the sample files would join, or that a new configuration would hide. */
  private static Optional<Path> existingSuite(Invocation invocation, Path target) {
    Project project =
        Project.open(
            new Project.Request(target, null, null, invocation.environment(), Map.of(), null));
    boolean own = project.configFile().isPresent() && project.root().equals(target);
    // A broken configuration does not tell where its suite is.
    if (own && project.config().diagnostics().stream().anyMatch(Diagnostic::isError)) {
      return Optional.of(target);
    }
    boolean inside =
        Stream.of(project.suite(), project.fragments())
            .flatMap(Optional::stream)
            .anyMatch(target::startsWith);
    // Features without any pack may be another tool's.
    return project
        .suite()
        .filter(
            suite ->
                (own || inside)
                    && (Files.isRegularFile(suite) || holds(suite, Discovery::isSource)))
        .or(
            () ->
                Stream.of("suite", "tests")
                    .map(target::resolve)
                    .filter(suite -> holds(suite, Discovery::isPack))
                    .findFirst());
  }

  private static boolean holds(Path directory, Predicate<Path> kind) {
    return Files.isDirectory(directory)
        && Discovery.walk(directory, warning -> {}).stream().anyMatch(kind);
  }

  private void ignore(Invocation invocation) {
    Path typed = directory.resolve(GitIgnore.FILE_NAME);
    boolean existed = Files.exists(invocation.resolve(typed));
    if (GitIgnore.complete(invocation.resolve(directory))) {
      invocation.say((existed ? "  added to " : "  created ") + typed);
    } else {
      skip(invocation, typed);
    }
  }

  private static void skip(Invocation invocation, Path typed) {
    invocation.say("  skipped " + typed + " (it is there already)");
  }

  private boolean create(Invocation invocation, String name, String text) {
    Path typed = directory.resolve(name);
    Path file = invocation.resolve(typed);
    if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
      skip(invocation, typed);
      return false;
    }
    AtomicFile.write(file, text);
    invocation.say("  created " + typed);
    return true;
  }
}
