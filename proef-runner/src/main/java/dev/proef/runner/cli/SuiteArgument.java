package dev.proef.runner.cli;

import dev.proef.runner.project.ProjectFiles;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Parameters;

/** The optional path that the commands on a suite take. */
final class SuiteArgument {
  @Parameters(
      arity = "0..1",
      paramLabel = "PATH",
      description = "A feature file or a directory of them. Default: [run] suite, else tests.")
  @Nullable String path;

  /** Reads the project's files, and refuses when they hold no feature. */
  ProjectFiles load(Invocation invocation) {
    return checked(invocation.project().load(path), invocation);
  }

  /** The same without setup and teardown, unless they lie in the suite like any feature. */
  ProjectFiles loadAlone(Invocation invocation) {
    return checked(invocation.project().loadAlone(path), invocation);
  }

  private static ProjectFiles checked(ProjectFiles files, Invocation invocation) {
    files.warnings().forEach(invocation::warn);
    return files.withFeatures();
  }
}
