package dev.proef.cli.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;

class CommandFailuresTest {
  @Test
  void runningOutOfMemoryAgainWhileClosingIsNoBug() {
    OutOfMemoryError full = new OutOfMemoryError();
    AutoCloseable resource =
        () -> {
          throw full;
        };
    Throwable failure =
        catchThrowable(
            () -> {
              try (resource) {
                throw full;
              }
            });
    StringWriter said = new StringWriter();

    CommandFailures.report(failure, new PrintWriter(said), false);

    assertThat(said.toString()).startsWith("error: out of memory");
  }
}
