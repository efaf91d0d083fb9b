package dev.proef.runner.testing;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What a {@link MockServer} answers. It adds only {@code Content-Length}. */
public final class Reply {
  /** Writes whatever it likes to the connection, which is closed afterwards. */
  @FunctionalInterface
  public interface Script {
    void run(Socket socket) throws IOException, InterruptedException;
  }

  private final int status;
  private final List<String> headers;
  private final byte[] body;
  private final Optional<Script> script;

  private Reply(int status, List<String> headers, byte[] body, Optional<Script> script) {
    this.status = status;
    this.headers = headers;
    this.body = body;
    this.script = script;
  }

  public static Reply status(int status) {
    return new Reply(status, List.of(), new byte[0], Optional.empty());
  }

  public static Reply ok() {
    return status(200);
  }

  public static Reply json(String body) {
    return ok().withHeader("Content-Type", "application/json").withBody(body);
  }

  public static Reply text(String body) {
    return ok().withHeader("Content-Type", "text/plain; charset=utf-8").withBody(body);
  }

  public static Reply redirect(int status, String location) {
    return status(status).withHeader("Location", location);
  }

  public static Reply script(Script script) {
    return new Reply(0, List.of(), new byte[0], Optional.of(script));
  }

  /** Sends exactly this text, status line included, and closes the connection. */
  public static Reply raw(String response) {
    return script(
        socket -> socket.getOutputStream().write(response.getBytes(StandardCharsets.UTF_8)));
  }

  /**
   * Sends exactly these texts: the first at once, the next if another request begins on the
   * connection, and then the last once the client has hung up.
   */
  public static Reply inTurns(String first, String next, String last) {
    return script(
        socket -> {
          socket.getOutputStream().write(first.getBytes(StandardCharsets.UTF_8));
          if (socket.getInputStream().read() >= 0) {
            socket.getOutputStream().write(next.getBytes(StandardCharsets.UTF_8));
            socket.getInputStream().readAllBytes();
            socket.getOutputStream().write(last.getBytes(StandardCharsets.UTF_8));
          }
        });
  }

  /** Never answers, and ends when the client hangs up. */
  public static Reply hang() {
    return script(
        socket -> socket.getInputStream().transferTo(java.io.OutputStream.nullOutputStream()));
  }

  public Reply withStatus(int newStatus) {
    return new Reply(newStatus, headers, body, script);
  }

  public Reply withHeader(String name, String value) {
    List<String> more = new ArrayList<>(headers);
    more.add(name + ": " + value);
    return new Reply(status, more, body, script);
  }

  public Reply withBody(String text) {
    return withBody(text.getBytes(StandardCharsets.UTF_8));
  }

  public Reply withBody(byte[] bytes) {
    return new Reply(status, headers, bytes.clone(), script);
  }

  /** Returns whether the connection stays open. */
  boolean writeTo(Socket socket, Received request) throws IOException, InterruptedException {
    if (script.isPresent()) {
      script.get().run(socket);
      return false;
    }
    boolean bodiless = status == 204 || status == 304;
    StringBuilder head = new StringBuilder("HTTP/1.1 " + status + " Mock\r\n");
    headers.forEach(header -> head.append(header).append("\r\n"));
    head.append(bodiless ? "\r\n" : "Content-Length: " + body.length + "\r\n\r\n");
    ByteArrayOutputStream whole = new ByteArrayOutputStream();
    whole.write(head.toString().getBytes(StandardCharsets.UTF_8));
    if (!bodiless && !request.method().equals("HEAD")) {
      whole.write(body);
    }
    whole.writeTo(socket.getOutputStream());
    return request.requestLine().endsWith("1.1") && !headers.contains("Connection: close");
  }
}
