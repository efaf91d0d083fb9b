package dev.proef.runner.store;

import dev.proef.core.event.AttemptResult;
import dev.proef.core.event.Exchange;
import dev.proef.core.event.RunEvent;
import dev.proef.core.event.RunListener;
import dev.proef.core.openapi.Deployment;
import dev.proef.core.oracle.ContractJudge;
import dev.proef.runner.project.DaemonThreads;
import dev.proef.runner.project.ProefException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteErrorCode;

/**
 * Keeps every attempt of a run in SQLite. A thread of its own opens the file and commits in
 * batches, so the run waits for neither, and a run that goes quiet still gets its last rows out.
 */
public final class StoreWriter implements RunListener, AutoCloseable {
  private static final long COMMIT_EVERY_MS = 200;

  /** With more than this waiting, the run waits for the disk. */
  private static final long MAX_PENDING_BYTES = 8 << 20;

  private static final int BYTES_BESIDES_BODIES = 2048;

  /** What a run kept. */
  public record Written(Path file, long attempts, long bytes) {}

  private final Path file;
  private final Map<String, String> meta;
  private final ScheduledExecutorService thread =
      Executors.newSingleThreadScheduledExecutor(DaemonThreads.named("proef-store"));
  private List<RunEvent.AttemptFinished> pending = new ArrayList<>();
  private long pendingBytes;
  private @Nullable Connection connection;
  private long rows;
  private volatile @Nullable Throwable failure;

  /**
   * @param file must not exist yet
   * @param meta facts about the run, free of secrets
   */
  public StoreWriter(Path file, Map<String, String> meta) {
    this.file = file;
    this.meta = meta;
    var unused =
        thread.scheduleWithFixedDelay(this::commit, 0, COMMIT_EVERY_MS, TimeUnit.MILLISECONDS);
  }

  @Override
  public boolean wantsEveryCase() {
    return true;
  }

  @Override
  public boolean wantsAttempts() {
    return true;
  }

  @Override
  public void attemptFinished(RunEvent.AttemptFinished event) {
    AttemptResult kept = event.attempt().cut(ContractJudge.MAX_BODY);
    boolean full;
    synchronized (this) {
      pending.add(new RunEvent.AttemptFinished(event.scenario(), event.step(), kept));
      pendingBytes += BYTES_BESIDES_BODIES + kept.bytes();
      full = pendingBytes > MAX_PENDING_BYTES;
    }
    if (full) {
      CompletableFuture.runAsync(this::commit, thread).join();
    }
  }

  @Override
  public void runFinished(RunEvent.RunFinished event) {
    close();
    Throwable cause = failure;
    if (cause != null) {
      throw ProefException.system(
          "cannot write "
              + file
              + ": "
              + Objects.requireNonNullElse(cause.getMessage(), cause.toString()));
    }
  }

  /** Once closed. Absent when the file could not be written. */
  public Optional<Written> written() {
    return failure == null
        ? Optional.of(new Written(file, rows, file.toFile().length()))
        : Optional.empty();
  }

  /** Commits what is left, and folds the log into the file. */
  @Override
  public void close() {
    if (!thread.isShutdown()) {
      CompletableFuture<Void> done = CompletableFuture.runAsync(this::finish, thread);
      thread.shutdown();
      done.join();
    }
  }

  private void finish() {
    commit();
    try (Connection open = connection) {
      if (open != null && failure == null) {
        leaveWal(open);
      }
    } catch (SQLException e) {
      failure = Objects.requireNonNullElse(failure, e);
    }
  }

  /** SQLite cannot read a file in WAL mode where it may not write, as in an archive of runs. */
  private static void leaveWal(Connection open) throws SQLException {
    open.setAutoCommit(true);
    try (Statement sql = open.createStatement()) {
      sql.execute("PRAGMA busy_timeout = 0");
      sql.execute("PRAGMA wal_checkpoint");
      sql.execute("PRAGMA journal_mode = DELETE");
    } catch (SQLException e) {
      // While somebody else has the file open it stays in WAL mode, with all its rows.
      if (e.getErrorCode() != SQLiteErrorCode.SQLITE_BUSY.code) {
        throw e;
      }
    }
  }

  private void commit() {
    List<RunEvent.AttemptFinished> batch;
    synchronized (this) {
      batch = pending;
      pending = new ArrayList<>();
      pendingBytes = 0;
    }
    if (failure != null || (connection != null && batch.isEmpty())) {
      return;
    }
    try {
      Connection open = connection == null ? create() : connection;
      try (PreparedStatement insert = open.prepareStatement(Store.INSERT)) {
        for (RunEvent.AttemptFinished event : batch) {
          insert(insert, event);
        }
      }
      open.commit();
      rows += batch.size();
    } catch (SQLException | RuntimeException | LinkageError | OutOfMemoryError e) {
      failure = e;
    }
  }

  private Connection create() throws SQLException {
    Connection created = Store.connect(file, "mode=rwc");
    connection = created;
    Store.create(created, meta, true);
    return created;
  }

  /** The columns describe the request as written, and the reply that it ended in. */
  private static void insert(PreparedStatement insert, RunEvent.AttemptFinished event)
      throws SQLException {
    AttemptResult attempt = event.attempt();
    List<Exchange> exchanges = attempt.exchanges();
    insert.clearParameters();
    insert.setString(1, event.scenario().file().path());
    insert.setString(2, event.scenario().name());
    insert.setInt(3, event.step().sentence().line());
    insert.setString(4, event.step().text());
    insert.setInt(5, attempt.retry());
    insert.setBoolean(6, attempt.passed());
    insert.setDouble(7, AttemptJson.millis(attempt.duration()));
    if (!exchanges.isEmpty()) {
      Exchange first = exchanges.get(0);
      insert.setString(8, first.timings().start().toString());
      insert.setString(9, first.request().method());
      insert.setString(10, first.request().url());
      insert.setString(11, Deployment.pathOf(first.request().url()));
      insert.setObject(
          12, Exchange.lastResponse(exchanges).map(Exchange.Response::status).orElse(null));
    }
    insert.setString(13, AttemptJson.interaction(event).compact());
    insert.executeUpdate();
  }
}
