package dev.proef.lsp.server.watch;

import dev.proef.runner.project.DaemonThreads;
import dev.proef.runner.project.Discovery;
import io.methvin.watcher.DirectoryChangeEvent.EventType;
import io.methvin.watcher.DirectoryWatcher;
import io.methvin.watcher.visitor.FileTreeVisitor;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Watches what one project reads. */
public final class DiskWatcher implements AutoCloseable {
  /** Called on the watcher's thread. */
  public interface Listener {
    /**
     * @param tree whether a directory came or went. When events were lost, it is the root.
     */
    void changed(Path path, boolean tree);
  }

  private final List<Path> tops;
  private final List<Path> wanted;
  private final Predicate<Path> ignored;
  private final DirectoryWatcher watcher;

  /**
   * @param wanted the files to watch, and the directories with all that discovery would enter. Of
   *     the rest of the root, only the way to these is watched, since the system allows few watches
   * @param ignored directories to stay out of even so
   */
  public DiskWatcher(Path root, List<Path> wanted, Predicate<Path> ignored, Listener listener)
      throws IOException {
    this.wanted = wanted;
    this.ignored = ignored;
    Stream<Path> outside =
        wanted.stream()
            .filter(it -> !it.startsWith(root) && Files.exists(it))
            .map(it -> Files.isDirectory(it) ? it : it.getParent());
    this.tops = Stream.concat(Stream.of(root), outside).distinct().toList();
    this.watcher =
        DirectoryWatcher.builder()
            .paths(tops)
            .fileHashing(false)
            .fileTreeVisitor((top, onDirectory, onFile) -> visit(top, onDirectory))
            .listener(
                event -> {
                  boolean lost = event.eventType() == EventType.OVERFLOW;
                  boolean tree = event.isDirectory() && event.eventType() != EventType.MODIFY;
                  listener.changed(lost ? root : event.path(), lost || tree);
                })
            .build();
    // It has registered every directory by the time this returns.
    if (watcher
        .watchAsync(watch -> DaemonThreads.start("proef-watcher", watch))
        .isCompletedExceptionally()) {
      watcher.close();
      throw new IOException("the system's limit on watches may be reached");
    }
  }

  @Override
  public void close() {
    try {
      watcher.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void visit(Path top, FileTreeVisitor.Callback onDirectory) throws IOException {
    Files.walkFileTree(
        top,
        Set.of(FileVisitOption.FOLLOW_LINKS),
        Integer.MAX_VALUE,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path directory, BasicFileAttributes unused)
              throws IOException {
            try {
              if (!tops.contains(directory) && !enters(directory)) {
                return FileVisitResult.SKIP_SUBTREE;
              }
              onDirectory.call(directory);
              return FileVisitResult.CONTINUE;
            } catch (NoSuchFileException | AccessDeniedException goneOrUnreadable) {
              return FileVisitResult.SKIP_SUBTREE;
            }
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException unreadable) {
            return FileVisitResult.CONTINUE;
          }
        });
  }

  private boolean enters(Path directory) throws IOException {
    // The system has one watch for a directory, and its events should bear its own name.
    return leadsToWanted(directory)
        && !ignored.test(directory)
        && !(Files.isSymbolicLink(directory) && leadsToWanted(directory.toRealPath()));
  }

  private boolean leadsToWanted(Path directory) {
    return wanted.stream()
        .anyMatch(
            it -> it.startsWith(directory) || Discovery.reaches(it, directory.resolve("any")));
  }
}
