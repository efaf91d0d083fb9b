package dev.proef.core.analysis;

/** Which of a project's three suites a feature belongs to. */
public enum Phase {
  MAIN,
  SETUP,
  TEARDOWN
}
