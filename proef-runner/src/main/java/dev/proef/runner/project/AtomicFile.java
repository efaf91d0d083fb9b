package dev.proef.runner.project;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Objects;

/** Changes a file so that a crash, a full disk or another process never finds it half-written. */
public final class AtomicFile {
  /** Work on files. */
  interface Action<T> {
    T run() throws IOException;
  }

  // A file lock excludes other processes only; a second one from this process would throw.
  private static final Object THIS_PROCESS = new Object();

  private AtomicFile() {}

  /** Replaces a file, or the target of a link, with one that only its owner can read. */
  public static void writePrivate(Path file, String text) throws IOException {
    Path target = Files.exists(file) ? file.toRealPath() : file.toAbsolutePath();
    // Most runs leave the state file as it is, and need not wait for the disk.
    if (holdsPrivately(target, text)) {
      return;
    }
    Path directory = directoryOf(target);
    // Temporary files are created with mode 0600.
    Path draft = Files.createTempFile(directory, target.getFileName() + ".", ".tmp");
    try {
      try (FileChannel channel = FileChannel.open(draft, StandardOpenOption.WRITE)) {
        ByteBuffer bytes = StandardCharsets.UTF_8.encode(text);
        while (bytes.hasRemaining()) {
          channel.write(bytes);
        }
        channel.force(false);
      }
      Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  private static boolean holdsPrivately(Path file, String text) {
    try {
      return PosixFilePermissions.toString(Files.getPosixFilePermissions(file)).equals("rw-------")
          && TextFiles.read(file).equals(text);
    } catch (IOException | UnsupportedOperationException unknown) {
      return false;
    }
  }

  /**
   * Replaces an author's file, or the target of a link, through a copy that has its permissions.
   */
  public static void replace(Path file, String text) {
    try {
      Path target = file.toRealPath();
      Path draft =
          target.resolveSibling(
              target.getFileName() + "." + ProcessHandle.current().pid() + ".tmp");
      try {
        Files.copy(target, draft, StandardCopyOption.COPY_ATTRIBUTES);
        Files.writeString(draft, text);
        Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(draft);
      }
    } catch (IOException e) {
      throw ProefException.cannot("write", file, e);
    }
  }

  /** As {@link #replace}, or else creates the file and its directory. */
  public static void write(Path file, String text) {
    if (Files.exists(file)) {
      replace(file, text);
      return;
    }
    try {
      directoryOf(file);
      Files.writeString(file, text, StandardOpenOption.CREATE_NEW);
    } catch (IOException e) {
      throw ProefException.cannot("write", file, e);
    }
  }

  /** Runs a read-modify-write while no other thread or process holds the same lock file. */
  static <T> T locked(Path lockFile, Action<T> action) throws IOException {
    directoryOf(lockFile);
    synchronized (THIS_PROCESS) {
      try (FileChannel channel =
          FileChannel.open(lockFile, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
        channel.lock();
        return action.run();
      }
    }
  }

  /** The directory that holds a file, created if need be. */
  public static Path directoryOf(Path file) throws IOException {
    Path directory = Objects.requireNonNull(file.toAbsolutePath().getParent());
    // Files.createDirectories refuses a link to a directory on Java 17.
    return Files.isDirectory(directory) ? directory : Files.createDirectories(directory);
  }
}
