package dev.proef.core.diag;

/** Only an error stops a run. A hint is shown in editors alone. */
public enum Severity {
  ERROR,
  WARNING,
  HINT
}
