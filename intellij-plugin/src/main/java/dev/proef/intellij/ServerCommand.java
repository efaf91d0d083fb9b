package dev.proef.intellij;

import com.intellij.openapi.application.PathManager;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/** The command that starts the bundled server with the Java runtime of the IDE itself. */
final class ServerCommand {
  private ServerCommand() {}

  static List<String> words() {
    Path plugin = Objects.requireNonNull(PathManager.getJarForClass(ServerCommand.class));
    String java = File.separatorChar == '\\' ? "java.exe" : "java";
    return List.of(
        Path.of(System.getProperty("java.home"), "bin", java).toString(),
        "-XX:TieredStopAtLevel=1",
        // The JVM logs to stdout by default, where it would break the protocol.
        "-XX:+DisplayVMOutputToStderr",
        "-Xlog:disable",
        "-Xlog:all=warning:stderr",
        "-jar",
        plugin.resolveSibling("../server/proef.jar").normalize().toString(),
        "lsp");
  }
}
