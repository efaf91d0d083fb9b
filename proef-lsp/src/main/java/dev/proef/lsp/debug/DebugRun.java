package dev.proef.lsp.debug;

import dev.proef.core.engine.Cancellation;
import dev.proef.core.event.ExitCode;
import dev.proef.lsp.server.protocol.Daemons;
import dev.proef.lsp.server.testing.RunMessages;
import dev.proef.runner.project.DiagnosticsException;
import dev.proef.runner.project.ProefException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.eclipse.lsp4j.debug.OutputEventArgumentsCategory;

/** The run of a session, on a thread of its own. */
final class DebugRun {
  private static final String RUN_EVENT = "proef/runEvent";

  private final Editor editor;
  private final Debuggee debuggee;
  private final Stepper stepper;
  private final Cancellation cancellation = new Cancellation();
  private final CompletableFuture<Boolean> ended = new CompletableFuture<>();
  private boolean started;

  DebugRun(Editor editor, Debuggee debuggee, Breakpoints breakpoints, LaunchArguments arguments) {
    this.editor = editor;
    this.debuggee = debuggee;
    this.stepper =
        new Stepper(debuggee.snapshot(), breakpoints, arguments.stopOnEntry(), editor::stopped);
    if (arguments.noDebug()) {
      stepper.release();
    }
  }

  Debuggee debuggee() {
    return debuggee;
  }

  Stepper stepper() {
    return stepper;
  }

  synchronized void start() {
    if (!started) {
      started = true;
      Daemons.named("proef-debug-run").newThread(this::execute).start();
    }
  }

  /** Ends the run early. Its cleanup steps and its teardown still run, without stopping. */
  void cancel() {
    // In this order, or the request that a pause held back would be sent.
    cancellation.cancel();
    stepper.release();
    synchronized (this) {
      if (started) {
        return;
      }
      started = true;
    }
    end(ExitCode.TEST_FAILURE);
  }

  void awaitEnd() {
    ended.join();
  }

  private void execute() {
    RunMessages messages = new RunMessages(1, debuggee::uri, debuggee.snapshot());
    ExitCode code = ExitCode.SYSTEM_ERROR;
    try {
      code =
          debuggee
              .launch()
              .gate(stepper)
              .cancellation(cancellation)
              .listener(new Transcript(editor))
              .listener(messages.listener(message -> editor.event(RUN_EVENT, message)))
              .run()
              .exitCode();
      editor.event(RUN_EVENT, messages.finished(null, List.of()));
    } catch (ProefException e) {
      code = e.exitCode();
      editor.print(OutputEventArgumentsCategory.IMPORTANT, e.getMessage() + "\n");
      editor.event(
          RUN_EVENT,
          messages.finished(
              e.getMessage(),
              e instanceof DiagnosticsException located ? located.diagnostics() : List.of()));
    } catch (RuntimeException e) {
      editor.print(OutputEventArgumentsCategory.IMPORTANT, "proef has a bug: " + e + "\n");
    } finally {
      end(code);
    }
  }

  private void end(ExitCode code) {
    editor.ended(code);
    ended.complete(true);
  }
}
