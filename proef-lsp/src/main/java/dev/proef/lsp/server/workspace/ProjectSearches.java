package dev.proef.lsp.server.workspace;

import dev.proef.lsp.server.protocol.AnalysisLoop;
import dev.proef.runner.project.DaemonThreads;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * Looks for projects off the analysis thread, since a folder may be as large as a home directory,
 * and one directory at a time, since a checkout may create thousands.
 */
final class ProjectSearches {
  private final AnalysisLoop loop;
  private final Executor searcher =
      new ThreadPoolExecutor(
          0,
          1,
          1,
          TimeUnit.SECONDS,
          new LinkedBlockingQueue<>(),
          DaemonThreads.named("proef-lsp-search"));
  private int pending;

  ProjectSearches(AnalysisLoop loop) {
    this.loop = loop;
  }

  /** Gives what it finds to {@code found}, on the analysis thread. */
  void start(Path directory, Consumer<List<ProjectSite>> found) {
    pending++;
    searcher.execute(
        () -> {
          try {
            List<ProjectSite> sites = ProjectSite.in(directory);
            loop.execute(() -> found.accept(sites));
          } catch (RuntimeException fault) {
            loop.report(fault);
          } finally {
            loop.execute(() -> pending--);
          }
        });
  }

  /** Completes on the analysis thread, once the searches begun so far have given their finds. */
  CompletableFuture<?> ended() {
    CompletableFuture<?> ended = new CompletableFuture<>();
    searcher.execute(() -> loop.execute(() -> ended.complete(null)));
    return ended;
  }

  boolean isBusy() {
    return pending > 0;
  }
}
