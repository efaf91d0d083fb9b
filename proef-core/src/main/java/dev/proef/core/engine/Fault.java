package dev.proef.core.engine;

/** Whose problem a failure is. When a step has several, the one declared first here counts. */
public enum Fault {
  /** The suite is wrong: an undefined variable, a bad path, regex, URL, option or file. */
  USER(2),
  /** The API's answer is not what the suite expects. */
  TEST(1),
  /** Anything else: no connection, a time-out, a capture that finds nothing. */
  SYSTEM(3);

  private final int exitCode;

  Fault(int exitCode) {
    this.exitCode = exitCode;
  }

  public int exitCode() {
    return exitCode;
  }
}
