package dev.proef.bench.drive;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/** A server that answers as {@link Nginx} does, and notes when the first request arrived. */
public final class Probe implements AutoCloseable {
  private static final byte[] BODY =
      "{\"id\":1,\"name\":\"item\"}".getBytes(StandardCharsets.UTF_8);

  private final HttpServer server;
  private final AtomicLong first = new AtomicLong();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private long start;

  public Probe() throws IOException {
    this(Duration.ZERO);
  }

  /** One that takes its time over each answer, and serves connections side by side. */
  public Probe(Duration delay) throws IOException {
    System.setProperty("sun.net.httpserver.nodelay", "true");
    server =
        HttpServer.create(
            new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          first.compareAndSet(0, System.nanoTime());
          LockSupport.parkNanos(delay.toNanos());
          try (exchange) {
            exchange.getResponseHeaders().set("Content-Type", "application/json");
            exchange.sendResponseHeaders(200, BODY.length);
            exchange.getResponseBody().write(BODY);
          }
        });
    server.setExecutor(delay.isZero() ? null : threads);
    server.start();
  }

  public String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  /** Starts the clock. */
  public void arm() {
    first.set(0);
    start = System.nanoTime();
  }

  /** The milliseconds from {@link #arm} to the first request, which must have come. */
  public double millisToFirstRequest() throws IOException {
    if (first.get() == 0) {
      throw new IOException("the run sent no request");
    }
    return (first.get() - start) / 1e6;
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdown();
  }
}
