package dev.proef.runner.testing;

import dev.proef.core.event.Exchange;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/**
 * An HTTP/1.1 server on a free loopback port, which records each request exactly as it arrived.
 *
 * <pre>{@code
 * try (MockServer server = MockServer.start()) {
 *   server.on("GET /ping", request -> Reply.json("{}"));
 *   run(server.url() + "/ping");
 *   assertThat(server.requests()).hasSize(1);
 * }
 * }</pre>
 *
 * Each connection has a thread, so a handler may block. Closing the server interrupts it.
 */
public final class MockServer implements AutoCloseable {
  /** Answers one request. */
  @FunctionalInterface
  public interface Handler {
    Reply handle(Received request) throws Exception;
  }

  private final ServerSocket listener;
  private final ExecutorService threads =
      Executors.newCachedThreadPool(
          task -> {
            Thread thread = new Thread(task, "mock-server");
            thread.setDaemon(true);
            return thread;
          });
  private final Map<String, Handler> routes = new ConcurrentHashMap<>();
  private final List<Socket> sockets = new CopyOnWriteArrayList<>();
  private final List<Received> requests = new ArrayList<>();
  private volatile Handler fallback = request -> Reply.status(404);

  private MockServer(ServerSocket listener) {
    this.listener = listener;
  }

  public static MockServer start() {
    try {
      MockServer server = new MockServer(new ServerSocket(0, 512, loopback()));
      server.threads.execute(server::accept);
      return server;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static InetAddress loopback() throws IOException {
    return InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
  }

  /** Sets the handler of {@code "GET /path"}, or of {@code "/path"} for every method. */
  public MockServer on(String route, Handler handler) {
    routes.put(route, handler);
    return this;
  }

  /** Sets the handler of requests without a route, which otherwise get a 404. */
  public MockServer otherwise(Handler handler) {
    fallback = handler;
    return this;
  }

  public int port() {
    return listener.getLocalPort();
  }

  /** The base URL, without a final slash. */
  public String url() {
    return "http://127.0.0.1:" + port();
  }

  /** The requests so far, in order of arrival. Each is recorded before its handler runs. */
  public synchronized List<Received> requests() {
    return List.copyOf(requests);
  }

  public synchronized Received lastRequest() {
    return requests.get(requests.size() - 1);
  }

  public synchronized void clearRequests() {
    requests.clear();
  }

  /** Waits until at least this many requests have arrived, and fails after a minute. */
  public synchronized List<Received> awaitRequests(int count) throws InterruptedException {
    long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(1);
    while (requests.size() < count) {
      long left = deadline - System.nanoTime();
      if (left <= 0) {
        throw new AssertionError("expected " + count + " requests, got " + requests);
      }
      TimeUnit.NANOSECONDS.timedWait(this, left);
    }
    return requests();
  }

  /** Closes every open connection, as a server does with idle ones, and keeps listening. */
  public void dropConnections() {
    for (Socket socket : sockets) {
      try {
        socket.close();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  @Override
  public void close() {
    try {
      listener.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    dropConnections();
    threads.shutdownNow();
  }

  private void accept() {
    try {
      for (int count = 1; ; count++) {
        Socket socket = listener.accept();
        sockets.add(socket);
        int connection = count;
        threads.execute(() -> serve(socket, connection));
      }
    } catch (IOException | java.util.concurrent.RejectedExecutionException closed) {
      // The server was closed.
    }
  }

  private void serve(Socket socket, int connection) {
    try (socket) {
      socket.setTcpNoDelay(true);
      InputStream in = new BufferedInputStream(socket.getInputStream());
      boolean open = true;
      while (open) {
        Received request = read(in, socket.getOutputStream(), connection);
        if (socket.isClosed()) {
          // A read that was blocked when its connection was dropped can still deliver a request.
          return;
        }
        synchronized (this) {
          requests.add(request);
          notifyAll();
        }
        open = answer(request).writeTo(socket, request);
      }
    } catch (IOException | InterruptedException gone) {
      // The client hung up, or the server was closed.
    } finally {
      sockets.remove(socket);
    }
  }

  private Reply answer(Received request) throws InterruptedException {
    Handler anyMethod = routes.getOrDefault(request.path(), fallback);
    Handler handler = routes.getOrDefault(request.method() + " " + request.path(), anyMethod);
    try {
      return handler.handle(request);
    } catch (InterruptedException e) {
      throw e;
    } catch (Exception e) {
      return Reply.text("the handler failed: " + e).withStatus(500);
    }
  }

  private static Received read(InputStream in, OutputStream out, int connection)
      throws IOException {
    String requestLine = line(in);
    List<String> headers = new ArrayList<>();
    for (String line = line(in); !line.isEmpty(); line = line(in)) {
      headers.add(line);
    }
    Received head = new Received(requestLine, headers, Exchange.Body.EMPTY, connection);
    if (head.header("Expect").equalsIgnoreCase("100-continue")) {
      out.write("HTTP/1.1 100 Continue\r\n\r\n".getBytes(StandardCharsets.US_ASCII));
    }
    String length = head.header("Content-Length");
    byte[] body =
        head.header("Transfer-Encoding").equalsIgnoreCase("chunked")
            ? chunks(in)
            : in.readNBytes(length.matches("\\d{1,9}") ? Integer.parseInt(length) : 0);
    return new Received(requestLine, headers, Exchange.Body.wrap(body), connection);
  }

  private static byte[] chunks(InputStream in) throws IOException {
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    int size;
    do {
      size = Integer.parseInt(line(in), 16);
      body.write(in.readNBytes(size));
      line(in);
    } while (size > 0);
    return body.toByteArray();
  }

  private static String line(InputStream in) throws IOException {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    for (int b = in.read(); b != '\n'; b = in.read()) {
      if (b < 0) {
        throw new EOFException();
      }
      if (b != '\r') {
        line.write(b);
      }
    }
    return line.toString(StandardCharsets.UTF_8);
  }
}
