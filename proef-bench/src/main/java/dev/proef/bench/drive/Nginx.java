package dev.proef.bench.drive;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;

/** An nginx on loopback that gives every request the same small JSON answer. */
public final class Nginx implements AutoCloseable {
  private static final String CONFIG =
      """
      daemon off;
      master_process off;
      pid nginx.pid;
      events { worker_connections 1024; }
      http {
        access_log off;
        client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .;
        uwsgi_temp_path .; scgi_temp_path .;
        server {
          listen 127.0.0.1:%d;
          default_type application/json;
          return 200 '{"id":1,"name":"item"}';
        }
      }
      """;

  private final Process process;
  private final int port;

  public Nginx(String program, Path directory) throws IOException, InterruptedException {
    InetAddress loopback = InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
    try (ServerSocket free = new ServerSocket(0, 1, loopback)) {
      port = free.getLocalPort();
    }
    Path config =
        Files.writeString(
            Files.createDirectories(directory).resolve("nginx.conf"), CONFIG.formatted(port));
    process =
        new ProcessBuilder(
                program, "-p", directory.toString(), "-e", "stderr", "-c", config.toString())
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    while (!accepts(loopback)) {
      if (!process.isAlive()) {
        throw new IOException("nginx did not start");
      }
      Thread.sleep(20);
    }
  }

  public String url() {
    return "http://127.0.0.1:" + port;
  }

  @Override
  public void close() {
    process.destroy();
    process.onExit().join();
  }

  private boolean accepts(InetAddress address) {
    try (Socket socket = new Socket(address, port)) {
      return socket.isConnected();
    } catch (IOException e) {
      return false;
    }
  }
}
