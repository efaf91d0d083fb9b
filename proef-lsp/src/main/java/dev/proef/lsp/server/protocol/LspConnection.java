package dev.proef.lsp.server.protocol;

import com.google.gson.JsonObject;
import dev.proef.lsp.ide.trial.RefusedEdit;
import dev.proef.runner.project.DaemonThreads;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import java.util.function.Function;
import org.eclipse.lsp4j.InitializeResult;
import org.eclipse.lsp4j.MessageType;
import org.eclipse.lsp4j.ServerInfo;
import org.eclipse.lsp4j.jsonrpc.Endpoint;
import org.eclipse.lsp4j.jsonrpc.JsonRpcException;
import org.eclipse.lsp4j.jsonrpc.RemoteEndpoint;
import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.eclipse.lsp4j.jsonrpc.json.MessageJsonHandler;
import org.eclipse.lsp4j.jsonrpc.json.StreamMessageConsumer;
import org.eclipse.lsp4j.jsonrpc.messages.Message;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseMessage;
import org.jspecify.annotations.Nullable;

/** One LSP session, from {@code initialize} to {@code exit}. Its reader only enqueues. */
public final class LspConnection {
  private enum State {
    NEW,
    SERVING,
    SHUT_DOWN
  }

  private final Router router = new Router();
  private final AnalysisLoop loop;
  private final Client client;
  private final MessageJsonHandler json;
  private final StreamMessageConsumer writer;
  private final RemoteEndpoint remote;
  private State state = State.NEW;

  public LspConnection(OutputStream out) {
    loop = new AnalysisLoop(this::report);
    json = new RawAnswers(router.methods());
    writer = new StreamMessageConsumer(out, json);
    remote = new RemoteEndpoint(this::send, new Inbox());
    client = new Client(remote, loop);
    router.request("initialize", JsonObject.class, this::initialize);
    router.request(
        "shutdown",
        JsonObject.class,
        none -> {
          state = State.SHUT_DOWN;
          router.shutDown();
          return null;
        });
    router.notification("exit", JsonObject.class, none -> loop.stop());
  }

  public Router router() {
    return router;
  }

  public AnalysisLoop loop() {
    return loop;
  }

  public Client client() {
    return client;
  }

  /**
   * Makes this thread the analysis thread until the editor exits or goes away. Every handler must
   * be registered by now.
   *
   * @return whether the editor asked for the shutdown
   */
  public boolean serve(InputStream in) {
    DaemonThreads.start("proef-lsp-reader", () -> read(in));
    try {
      loop.run();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return state == State.SHUT_DOWN;
  }

  private void read(InputStream in) {
    try {
      Consumer<String> ignored = why -> client.log(MessageType.Warning, why);
      new FrameReader(json, remote, remote, this::unreadable, ignored).read(in);
    } finally {
      loop.stop();
    }
  }

  private void unreadable(String why) {
    ResponseMessage response = new ResponseMessage();
    response.setError(new ResponseError(ResponseErrorCode.ParseError, why, null));
    send(response);
  }

  private void send(Message message) {
    try {
      writer.consume(message);
    } catch (JsonRpcException editorIsGone) {
      loop.stop();
    }
  }

  private void report(Throwable fault) {
    client.report(fault);
  }

  private InitializeResult initialize(JsonObject params) {
    client.introduce(params);
    state = State.SERVING;
    if (client.said("processId").isJsonPrimitive()) {
      exitWith(client.said("processId").getAsLong());
    }
    return new InitializeResult(router.initialize(), new ServerInfo("proef"));
  }

  /** In a container the editor's id may name any process, so only an ancestor is followed. */
  private void exitWith(long editor) {
    Optional<ProcessHandle> ancestor = ProcessHandle.current().parent();
    while (ancestor.isPresent() && ancestor.get().pid() != editor) {
      ancestor = ancestor.get().parent();
    }
    if (ancestor.isPresent()) {
      CompletableFuture<?> unused = ancestor.get().onExit().thenRun(loop::stop);
    }
  }

  private void answer(String method, @Nullable Object params, Reply reply) {
    if (reply.isDone()) {
      return;
    }
    try {
      CompletableFuture<?> work = handler(method).apply(params);
      CompletableFuture<?> unused =
          work.whenComplete(
              (result, failure) -> {
                if (failure == null) {
                  reply.complete(result);
                } else if (!reply.cancelled.isDone()) {
                  fail(reply, params, failure);
                }
              });
      reply.follow(work);
    } catch (RuntimeException | Error failure) {
      fail(reply, params, failure);
    }
  }

  private Function<@Nullable Object, CompletableFuture<?>> handler(String method) {
    if (state == State.NEW && !method.equals("initialize")) {
      throw new Refusal(ResponseErrorCode.ServerNotInitialized, "send `initialize` first");
    }
    if (state == State.SHUT_DOWN || (state == State.SERVING && method.equals("initialize"))) {
      throw new Refusal(ResponseErrorCode.InvalidRequest, "`" + method + "` comes too late");
    }
    return router
        .requestHandler(method)
        .orElseThrow(
            () -> new Refusal(ResponseErrorCode.MethodNotFound, "proef has no `" + method + "`"));
  }

  private void fail(Reply reply, @Nullable Object params, Throwable failure) {
    Throwable cause =
        failure instanceof CompletionException && failure.getCause() != null
            ? failure.getCause()
            : failure;
    if (cause instanceof ResponseErrorException || cause instanceof CancellationException) {
      reply.completeExceptionally(cause);
      return;
    }
    Optional<String> omission = MissingFields.in(params);
    if (cause instanceof RefusedEdit refused) {
      reply.completeExceptionally(new Refusal(refused.getMessage()));
    } else if (omission.isPresent()) {
      reply.completeExceptionally(Refusal.invalidParams(omission.get()));
    } else {
      loop.report(cause);
      reply.completeExceptionally(new Refusal(ResponseErrorCode.InternalError, cause.toString()));
    }
  }

  private void hear(String method, Consumer<@Nullable Object> handler, @Nullable Object params) {
    try {
      handler.accept(params);
    } catch (Refusal refusal) {
      client.log(MessageType.Warning, "proef ignores `" + method + "`: " + refusal.getMessage());
    } catch (RuntimeException failure) {
      String omission = MissingFields.in(params).orElseThrow(() -> failure);
      client.log(MessageType.Warning, "proef ignores `" + method + "`: " + omission);
    }
  }

  /** An answer to come. Its work hears of a cancellation before the editor is answered. */
  private static final class Reply extends CompletableFuture<Object> {
    private final CompletableFuture<Boolean> cancelled = new CompletableFuture<>();

    void follow(CompletableFuture<?> work) {
      CompletableFuture<?> unused = cancelled.thenRun(() -> work.cancel(false));
    }

    @Override
    public boolean cancel(boolean interrupt) {
      cancelled.complete(true);
      return super.cancel(interrupt);
    }
  }

  private final class Inbox implements Endpoint {
    @Override
    public CompletableFuture<?> request(String method, @Nullable Object params) {
      Reply reply = new Reply();
      loop.execute(() -> answer(method, params, reply));
      return reply;
    }

    @Override
    public void notify(String method, @Nullable Object params) {
      loop.execute(
          () -> {
            if (state == State.SERVING || method.equals("exit")) {
              router
                  .notificationHandlers(method)
                  .forEach(handler -> loop.guard(() -> hear(method, handler, params)));
            }
          });
    }
  }
}
