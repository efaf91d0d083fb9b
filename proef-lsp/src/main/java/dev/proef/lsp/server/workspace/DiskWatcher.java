package dev.proef.lsp.server.workspace;

import dev.proef.lsp.server.protocol.Daemons;
import dev.proef.runner.project.Discovery;
import io.methvin.watcher.DirectoryChangeEvent;
import io.methvin.watcher.DirectoryWatcher;
import io.methvin.watcher.visitor.FileTreeVisitor;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Watches one project's directories, for editors that do not report changes to them. */
final class DiskWatcher implements AutoCloseable {
  private final DirectoryWatcher watcher;

  /**
   * @param wanted the directories to watch with all that they hold; of the rest of the root, only
   *     the way to these is watched, since the system allows few watches
   * @param changed called on the watcher's thread
   */
  DiskWatcher(Path root, List<Path> wanted, Consumer<Path> changed) throws IOException {
    List<Path> tops = new ArrayList<>(List.of(root));
    wanted.stream().filter(it -> !it.startsWith(root) && Files.isDirectory(it)).forEach(tops::add);
    watcher =
        DirectoryWatcher.builder()
            .paths(tops)
            .fileHashing(false)
            .fileTreeVisitor((top, onDirectory, onFile) -> visit(top, root, wanted, onDirectory))
            .listener(
                event ->
                    changed.accept(
                        event.eventType() == DirectoryChangeEvent.EventType.OVERFLOW
                            ? root
                            : event.path()))
            .build();
    CompletableFuture<?> unused = watcher.watchAsync(DiskWatcher::start);
  }

  @Override
  public void close() {
    try {
      watcher.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void visit(
      Path top, Path root, List<Path> wanted, FileTreeVisitor.Callback onDirectory) {
    Directories.walk(
        top,
        directory -> {
          try {
            if (directory.equals(root) || wanted.stream().anyMatch(it -> leads(it, directory))) {
              onDirectory.call(directory);
              return true;
            }
            return false;
          } catch (IOException goneOrUnreadable) {
            return false;
          }
        });
  }

  private static boolean leads(Path wanted, Path directory) {
    return wanted.startsWith(directory) || Discovery.reaches(wanted, directory.resolve("any"));
  }

  private static void start(Runnable watch) {
    Daemons.named("proef-lsp-watcher").newThread(watch).start();
  }
}
