package dev.proef.dist;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proef.core.testing.Checkout;
import dev.proef.runner.project.Version;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.condition.OS;

/** An archive, unpacked by the system's own tools in a directory whose name holds spaces. */
record Installation(Path home, Path directory) {
  static final String NAME = "proef-" + Version.NUMBER;
  private static final boolean WINDOWS = OS.WINDOWS.isCurrentOs();

  static Installation unpack(String archive, Path home) throws IOException, InterruptedException {
    Path into = Files.createDirectories(home.resolve("Program Files (mine)"));
    String file = Checkout.root().resolve("proef-dist/target").resolve(archive).toString();
    List<String> command;
    if (WINDOWS) {
      command = List.of(System.getenv("SystemRoot") + "\\System32\\tar.exe", "-xf", file);
    } else if (archive.endsWith(".tar.gz")) {
      command = List.of("tar", "-xzf", file);
    } else {
      command = List.of(Checkout.program("unzip").toString(), "-q", file);
    }
    output(new ProcessBuilder(command).directory(into.toFile()));
    return new Installation(home, into.resolve(NAME));
  }

  Path launcher() {
    return directory.resolve(WINDOWS ? "bin/proef.cmd" : "bin/proef");
  }

  ProcessBuilder proef(String... arguments) {
    List<String> command = new ArrayList<>(List.of(launcher().toString()));
    command.addAll(List.of(arguments));
    return start(command);
  }

  /** A command in the home directory, with as few variables as a bare container has. */
  ProcessBuilder start(List<String> command) {
    ProcessBuilder builder = new ProcessBuilder(command).directory(home.toFile());
    Map<String, String> environment = builder.environment();
    environment
        .keySet()
        .removeIf(name -> !name.matches("(?i)PATH|PATHEXT|SystemRoot|ComSpec|TE?MP"));
    environment.put("HOME", home.toString());
    environment.put("LANG", "C");
    environment.put("JAVA_HOME", System.getProperty("java.home"));
    environment.put("PROEF_CONFIG_DIR", home.resolve("config").toString());
    environment.put("PROEF_CDS", "off");
    return builder;
  }

  /** Both streams of a command, which must succeed. */
  static String output(ProcessBuilder builder) throws IOException, InterruptedException {
    Process process = builder.redirectErrorStream(true).start();
    process.getOutputStream().close();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(process.waitFor()).as("exit code of %s%n%s", builder.command(), output).isZero();
    return output;
  }
}
