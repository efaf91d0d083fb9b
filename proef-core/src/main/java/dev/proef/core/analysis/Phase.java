package dev.proef.core.analysis;

/** Which of a project's suites. */
public enum Phase {
  SETUP,
  MAIN,
  TEARDOWN
}
