package dev.proef.bench.drive;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;

/** JSON-RPC with a language server's process. Its own requests get an empty answer. */
final class Wire {
  private static final ObjectMapper JSON = new ObjectMapper();

  private final OutputStream out;
  private final AtomicInteger ids = new AtomicInteger();
  private final Map<Integer, CompletableFuture<JsonNode>> pending = new ConcurrentHashMap<>();

  Wire(Process server, BiConsumer<String, JsonNode> notifications) {
    out = server.getOutputStream();
    Thread reader =
        new Thread(() -> listen(new BufferedInputStream(server.getInputStream()), notifications));
    reader.setDaemon(true);
    reader.start();
  }

  /** The whole response, with its {@code result} or {@code error}. */
  CompletableFuture<JsonNode> request(String method, Object params) throws IOException {
    int id = ids.incrementAndGet();
    CompletableFuture<JsonNode> response = new CompletableFuture<>();
    pending.put(id, response);
    send(Map.of("jsonrpc", "2.0", "id", id, "method", method, "params", params));
    return response;
  }

  void tell(String method, Object params) throws IOException {
    send(Map.of("jsonrpc", "2.0", "method", method, "params", params));
  }

  private synchronized void send(Object message) throws IOException {
    byte[] body = JSON.writeValueAsBytes(message);
    out.write(("Content-Length: " + body.length + "\r\n\r\n").getBytes(StandardCharsets.US_ASCII));
    out.write(body);
    out.flush();
  }

  private void listen(InputStream in, BiConsumer<String, JsonNode> notifications) {
    try {
      while (true) {
        JsonNode message = JSON.readTree(in.readNBytes(contentLength(in)));
        if (!message.has("id")) {
          notifications.accept(message.path("method").asText(), message.path("params"));
        } else if (message.has("method")) {
          send(Map.of("jsonrpc", "2.0", "id", message.get("id"), "result", JSON.nullNode()));
        } else {
          Optional.ofNullable(pending.remove(message.get("id").asInt()))
              .ifPresent(waiting -> waiting.complete(message));
        }
      }
    } catch (IOException e) {
      pending.values().forEach(waiting -> waiting.completeExceptionally(e));
    }
  }

  private static int contentLength(InputStream in) throws IOException {
    StringBuilder head = new StringBuilder();
    while (head.indexOf("\r\n\r\n", head.length() - 4) < 0) {
      int b = in.read();
      if (b < 0) {
        throw new EOFException("the server closed its output");
      }
      head.append((char) b);
    }
    return Integer.parseInt(head.toString().replaceAll("(?si).*content-length: *([0-9]+).*", "$1"));
  }
}
