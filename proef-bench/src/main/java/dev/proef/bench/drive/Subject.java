package dev.proef.bench.drive;

import dev.proef.bench.suite.Suite;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** A command under measurement. */
public record Subject(Tool tool, Path command, Path scratch) {
  /** The longest that anything is waited for. */
  static final int PATIENCE_SECONDS = 180;

  /**
   * Runs a command, which must end with this exit code, and gives the milliseconds that it took.
   */
  public double run(int code, Path directory, String url, String... arguments)
      throws IOException, InterruptedException {
    return time(
        process(directory, url, arguments).redirectOutput(Redirect.appendTo(log().toFile())), code);
  }

  /** Times any process, as {@link #run} does. */
  public static double time(ProcessBuilder builder, int code)
      throws IOException, InterruptedException {
    long start = System.nanoTime();
    Process process = builder.start();
    try {
      if (!process.waitFor(PATIENCE_SECONDS, TimeUnit.SECONDS)) {
        throw new IOException(builder.command() + " did not end");
      } else if (process.exitValue() != code) {
        throw new IOException(builder.command() + " exited with " + process.exitValue());
      }
      return millisSince(start);
    } finally {
      process.destroyForcibly();
    }
  }

  public static double millisSince(long nanoTime) {
    return (System.nanoTime() - nanoTime) / 1e6;
  }

  /** Where the output of its commands goes. */
  private Path log() {
    return scratch.resolve("output.log");
  }

  ProcessBuilder process(Path directory, String url, String... arguments) {
    List<String> line = new ArrayList<>(List.of(command.toString()));
    line.addAll(List.of(arguments));
    ProcessBuilder builder =
        new ProcessBuilder(line)
            .directory(directory.toFile())
            .redirectError(Redirect.appendTo(log().toFile()));
    Map<String, String> environment = builder.environment();
    environment.keySet().removeIf(name -> name.matches("(?i)PROEF_ENV|GITHUB_.*|.*_proxy"));
    environment.put(Suite.URL_VARIABLE, url);
    environment.put("PROEF_CONFIG_DIR", scratch.toString());
    environment.put("KARATE_TELEMETRY", "false");
    // The launcher would otherwise make its class-data archive during a measurement.
    environment.putIfAbsent("PROEF_CDS", "wait");
    return builder;
  }
}
