package dev.proef.lsp.debug;

import dev.proef.core.engine.Cancellation;
import dev.proef.lsp.server.protocol.Daemons;
import dev.proef.lsp.server.workspace.Startup;
import dev.proef.runner.project.ProefException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.eclipse.lsp4j.debug.services.IDebugProtocolServer;
import org.eclipse.lsp4j.jsonrpc.Endpoint;
import org.eclipse.lsp4j.jsonrpc.JsonRpcException;
import org.eclipse.lsp4j.jsonrpc.debug.DebugRemoteEndpoint;
import org.eclipse.lsp4j.jsonrpc.debug.json.DebugMessageJsonHandler;
import org.eclipse.lsp4j.jsonrpc.json.JsonRpcMethod;
import org.eclipse.lsp4j.jsonrpc.json.StreamMessageConsumer;
import org.eclipse.lsp4j.jsonrpc.json.StreamMessageProducer;
import org.eclipse.lsp4j.jsonrpc.messages.Message;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.eclipse.lsp4j.jsonrpc.services.ServiceEndpoints;
import org.jspecify.annotations.Nullable;

/** {@code proef dap}: one debug session, which is one run. */
public final class DebugAdapter {
  private final Cancellation stop;
  private final DebugMessageJsonHandler json =
      new DebugMessageJsonHandler(ServiceEndpoints.getSupportedMethods(IDebugProtocolServer.class));
  private final StreamMessageConsumer writer;
  private final DebugRemoteEndpoint remote;
  private final Requests requests;

  private DebugAdapter(OutputStream out, Path directory, Startup startup, Cancellation stop) {
    this.stop = stop;
    this.writer = new StreamMessageConsumer(out, json);
    this.remote = new DebugRemoteEndpoint(this::send, new Inbox(), DebugAdapter::explain);
    this.requests = new Requests(new Editor(remote), directory, startup, stop);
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
    new DebugAdapter(out, directory, Startup.of(directory, environment, arguments), stop).serve(in);
  }

  private void serve(InputStream in) {
    CompletableFuture<Boolean> over = new CompletableFuture<>();
    try (Cancellation.Registration unused = stop.onCancel(() -> over.complete(true))) {
      Daemons.named("proef-dap-reader").newThread(() -> read(in)).start();
      over.join();
    }
    requests.close();
  }

  private void read(InputStream in) {
    try {
      new StreamMessageProducer(in, json, remote)
          .listen(
              message -> {
                // Handlers answer at once, so the response is out before anything that it sets off.
                remote.consume(message);
                requests.answered();
              });
    } finally {
      stop.cancel();
    }
  }

  private void send(Message message) {
    try {
      writer.consume(message);
    } catch (JsonRpcException editorIsGone) {
      stop.cancel();
    }
  }

  private static ResponseError explain(Throwable failure) {
    Throwable cause = failure;
    while (cause.getCause() != null && !(cause instanceof ProefException)) {
      cause = cause.getCause();
    }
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
      return handlers.request(method, arguments);
    }

    @Override
    public void notify(String method, @Nullable Object arguments) {
      // The protocol has no event that an editor sends.
    }
  }
}
