package dev.proef.lsp.debug;

import dev.proef.core.engine.Cancellation;
import dev.proef.lsp.server.protocol.FrameReader;
import dev.proef.lsp.server.protocol.MissingFields;
import dev.proef.lsp.server.workspace.Startup;
import dev.proef.runner.project.DaemonThreads;
import dev.proef.runner.project.ProefException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.eclipse.lsp4j.debug.OutputEventArgumentsCategory;
import org.eclipse.lsp4j.debug.services.IDebugProtocolServer;
import org.eclipse.lsp4j.jsonrpc.Endpoint;
import org.eclipse.lsp4j.jsonrpc.JsonRpcException;
import org.eclipse.lsp4j.jsonrpc.MessageConsumer;
import org.eclipse.lsp4j.jsonrpc.debug.DebugRemoteEndpoint;
import org.eclipse.lsp4j.jsonrpc.debug.json.DebugMessageJsonHandler;
import org.eclipse.lsp4j.jsonrpc.debug.messages.DebugNotificationMessage;
import org.eclipse.lsp4j.jsonrpc.debug.messages.DebugResponseMessage;
import org.eclipse.lsp4j.jsonrpc.json.JsonRpcMethod;
import org.eclipse.lsp4j.jsonrpc.json.MessageJsonHandler;
import org.eclipse.lsp4j.jsonrpc.json.StreamMessageConsumer;
import org.eclipse.lsp4j.jsonrpc.messages.Message;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.eclipse.lsp4j.jsonrpc.services.ServiceEndpoints;
import org.jspecify.annotations.Nullable;

/** {@code proef dap}: one debug session, which is one run. */
public final class DebugAdapter {
  private static final Set<String> NEED_ARGUMENTS =
      Set.of(
          "initialize",
          "setBreakpoints",
          "setExceptionBreakpoints",
          "stackTrace",
          "scopes",
          "variables",
          "evaluate",
          "source");

  private final Cancellation stop;
  private final DebugMessageJsonHandler json =
      new DebugMessageJsonHandler(ServiceEndpoints.getSupportedMethods(IDebugProtocolServer.class));
  private final MessageConsumer writer;
  private final DebugRemoteEndpoint remote;
  private final DebugClient editor;
  private final DebugRequests requests;
  private final FrameReader reader;
  private int sent;

  DebugAdapter(
      Function<MessageJsonHandler, MessageConsumer> out,
      Path directory,
      Startup startup,
      Cancellation stop,
      RunHost host) {
    this.stop = stop;
    this.writer = out.apply(json);
    this.remote = new DebugRemoteEndpoint(this::send, new Inbox(), DebugAdapter::explain);
    this.editor = new DebugClient(remote);
    this.requests = new DebugRequests(editor, directory, startup, stop, host);
    this.reader = new FrameReader(json, remote, this::consume, this::complain, this::complain);
  }

  /**
   * Serves one editor until it disconnects or goes away, and the run has cleaned up.
   *
   * @param arguments the command line without {@code dap}
   * @param stop ends the session from outside
   */
  public static void serve(
      InputStream in,
      OutputStream out,
      Path directory,
      Map<String, String> environment,
      List<String> arguments,
      Cancellation stop) {
    new DebugAdapter(
            json -> new StreamMessageConsumer(out, json),
            directory,
            Startup.of(directory, environment, arguments),
            stop,
            RunHost.NONE)
        .serve(in);
  }

  /** Takes one message that came without a frame, and answers it before it returns. */
  void receive(String message) {
    reader.receive(message);
  }

  /** Cancels the run, and returns once it has cleaned up. */
  void close() {
    requests.close();
  }

  private void serve(InputStream in) {
    CompletableFuture<Boolean> over = new CompletableFuture<>();
    try (Cancellation.Registration unused = stop.onCancel(() -> over.complete(true))) {
      DaemonThreads.start("proef-dap-reader", () -> read(in));
      over.join();
    }
    close();
  }

  private void read(InputStream in) {
    try {
      reader.read(in);
    } finally {
      stop.cancel();
    }
  }

  /** Handlers answer at once, so the response is out before anything that it sets off. */
  private void consume(Message message) {
    remote.consume(message);
    requests.answered();
  }

  private void complain(String why) {
    editor.print(OutputEventArgumentsCategory.STDERR, why + "\n");
  }

  /** LSP4J numbers a message before it writes it, so two threads could swap their numbers. */
  private synchronized void send(Message message) {
    if (message instanceof DebugNotificationMessage event) {
      event.setId(++sent);
    } else if (message instanceof DebugResponseMessage response) {
      response.setResponseId(++sent);
      if (response.getError() != null) {
        response.getError().setData(errorBody(response.getError().getMessage()));
      }
    }
    try {
      writer.consume(message);
    } catch (JsonRpcException editorIsGone) {
      stop.cancel();
    }
  }

  /** What an editor shows. The reason is a variable, since braces in a format name one. */
  private static Map<String, Object> errorBody(String reason) {
    var error = new org.eclipse.lsp4j.debug.Message();
    error.setId(1);
    error.setFormat("{reason}");
    error.setVariables(Map.of("reason", reason));
    return Map.of("error", error);
  }

  private static Throwable reason(Throwable failure) {
    Throwable cause = failure;
    while (cause.getCause() != null && !(cause instanceof ProefException)) {
      cause = cause.getCause();
    }
    return cause;
  }

  private static ResponseError explain(Throwable failure) {
    Throwable cause = reason(failure);
    String message =
        cause instanceof ProefException
            ? cause.getMessage()
            : cause instanceof UnsupportedOperationException
                ? "proef does not support this request"
                : "proef has a bug: " + cause;
    return new ResponseError(ResponseErrorCode.RequestFailed, message, null);
  }

  private final class Inbox implements Endpoint {
    private @Nullable Endpoint handlers;

    @Override
    public CompletableFuture<?> request(String method, @Nullable Object arguments) {
      JsonRpcMethod known = json.getJsonRpcMethod(method);
      if (known == null) {
        throw new UnsupportedOperationException();
      }
      if (handlers == null) {
        handlers = ServiceEndpoints.toEndpoint(requests);
      }
      if (arguments == null && NEED_ARGUMENTS.contains(method)) {
        throw ProefException.user("`" + method + "` needs arguments");
      }
      try {
        return handlers.request(method, arguments);
      } catch (RuntimeException failure) {
        throw !(reason(failure) instanceof NullPointerException)
            ? failure
            : MissingFields.in(arguments)
                .<RuntimeException>map(ProefException::user)
                .orElse(failure);
      }
    }

    @Override
    public void notify(String method, @Nullable Object arguments) {
      // The protocol has no event that an editor sends.
    }
  }
}
