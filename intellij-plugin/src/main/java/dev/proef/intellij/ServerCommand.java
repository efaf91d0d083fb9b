package dev.proef.intellij;

import com.intellij.openapi.application.PathManager;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The command that starts the bundled server with the Java runtime of the IDE itself. */
final class ServerCommand {
  private ServerCommand() {}

  static List<String> words() {
    Path plugin = Objects.requireNonNull(PathManager.getJarForClass(ServerCommand.class));
    String java = File.separatorChar == '\\' ? "java.exe" : "java";
    List<String> words =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", java).toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:-UsePerfData",
                // The JVM logs to stdout by default, where it would break the protocol.
                "-XX:+DisplayVMOutputToStderr",
                "-Xlog:disable",
                "-Xlog:all=warning,cds*=off:stderr"));
    // The JVM refuses a second collector, which the shell's JAVA_TOOL_OPTIONS may bring.
    List.of("G1", "Parallel", "Z", "Shenandoah").forEach(it -> words.add("-XX:-Use" + it + "GC"));
    words.add("-XX:+UseSerialGC");
    Path jar = plugin.resolveSibling("../server/proef.jar").normalize();
    List<String> start =
        ClassArchive.options(
            List.copyOf(words), jar, Path.of(PathManager.getSystemPath(), "proef"));
    words.addAll(List.of("-Xms48m", "-Xmn24m"));
    words.addAll(start);
    words.add("lsp");
    return words;
  }
}
