package dev.proef.lsp.server;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import dev.proef.lsp.server.protocol.RawAnswers;
import dev.proef.runner.project.DaemonThreads;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import org.eclipse.lsp4j.jsonrpc.Endpoint;
import org.eclipse.lsp4j.jsonrpc.JsonRpcException;
import org.eclipse.lsp4j.jsonrpc.RemoteEndpoint;
import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.eclipse.lsp4j.jsonrpc.json.MessageJsonHandler;
import org.eclipse.lsp4j.jsonrpc.json.StreamMessageConsumer;
import org.eclipse.lsp4j.jsonrpc.json.StreamMessageProducer;
import org.eclipse.lsp4j.jsonrpc.messages.Message;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseMessage;
import org.jspecify.annotations.Nullable;

/** The editor's end of a JSON-RPC connection. It records all that the server sends. */
public final class Wire {
  /** Reads and writes LSP4J's types. */
  public static final Gson GSON = new MessageJsonHandler(Map.of()).getGson();

  private static final long PATIENCE_SECONDS = 60;

  private final Map<String, List<JsonElement>> received = new HashMap<>();
  private final Map<String, Function<JsonElement, CompletableFuture<?>>> answers =
      new ConcurrentHashMap<>();
  private final CompletableFuture<Integer> exit;
  private final OutputStream toServer;
  private final RemoteEndpoint server;

  private Wire(InputStream fromServer, OutputStream toServer, CompletableFuture<Integer> exit) {
    this.toServer = toServer;
    this.exit = exit;
    MessageJsonHandler json = new RawAnswers(Map.of());
    StreamMessageConsumer writer = new StreamMessageConsumer(toServer, json);
    server = new RemoteEndpoint(message -> write(writer, message), new Inbox());
    DaemonThreads.start("editor", () -> new StreamMessageProducer(fromServer, json).listen(server));
  }

  /** Connects to a server that runs on a thread of this JVM and returns its exit code. */
  public static Wire to(BiFunction<InputStream, OutputStream, Integer> serve) {
    try {
      Pipe up = Pipe.open();
      Pipe down = Pipe.open();
      CompletableFuture<Integer> exit =
          CompletableFuture.supplyAsync(
              () -> {
                try (OutputStream out = Channels.newOutputStream(down.sink())) {
                  return serve.apply(buffered(up), out);
                } catch (IOException e) {
                  throw new UncheckedIOException(e);
                }
              },
              work -> DaemonThreads.start("server", work));
      return new Wire(buffered(down), Channels.newOutputStream(up.sink()), exit);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Waits for a result. An error reply is thrown as a {@link ResponseErrorException}. */
  public static <T> T await(CompletableFuture<T> future) {
    try {
      return future.get(PATIENCE_SECONDS, TimeUnit.SECONDS);
    } catch (ExecutionException e) {
      if (e.getCause() instanceof ResponseErrorException reply) {
        throw reply;
      }
      throw new AssertionError(e);
    } catch (InterruptedException | TimeoutException e) {
      throw new AssertionError(e);
    }
  }

  public void notify(String method, @Nullable Object params) {
    server.notify(method, params);
  }

  /** Sends a request without waiting. Cancelling the future sends {@code $/cancelRequest}. */
  public CompletableFuture<Object> send(String method, @Nullable Object params) {
    return server.request(method, params);
  }

  public JsonElement request(String method, @Nullable Object params) {
    return json(await(send(method, params)));
  }

  public <T> T request(String method, @Nullable Object params, Class<T> type) {
    return GSON.fromJson(request(method, params), type);
  }

  /** For a request whose result is an array, or null for none. */
  public <T> List<T> requestList(String method, @Nullable Object params, Class<T> type) {
    JsonElement result = request(method, params);
    return result.isJsonNull()
        ? List.of()
        : result.getAsJsonArray().asList().stream().map(e -> GSON.fromJson(e, type)).toList();
  }

  /** Sets how the editor answers a request of the server. By default it answers null. */
  public void answer(String method, Function<JsonElement, CompletableFuture<?>> answer) {
    answers.put(method, answer);
  }

  /** The parameters of every request or notification of this method so far. */
  public synchronized List<JsonElement> received(String method) {
    return new ArrayList<>(received.getOrDefault(method, List.of()));
  }

  /** The method of every request or notification so far. */
  public synchronized List<String> methods() {
    return List.copyOf(received.keySet());
  }

  /** Waits until the server has sent such a message, now or earlier, and returns the first. */
  public synchronized JsonElement awaitReceived(String method, Predicate<JsonElement> wanted) {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS);
    while (System.nanoTime() < deadline) {
      Optional<JsonElement> found = received(method).stream().filter(wanted).findFirst();
      if (found.isPresent()) {
        return found.get();
      }
      try {
        TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
      } catch (InterruptedException e) {
        throw new AssertionError(e);
      }
    }
    throw new AssertionError("no such " + method + " among " + received(method));
  }

  /** Closes the server's input, as a dying editor does, and returns the server's exit code. */
  public int hangUp() {
    try {
      toServer.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return exitCode();
  }

  /** Waits for the server to end. */
  public int exitCode() {
    return await(exit);
  }

  /** A result of {@link #send} as JSON. */
  public static JsonElement json(@Nullable Object value) {
    return value instanceof JsonElement element ? element : JsonNull.INSTANCE;
  }

  /** Headers are read a byte at a time. */
  private static InputStream buffered(Pipe pipe) {
    return new BufferedInputStream(Channels.newInputStream(pipe.source()));
  }

  private static void write(StreamMessageConsumer writer, Message message) {
    try {
      writer.consume(message);
    } catch (JsonRpcException hungUp) {
      // The server may still ask something as the editor goes, and needs no answer then.
      if (!(message instanceof ResponseMessage)) {
        throw hungUp;
      }
    }
  }

  private synchronized void record(String method, @Nullable Object params) {
    received.computeIfAbsent(method, any -> new ArrayList<>()).add(json(params));
    notifyAll();
  }

  private final class Inbox implements Endpoint {
    @Override
    public CompletableFuture<?> request(String method, @Nullable Object params) {
      record(method, params);
      return answers
          .getOrDefault(method, any -> CompletableFuture.completedFuture(null))
          .apply(json(params));
    }

    @Override
    public void notify(String method, @Nullable Object params) {
      record(method, params);
    }
  }
}
