package dev.proef.lsp.debug;

import dev.proef.core.engine.Cancellation;
import dev.proef.core.event.ExitCode;
import dev.proef.lsp.server.run.EditorRun;
import dev.proef.lsp.server.testing.RunMessages;
import dev.proef.runner.launch.Launch;
import dev.proef.runner.project.DaemonThreads;
import java.util.concurrent.CompletableFuture;
import org.eclipse.lsp4j.debug.OutputEventArgumentsCategory;

/** The run of a session, on a thread of its own. */
final class DebugRun {
  private static final String RUN_EVENT = "proef/runEvent";

  private final DebugClient editor;
  private final Debuggee debuggee;
  private final Stepper stepper;
  private final RunHost host;
  private final Cancellation cancellation = new Cancellation();
  private final CompletableFuture<Boolean> ended = new CompletableFuture<>();
  private boolean started;

  DebugRun(
      DebugClient editor,
      Debuggee debuggee,
      Breakpoints breakpoints,
      LaunchArguments arguments,
      RunHost host) {
    this.host = host;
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
      DaemonThreads.start("proef-debug-run", this::execute);
    }
  }

  /** Ends the run early. Its cleanup steps and its teardown still run, without stopping. */
  void cancel() {
    // Cancel before releasing, or a paused scenario would go on to send its request.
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
    Cancellation byHost = new Cancellation();
    try (Cancellation.Registration unused = byHost.onCancel(this::cancel)) {
      Launch launch =
          debuggee
              .launch()
              .gate(stepper)
              .cancellation(cancellation)
              .listener(new StepLog(editor))
              .listener(messages.listener(message -> editor.event(RUN_EVENT, message)));
      EditorRun.Outcome outcome =
          host.run(
              debuggee,
              byHost,
              events ->
                  EditorRun.Outcome.of(
                      launch.listener(events),
                      debuggee.files(),
                      bug -> complain("proef has a bug: " + bug)));
      code = outcome.verdict().exitCode();
      outcome.refusal().ifPresent(this::complain);
      editor.event(RUN_EVENT, messages.finished(outcome));
    } finally {
      end(code);
    }
  }

  private void complain(String message) {
    editor.print(OutputEventArgumentsCategory.IMPORTANT, message + "\n");
  }

  private void end(ExitCode code) {
    editor.ended(code);
    ended.complete(true);
  }
}
