package dev.proef.core.engine;

import dev.proef.core.config.HttpSettings;

/** Executes Hurl entries. One engine serves every thread of a run. */
public interface Engine {
  /**
   * Starts a scenario's session. Nothing is connected yet.
   *
   * @param assetRoot the directory that file names in entries are relative to and may not leave
   */
  Session open(HttpSettings http, String assetRoot);
}
