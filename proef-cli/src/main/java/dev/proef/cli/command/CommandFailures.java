package dev.proef.cli.command;

import dev.proef.core.event.ExitCode;
import dev.proef.runner.project.ProefException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import java.util.function.UnaryOperator;

/** Words and an exit code for whatever ended a command. */
final class CommandFailures {
  private CommandFailures() {}

  static ExitCode report(Throwable failure, PrintWriter err, boolean withTrace) {
    return report(failure, UnaryOperator.identity(), err, withTrace);
  }

  /** As above, with a way to complete the commands that the message suggests. */
  static ExitCode report(
      Throwable failure, UnaryOperator<String> hints, PrintWriter err, boolean withTrace) {
    ProefException explained = explain(failure);
    hints
        .apply(explained.getMessage())
        .lines()
        .forEach(
            line ->
                err.println(
                    (line.startsWith(" ") ? "" : "error: ") + DiagnosticText.printable(line)));
    if (withTrace) {
      failure.printStackTrace(err);
    }
    return explained.exitCode();
  }

  private static ProefException explain(Throwable failure) {
    if (failure instanceof ProefException refusal) {
      return refusal;
    } else if (failure instanceof InvalidPathException path) {
      return ProefException.user("`" + path.getInput() + "` is not a path: " + path.getReason());
    } else if (failure instanceof UncheckedIOException io && io.getCause() != null) {
      return ProefException.system(io.getMessage() + ": " + ProefException.reason(io.getCause()));
    } else if (failure instanceof OutOfMemoryError
        || failure.getCause() instanceof OutOfMemoryError) {
      // The JVM throws one instance again and again, and `try` wraps one that would suppress
      // itself.
      return ProefException.system("out of memory; give Java more with -Xmx");
    }
    return ProefException.system(
        "proef has a bug: " + failure + "\n  set PROEF_DEBUG=1 to see where, and please report it");
  }
}
