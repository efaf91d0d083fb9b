package dev.proef.runner.project;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(OS.WINDOWS)
class AtomicFileTest {
  @Test
  void aPrivateFileIsWrittenOnlyIfItsTextOrModeDiffers(@TempDir Path directory) throws IOException {
    Path file = directory.resolve("state");
    AtomicFile.writePrivate(file, "one");
    Files.setLastModifiedTime(file, FileTime.fromMillis(0));
    AtomicFile.writePrivate(file, "one");
    assertThat(Files.getLastModifiedTime(file).toMillis()).isZero();

    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r--r--"));
    AtomicFile.writePrivate(file, "one");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-------");

    AtomicFile.writePrivate(file, "two");
    assertThat(file).hasContent("two");
  }
}
