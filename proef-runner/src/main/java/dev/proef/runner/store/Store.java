package dev.proef.runner.store;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;
import org.sqlite.JDBC;
import org.sqlite.NativeLibraryNotFoundException;

/** The layout of {@code run.sqlite}, which every later release must be able to open. */
final class Store {
  /** In {@code PRAGMA user_version}. New columns, tables and JSON fields do not raise it. */
  static final int VERSION = 1;

  /** In {@code PRAGMA application_id}: "prof" in ASCII. */
  static final int APPLICATION = 0x70726f66;

  static final List<String> TABLES =
      List.of(
          "CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL)",
          """
          CREATE TABLE interactions (
            id INTEGER PRIMARY KEY,
            file TEXT NOT NULL,
            scenario TEXT NOT NULL,
            line INTEGER NOT NULL,
            step TEXT NOT NULL,
            retry INTEGER NOT NULL,
            passed INTEGER NOT NULL,
            duration_ms REAL NOT NULL,
            started_at TEXT,
            method TEXT,
            url TEXT,
            path TEXT,
            status INTEGER,
            document TEXT NOT NULL)""",
          "CREATE INDEX by_scenario ON interactions (scenario)",
          "CREATE INDEX by_path ON interactions (path, method)",
          "CREATE INDEX by_status ON interactions (status)");

  static final String INSERT =
      "INSERT INTO interactions (file, scenario, line, step, retry, passed, duration_ms,"
          + " started_at, method, url, path, status, document) VALUES (?,?,?,?,?,?,?,?,?,?,?,?,?)";

  private Store() {}

  /**
   * @param options those of an SQLite URI, such as {@code mode=ro}
   */
  static Connection connect(Path file, String options) throws SQLException {
    Properties settings = new Properties();
    // Otherwise the driver runs a second query after every insert.
    settings.setProperty("jdbc.get_generated_keys", "false");
    try {
      return JDBC.createConnection(
          JDBC.PREFIX + file.toUri().toASCIIString() + "?" + options, settings);
    } catch (SQLException e) {
      if (e.getCause() instanceof NativeLibraryNotFoundException) {
        throw new SQLException(
            "SQLite cannot be loaded; name a directory that allows writing and executing with PROEF_JAVA_OPTS=-Dorg.sqlite.tmpdir=DIR",
            e);
      }
      throw e;
    }
  }
}
