package dev.proef.core.event;

/** The verdict of a command. The highest that applies wins. */
public enum ExitCode {
  OK(0),
  TEST_FAILURE(1),
  USER_ERROR(2),
  SYSTEM_ERROR(3);

  private final int number;

  ExitCode(int number) {
    this.number = number;
  }

  public int number() {
    return number;
  }

  public ExitCode max(ExitCode other) {
    return number >= other.number ? this : other;
  }
}
