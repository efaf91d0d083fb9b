package dev.proef.runner.project;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class EnvironmentTest {
  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aProgramIsTheFirstFileOnThePathThatCanBeRun(@TempDir Path folder) throws IOException {
    Files.createDirectories(folder.resolve("a/code"));
    Files.createFile(Files.createDirectory(folder.resolve("b")).resolve("code"));
    Path program = Files.createFile(Files.createDirectory(folder.resolve("c")).resolve("code"));
    assertThat(program.toFile().setExecutable(true)).isTrue();
    String path = String.join(File.pathSeparator, "", folder + "/a", folder + "/b", folder + "/c");

    assertThat(new Environment(Map.of("PATH", path)).onPath("code")).contains(program);
    assertThat(new Environment(Map.of()).onPath("code")).isEmpty();
  }
}
