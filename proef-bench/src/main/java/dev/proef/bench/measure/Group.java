package dev.proef.bench.measure;

/** Measurements that are chosen together. */
public enum Group {
  /** Start-up, keystrokes, queries and memory of the language server. */
  EDITOR,
  /** From a click on Run to the first request. */
  LENS,
  DRY_RUN,
  TEST,
  /** {@code flaky} over 20 copies of a run, at the largest size. */
  FLAKY,
  /** A run over TLS, with a round trip of 20 ms. */
  TLS,
  /** A dry run and a keystroke, with as many unbound steps as macros. */
  UNBOUND,
  /** One huge feature, one huge pack and a macro in every scenario, at the largest size. */
  SHAPES,
  /** The editor and the dry run at ten times the largest size. */
  TENFOLD,
  /** What {@code test --store} adds to a run. */
  STORE,
  /** The commands that list a suite, read a record or read a contract. */
  COMMANDS,
  /** Memory after 100,000 edits, at the smallest size. */
  SOAK
}
