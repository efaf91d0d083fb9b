package dev.proef.cli.command;

import dev.proef.core.diag.Diagnostic;
import dev.proef.core.event.ExitCode;
import dev.proef.core.text.FileId;
import dev.proef.core.text.LongQuotes;
import dev.proef.core.text.Source;
import dev.proef.runner.history.Runs;
import dev.proef.runner.project.DiagnosticsException;
import dev.proef.runner.project.EnvFile;
import dev.proef.runner.project.Environment;
import dev.proef.runner.project.ProefCommand;
import dev.proef.runner.project.Project;
import dev.proef.runner.report.GitHubPaths;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What a running command works with: its streams, its environment and its project. */
final class Invocation {
  private final Host host;
  private final PrintWriter out;
  private final PrintWriter err;
  private final GlobalOptions options;
  private final Environment environment;
  private @Nullable String suite;
  private List<String> testOptions = List.of();

  Invocation(Host host, PrintWriter out, PrintWriter err, GlobalOptions options) {
    this.host = host;
    this.out = out;
    this.err = err;
    this.options = options;
    Environment real = new Environment(host.environment());
    this.environment =
        options.envFile == null
            ? real
            : real.withDefaults(EnvFile.read(host.workingDirectory().resolve(options.envFile)));
  }

  Host host() {
    return host;
  }

  /** Buffered until the command ends or flushes. */
  PrintWriter out() {
    return out;
  }

  /** Flushed by each {@code println}. */
  PrintWriter err() {
    return err;
  }

  GlobalOptions options() {
    return options;
  }

  /** The real environment over that of {@code --env-file}. */
  Environment environment() {
    return environment;
  }

  /** The absolute form of a typed path. */
  Path resolve(Path typed) {
    return host.workingDirectory().resolve(typed).normalize();
  }

  /** The path in an environment variable, unless that is empty. */
  Optional<Path> pathIn(String variable) {
    return environment.get(variable).filter(it -> !it.isEmpty()).map(it -> resolve(Path.of(it)));
  }

  /** How annotations and SARIF spell a project's paths. */
  UnaryOperator<String> pathsForGitHub() {
    return pathIn("GITHUB_WORKSPACE")
        .map(path -> GitHubPaths.from(path, projectAsItIs().root()))
        .orElse(UnaryOperator.identity());
  }

  boolean colourOnOut() {
    return host.outIsTerminal() && colourAllowed();
  }

  boolean colourOnErr() {
    return host.errIsTerminal() && colourAllowed();
  }

  /** Whether standard error can show a line that is drawn again and again. */
  boolean canRedraw() {
    return host.errIsTerminal() && !isDumb();
  }

  /** The project, read afresh. A broken configuration ends the command. */
  Project project() {
    return projectAsItIs().checked();
  }

  /** The project, with what is wrong in {@link Project#problems}. */
  Project projectAsItIs() {
    return Project.open(request());
  }

  Runs runs() {
    return new Runs(project().runsDirectory());
  }

  private Project.Request request() {
    return new Project.Request(
        host.workingDirectory(),
        options.config,
        options.profile,
        environment,
        Map.of(),
        options.envFile);
  }

  /** Notes the suite that this command is about, for the commands that it suggests. */
  void isAbout(@Nullable String typedSuite, List<String> typedTestOptions) {
    suite = typedSuite;
    testOptions = typedTestOptions;
  }

  /** Writes commands for the shell that ran this one. */
  ProefCommand commands() {
    return ProefCommand.of(request()).onSuite(suite, testOptions);
  }

  /** The same for a project that this command has written into a typed directory. */
  ProefCommand commandsIn(Path directory) {
    ProefCommand here = ProefCommand.plain(environment);
    return directory.toString().isEmpty() ? here : here.in(resolve(directory));
  }

  /** Ends any command, whether or not it needs a project, that names a missing configuration. */
  void requireConfigFile() {
    if (options.config != null && !Files.isRegularFile(resolve(options.config))) {
      projectAsItIs().checked();
    }
  }

  /** Shows diagnostics on standard error, with their source lines. */
  void show(List<Diagnostic> diagnostics, Function<FileId, Optional<Source>> sources) {
    out.flush();
    err.print(new DiagnosticText(sources, colourOnErr()).render(diagnostics));
    err.flush();
  }

  /** Prints one line of anybody's text on standard output. */
  void say(String line) {
    out.println(DiagnosticText.printable(line));
  }

  void warn(String message) {
    out.flush();
    err.println("warning: " + DiagnosticText.printable(LongQuotes.cut(message)));
  }

  /** Runs a command or one round of it, and turns a refusal into a message and an exit code. */
  ExitCode attempt(Supplier<ExitCode> command) {
    try {
      return command.get();
    } catch (DiagnosticsException e) {
      show(e.diagnostics(), e.sources());
      return e.exitCode();
    } catch (RuntimeException e) {
      out.flush();
      return CommandFailures.report(
          e, commands()::completeHints, err, environment.isSet("PROEF_DEBUG"));
    }
  }

  private boolean colourAllowed() {
    return !environment.isSet("NO_COLOR") && !isDumb();
  }

  private boolean isDumb() {
    return "dumb".equals(environment.asMap().get("TERM"));
  }
}
