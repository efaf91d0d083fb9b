package dev.proef.runner.project;

import dev.proef.core.text.ShellWords;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Writes the {@code proef} commands that we suggest, so that each means the project, profile and
 * suite at hand when it is pasted into a POSIX shell.
 *
 * @param directory where the command goes first; absent for a shell that is there already
 * @param options those that every command takes
 * @param suite as it was typed, since the names of scenarios, and so tokens, follow that spelling
 * @param testOptions those of {@code test} that decide what passes
 */
public record ProefCommand(
    Environment environment,
    @Nullable Path directory,
    List<String> options,
    @Nullable String suite,
    List<String> testOptions) {
  private static final Pattern HINT = Pattern.compile("`proef ([a-z-]+)((?: [^`]*)?)`");
  private static final Set<String> WITH_SUITE = Set.of("test", "flows", "fragments");

  /** For a shell in the request's working directory. */
  public static ProefCommand of(Project.Request request) {
    List<String> options = new ArrayList<>(option("--config", request.config()));
    options.addAll(option("--env", request.profile()));
    options.addAll(option("--env-file", request.envFile()));
    return new ProefCommand(request.environment(), null, options, null, List.of());
  }

  /** For a command that concerns no project. */
  public static ProefCommand plain(Environment environment) {
    return new ProefCommand(environment, null, List.of(), null, List.of());
  }

  /** An option with its value, as words; none without a value. */
  public static List<String> option(String name, @Nullable Object value) {
    if (value == null) {
      return List.of();
    }
    String text = value.toString();
    return text.startsWith("-") ? List.of(name + "=" + text) : List.of(name, text);
  }

  /** The reverse, for words that picocli has not parsed. Another option is no value. */
  public static Optional<String> valueOf(String option, List<String> words) {
    for (int i = 0; i < words.size(); i++) {
      String word = words.get(i);
      if (word.startsWith(option + "=")) {
        return Optional.of(word.substring(option.length() + 1));
      }
      if (word.equals(option) && i + 1 < words.size() && !words.get(i + 1).startsWith("-")) {
        return Optional.of(words.get(i + 1));
      }
    }
    return Optional.empty();
  }

  public ProefCommand onSuite(@Nullable String typed, List<String> typedOptions) {
    return new ProefCommand(environment, directory, options, typed, typedOptions);
  }

  /** For a shell in any directory, that is to go to this one. */
  public ProefCommand in(Path elsewhere) {
    return new ProefCommand(environment, elsewhere, options, suite, testOptions);
  }

  /**
   * For a report, which is read in another shell with another directory and no {@code PROEF_ENV}.
   * What CI prints is pasted into another checkout, so it names no directory.
   */
  public ProefCommand forLater(Project project) {
    List<String> pinned = new ArrayList<>(options);
    if (project.request().profile() == null) {
      pinned.addAll(option("--env", project.settings().profile()));
    }
    boolean onCi = !Set.of("", "false", "0").contains(environment.asMap().getOrDefault("CI", ""));
    return new ProefCommand(
        environment, onCi ? null : project.workingDirectory(), pinned, suite, testOptions);
  }

  public String line(String command, List<String> arguments) {
    return line(command, arguments.isEmpty() ? "" : " " + ShellWords.join(arguments));
  }

  /** Completes each command that a message names in backticks, such as {@code `proef flows`}. */
  public String completeHints(String message) {
    return HINT.matcher(message)
        .replaceAll(
            hint -> Matcher.quoteReplacement("`" + line(hint.group(1), hint.group(2)) + "`"));
  }

  private String line(String command, String arguments) {
    List<String> words = new ArrayList<>();
    String path = WITH_SUITE.contains(command) ? suite : null;
    boolean likeAnOption = path != null && path.startsWith("-");
    if (path != null && !likeAnOption) {
      words.add(path);
    }
    words.addAll(command.equals("init") ? List.of() : options);
    words.addAll(command.equals("test") ? testOptions : List.of());
    if (path != null && likeAnOption) {
      words.addAll(List.of("--", path));
    }
    return (directory == null ? "" : "cd " + ShellWords.path(directory) + " && ")
        + program()
        + " "
        + command
        + arguments
        + (words.isEmpty() ? "" : " " + ShellWords.join(words));
  }

  /** {@code proef}, unless this process is known to be another than the {@code PATH} leads to. */
  private String program() {
    String launcher = System.getProperty("proef.command");
    if (launcher != null) {
      Path file = Path.of(launcher).toAbsolutePath().normalize();
      return isOnPath("proef", file) ? "proef" : ShellWords.path(file);
    }
    String jar = System.getProperty("java.class.path", "");
    if (!jar.endsWith("proef.jar") || jar.contains(File.pathSeparator)) {
      return "proef";
    }
    Path java = Path.of(Objects.requireNonNull(System.getProperty("java.home")), "bin", "java");
    return (isOnPath("java", java) ? "java" : ShellWords.path(java))
        + " -jar "
        + ShellWords.path(Path.of(jar).toAbsolutePath().normalize());
  }

  private boolean isOnPath(String name, Path program) {
    Optional<Path> found = environment.onPath(name);
    try {
      return found.isPresent() && Files.isSameFile(found.get(), program);
    } catch (IOException e) {
      return false;
    }
  }
}
