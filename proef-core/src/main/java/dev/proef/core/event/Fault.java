package dev.proef.core.event;

/** Whose failure it is. Where one step has several, the first of these that applies wins. */
public enum Fault {
  /** The suite asks for something impossible, such as an undefined variable. */
  USER(ExitCode.USER_ERROR),
  /** The API answered, and not as expected. */
  TEST(ExitCode.TEST_FAILURE),
  /** Everything else: no connection, a timeout, a capture that finds nothing. */
  SYSTEM(ExitCode.SYSTEM_ERROR);

  private final ExitCode exitCode;

  Fault(ExitCode exitCode) {
    this.exitCode = exitCode;
  }

  public ExitCode exitCode() {
    return exitCode;
  }
}
