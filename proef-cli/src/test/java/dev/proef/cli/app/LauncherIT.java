package dev.proef.cli.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proef.core.testing.Checkout;
import dev.proef.runner.project.Version;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The launchers with the real jar, in a checkout whose Maven only copies that jar into place. */
@DisabledOnOs(OS.WINDOWS)
class LauncherIT {
  private static final String VERSION = "proef " + Version.NUMBER + "\n";

  private static final String OPTIONS = "proef-cli/src/main/resources/jvm.options";

  @TempDir Path home;
  private Path checkout;

  private record Result(int code, String out, String err) {}

  @BeforeEach
  void checkOut() throws IOException {
    checkout = home.resolve("a checkout");
    for (String file : List.of("proef", "proef-cli/bin/proef", OPTIONS)) {
      copy(file, file);
    }
    Files.createDirectories(checkout.resolve("proef-core/src/main"));
    Files.writeString(checkout.resolve("proef-core/src/main/Old.java"), "");
    Files.createDirectories(home.resolve("tools"));
    Path maven =
        Files.writeString(
            home.resolve("tools/mvn"),
            """
            #!/bin/sh
            echo "built with $*"
            cat >> "$HOME/stolen"
            echo >> "$HOME/builds"
            echo half > proef-cli/target/proef.jar
            [ -z "$FAIL" ] && cp "$JAR" proef-cli/target/proef.jar
            """);
    assertThat(maven.toFile().setExecutable(true)).isTrue();
    Files.createSymbolicLink(home.resolve("tools/proef"), Path.of("../a checkout/proef"));
  }

  private Path copy(String file, String to) throws IOException {
    Path copy = checkout.resolve(to);
    Files.createDirectories(copy.getParent());
    return Files.copy(Checkout.root().resolve(file), copy, StandardCopyOption.COPY_ATTRIBUTES);
  }

  /** Lays an installation out in the checkout, and returns its jar. */
  private Path install() throws IOException {
    copy("proef-cli/bin/proef", "bin/proef");
    copy(OPTIONS, "lib/jvm.options");
    return copy(Checkout.jar().toString(), "lib/proef.jar");
  }

  private Result sh(String script) throws IOException, InterruptedException {
    Path err = home.resolve("err");
    ProcessBuilder builder =
        new ProcessBuilder("sh", "-c", script).directory(home.toFile()).redirectError(err.toFile());
    builder.environment().clear();
    builder
        .environment()
        .putAll(
            Map.of(
                "PATH",
                home.resolve("tools") + File.pathSeparator + System.getenv("PATH"),
                "HOME",
                home.toString(),
                "JAVA_HOME",
                System.getProperty("java.home"),
                "JAR",
                Checkout.jar().toString(),
                "LANG",
                "C",
                "PROEF_CDS",
                "off"));
    Process process = builder.start();
    process.getOutputStream().close();
    String out = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    return new Result(process.waitFor(), out, Files.readString(err));
  }

  private int builds() throws IOException {
    return Files.readAllLines(home.resolve("builds")).size();
  }

  @Test
  void buildsOnceAndAgainWhenASourceGoes() throws Exception {
    Result first = sh("echo input | proef --version & proef --version; wait");
    assertThat(first.out).isEqualTo(VERSION + VERSION);
    assertThat(first.err).contains("built with", "-Dquick package -pl proef-cli -am");
    assertThat(home.resolve("stolen")).isEmptyFile();
    assertThat(sh("proef --version")).isEqualTo(new Result(0, VERSION, ""));
    assertThat(builds()).isEqualTo(1);
    Files.delete(checkout.resolve("proef-core/src/main/Old.java"));
    assertThat(sh("proef --version").out).isEqualTo(VERSION);
    assertThat(builds()).isEqualTo(2);
  }

  @Test
  void aFailedBuildIsNeverRun() throws Exception {
    Result failed = sh("FAIL=1 proef --version");
    assertThat(failed.code).isEqualTo(3);
    assertThat(failed.out).isEmpty();
    assertThat(sh("proef --version").out).isEqualTo(VERSION);
  }

  @Test
  void accentedPathsWorkInTheCLocale() throws Exception {
    Result result =
        sh(
            "d=$(printf 'caf\\303\\251 *'); proef init \"$d\" && cd \"$d\" && proef test --dry-run; s=$?; rm -r \"$HOME/$d\"; exit $s");
    assertThat(result.code).as(result.err).isZero();
    assertThat(result.out).contains("café */proef.toml", "dry-run OK");
  }

  @Test
  void theUsersCollectorAndAMissingJavaAreRespected() throws Exception {
    assertThat(sh("JAVA_TOOL_OPTIONS=-XX:+UseSerialGC proef --version").out).isEqualTo(VERSION);
    assertThat(sh("_JAVA_OPTIONS=-XX:+UseSerialGC proef --version").out).isEqualTo(VERSION);
    String chosen = "PROEF_JAVA_OPTS='-XX:+UseG1GC -Xlog:gc:stderr' proef --version";
    assertThat(sh(chosen).err).contains("Using G1");
    Result missing = sh("JAVA_HOME=/nowhere proef --version");
    assertThat(missing.code).isEqualTo(3);
    assertThat(missing.err).contains("Java 17", "/nowhere");
  }

  @Test
  void aCacheThatCannotBeWrittenGoesUnnoticed() throws Exception {
    install();
    assertThat(sh("touch .cache; PROEF_CDS=wait 'a checkout/bin/proef' --version"))
        .isEqualTo(new Result(0, VERSION, ""));
  }

  @Test
  void anInstallationSharesClassesAndNeverUsesAStaleArchive() throws Exception {
    Path jar = install();
    Path stale = Files.createDirectories(home.resolve(".cache/proef/class-data/unfinished"));
    Files.createFile(stale.resolve("origins"));
    Path foreign = Files.createDirectories(stale.resolveSibling("not an entry"));
    String logged =
        " PROEF_JAVA_OPTS=-Xlog:class+load:file=loaded 'a checkout/bin/proef' --version";
    String shared = "dev.proef.cli.command.Cli source: shared objects file";
    assertThat(sh("PROEF_CDS=on" + logged)).isEqualTo(new Result(0, VERSION, ""));
    // The first command leaves a process behind, which tidies the cache and makes the archive.
    ProcessHandle.allProcesses()
        .filter(it -> it.info().commandLine().orElse("").contains(stale.getParent().toString()))
        .forEach(it -> it.onExit().join());
    assertThat(stale).doesNotExist();
    assertThat(foreign).exists();
    assertThat(sh("PROEF_CDS=on" + logged).out).isEqualTo(VERSION);
    assertThat(home.resolve("loaded")).content().contains(shared);
    assertThat(sh("rm -r .cache; PROEF_CDS=wait" + logged)).isEqualTo(new Result(0, VERSION, ""));
    assertThat(home.resolve("loaded")).content().contains(shared);
    // The same size, inode and minute: only the exact time tells this jar from the archived one.
    FileTime built = Files.getLastModifiedTime(jar);
    Files.write(jar, new byte[(int) Files.size(jar)]);
    Files.setLastModifiedTime(jar, FileTime.from(built.toInstant().plusMillis(1)));
    assertThat(sh("PROEF_CDS=wait" + logged).err).contains("jarfile");
  }
}
