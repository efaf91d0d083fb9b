package dev.proef.cli.app;

import dev.proef.runner.project.FileTrees;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Makes the class-data archive of this jar and this JVM, for every launcher.
 *
 * <p>A launcher names a directory, the <em>entry</em>, after the two. Once that holds {@code
 * classes.jsa}, the launcher starts the {@code proef.jar} beside it. Until then it passes the entry
 * as {@code -Dproef.archive}. The JVM archives no class of a jar whose path holds a space or an
 * accent, and a rebuild would change the jar under a running server; the copy avoids both.
 */
public final class ClassArchive {
  private static final Duration PAUSE_AFTER_FAILURE = Duration.ofHours(1);

  private final Path jar = Path.of(System.getProperty("java.class.path")).toAbsolutePath();
  private final Path java = Path.of(System.getProperty("java.home"), "bin", "java");
  private final Path entry;
  private final Path cache;

  private ClassArchive(String entry) {
    this.entry = Path.of(entry).toAbsolutePath();
    this.cache = Objects.requireNonNull(this.entry.getParent());
  }

  /** Takes the entry, and ends once that is made, be it by another process. */
  public static void main(String[] arguments) throws IOException, InterruptedException {
    ClassArchive archive = new ClassArchive(arguments[0]);
    try (FileChannel lock = archive.lockFile()) {
      lock.lock();
      archive.make();
    }
  }

  /** Leaves the work to a process of its own, since most commands end before it would. */
  static void makeInBackground(String entry) {
    try {
      ClassArchive archive = new ClassArchive(entry);
      try (FileChannel lock = archive.lockFile()) {
        if (lock.tryLock() != null && !archive.failedLately()) {
          archive.start(archive.cache, archive.jar, ClassArchive.class.getName(), archive.entry);
        }
      }
    } catch (IOException | RuntimeException unusableCache) {
      // The archive is optional: without it, proef merely starts more slowly.
    }
  }

  private FileChannel lockFile() throws IOException {
    Path file = Files.createDirectories(cache).resolve("lock");
    return FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
  }

  private boolean failedLately() {
    long failed = entry.resolve("failed").toFile().lastModified();
    return System.currentTimeMillis() - failed < PAUSE_AFTER_FAILURE.toMillis();
  }

  private void make() throws IOException, InterruptedException {
    if (failedLately()) {
      return;
    }
    try (Stream<Path> entries = Files.list(cache)) {
      entries
          .filter(it -> Files.exists(it.resolve("origins")))
          .forEach(ClassArchive::deleteIfStale);
    }
    if (Files.exists(entry.resolve("classes.jsa"))) {
      return;
    }
    Path work = Files.createDirectories(entry.resolve("work"));
    try {
      List<String> origins = List.of(stamp(jar), stamp(java.resolveSibling("../lib/modules")));
      Files.write(entry.resolve("origins"), origins);
      FileTime built = Files.getLastModifiedTime(jar);
      Path copy = Files.copy(jar, entry.resolve("proef.jar"));
      Files.setLastModifiedTime(copy, built);
      // A static dump, because -XX:ArchiveClassesAtExit needs a JVM that has an archive of its own.
      run(work, copy, "-XX:DumpLoadedClassList=list", ArchiveWarmUp.class.getName(), "example");
      run(work, copy, "-Xshare:dump", "-XX:SharedClassListFile=list", "-XX:SharedArchiveFile=new");
      // It gets its name only once it is whole, since a JVM that maps half of one can crash.
      Files.move(work.resolve("new"), entry.resolve("classes.jsa"), StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      Files.writeString(entry.resolve("failed"), e + "\n");
    }
    FileTrees.delete(work);
  }

  /** Keeps only an entry that is whole, and whose jar and JVM are still what they were. */
  private static void deleteIfStale(Path entry) {
    try {
      Path origins = entry.resolve("origins");
      if (!Stream.of("classes.jsa", "proef.jar").map(entry::resolve).allMatch(Files::exists)
          || !Files.readAllLines(origins).stream()
              .allMatch(line -> line.equals(stamp(Path.of(line.split(" ", 2)[1]))))) {
        FileTrees.delete(entry);
      }
    } catch (IOException | RuntimeException inUse) {
      // Windows holds on to the files of a running server; a later archive's making removes them.
    }
  }

  private static String stamp(Path file) {
    return file.toFile().lastModified() + " " + file;
  }

  private void run(Path directory, Path classPath, Object... arguments)
      throws IOException, InterruptedException {
    int code = start(directory, classPath, arguments).waitFor();
    if (code != 0) {
      throw new IOException("java " + arguments[0] + " ended with " + code);
    }
  }

  private Process start(Path directory, Path classPath, Object... arguments) throws IOException {
    List<String> command = new ArrayList<>();
    Stream.of("/usr/bin/nice", "/bin/nice")
        .filter(nice -> Files.isExecutable(Path.of(nice)))
        .limit(1)
        .forEach(command::add);
    command.add(java.toString());
    try (InputStream options = ClassArchive.class.getResourceAsStream("/jvm.options")) {
      new String(Objects.requireNonNull(options).readAllBytes(), StandardCharsets.UTF_8)
          .lines()
          .filter(line -> line.startsWith("-"))
          .forEach(command::add);
    }
    command.addAll(List.of("-cp", classPath.toString()));
    Stream.of(arguments).map(Object::toString).forEach(command::add);
    // The child must not inherit our pipes, or their reader would wait until the child ends.
    return new ProcessBuilder(command)
        .directory(directory.toFile())
        .redirectErrorStream(true)
        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
        .start();
  }
}
