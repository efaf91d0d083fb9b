package dev.proef.runner.report;

import java.io.BufferedWriter;
import java.io.PrintWriter;
import java.io.StringWriter;

/** A screen whose output a test can read. */
final class Terminal {
  private final StringWriter out = new StringWriter();
  private final StringWriter err;
  private final Screen screen;

  /** When live, both streams are one terminal with colour. */
  Terminal(boolean live) {
    err = live ? out : new StringWriter();
    screen =
        new Screen(
            new Screen.Channel(new PrintWriter(new BufferedWriter(out)), live),
            new Screen.Channel(new PrintWriter(new BufferedWriter(err)), live),
            live);
  }

  Screen screen() {
    return screen;
  }

  String out() {
    return out.toString();
  }

  String err() {
    return err.toString();
  }
}
