package dev.proef.dist;

import static dev.proef.dist.Installation.output;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The packages of the runtime profile, on a machine whose own Java is of no use. */
@EnabledIfSystemProperty(named = "runtime.archive", matches = ".+")
class RuntimeIT {
  private static final String ARCHIVE = System.getProperty("runtime.archive");
  private static final boolean WINDOWS = OS.WINDOWS.isCurrentOs();

  @TempDir Path home;

  @Test
  void theArchiveAndTheExtensionBringTheirOwnJava() throws Exception {
    Installation installed = Installation.unpack(ARCHIVE + (WINDOWS ? ".zip" : ".tar.gz"), home);
    ProcessBuilder demo = installed.proef("demo", "my demo");
    demo.environment().put("JAVA_HOME", home.resolve("nowhere").toString());
    assertThat(output(demo)).contains(" passed · 0 failed");

    Path extension =
        Installation.unpack(ARCHIVE + ".vsix", home).directory().resolveSibling("extension/dist");
    List<String> server =
        List.of(
            extension.resolve(WINDOWS ? "runtime/bin/java.exe" : "runtime/bin/java").toString(),
            // Fails unless the runtime's class-data archive survived packing.
            "-Xshare:on",
            "-jar",
            extension.resolve("proef.jar").toString(),
            "lsp");
    Session.correctsATypo(
        installed.start(server), home.resolve("my demo").toUri().toString(), "suite/tasks.feature");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void theFirstRunSharesClassesUnlessTheJarHasAnotherTime() throws Exception {
    Installation installed = Installation.unpack(ARCHIVE + ".tar.gz", home);
    ProcessBuilder version = installed.proef("--version");
    // Without a home there is no cache, so no other archive is used or made.
    version.environment().keySet().removeAll(List.of("PROEF_CDS", "HOME"));
    version.environment().put("PROEF_JAVA_OPTS", "-Xlog:class+load");
    assertThat(output(version)).contains("cli.app.Main source: shared objects file");

    Files.setLastModifiedTime(
        installed.directory().resolve("lib/proef.jar"), FileTime.fromMillis(0));
    assertThat(output(version))
        .contains("cli.app.Main source: file:", "java.lang.Object source: shared objects file");
  }
}
