package dev.proef.runner.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proef.core.engine.Cancellation;
import dev.proef.runner.project.AtomicFile;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A directory in which a test writes files and runs commands, in this process. */
public final class Shell {
  /** What a command left behind. */
  public record Result(int code, String out, String err) {
    /** Fails, showing both streams, unless the command exited so. */
    public Result exits(int expected) {
      assertThat(code).as("exit code%n--- out%n%s--- err%n%s", out, err).isEqualTo(expected);
      return this;
    }
  }

  private final Path directory;
  private final Map<String, String> environment = new HashMap<>();

  public Shell(Path directory) {
    this.directory = directory;
    environment.put("PROEF_CONFIG_DIR", directory.resolve(".config").toString());
  }

  public Path path(String relative) {
    return directory.resolve(relative);
  }

  /** A shell in a subdirectory, with the same environment. */
  public Shell cd(String relative) {
    Shell there = new Shell(path(relative));
    there.environment.putAll(environment);
    return there;
  }

  public Shell env(String name, String value) {
    environment.put(name, value);
    return this;
  }

  public Map<String, String> environment() {
    return Map.copyOf(environment);
  }

  public Shell write(String relative, String text) {
    try {
      AtomicFile.directoryOf(path(relative));
      Files.writeString(path(relative), text);
      return this;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Writes several files, each after a line {@code === path}. */
  public Shell files(String fixture) {
    for (String part : fixture.split("(?m)^=== ", -1)) {
      if (!part.isEmpty()) {
        int lineEnd = part.indexOf('\n');
        write(part.substring(0, lineEnd), part.substring(lineEnd + 1));
      }
    }
    return this;
  }

  public String read(String relative) {
    try {
      return Files.readString(path(relative));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Result proef(String... arguments) {
    return run("", new Cancellation(), List.of(arguments));
  }

  /** Runs a command with text on its standard input, and a token that stands for Ctrl-C. */
  public Result run(String input, Cancellation interrupt, List<String> arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    ByteArrayInputStream in = new ByteArrayInputStream(input.getBytes(StandardCharsets.UTF_8));
    int code = Cli.run(arguments, Host.piped(directory, environment(), in, out, err, interrupt));
    return new Result(
        code, out.toString(StandardCharsets.UTF_8), err.toString(StandardCharsets.UTF_8));
  }
}
