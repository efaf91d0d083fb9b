package dev.proef.runner.hurlengine.call;

import dev.proef.core.testing.Checkout;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** A real proxy on loopback, for the user {@code ann:pw}. */
final class Tinyproxy implements AutoCloseable {
  final int port;
  private final Process process;

  private Tinyproxy(Path directory) throws IOException {
    try (ServerSocket free = Nginx.freePort()) {
      port = free.getLocalPort();
    }
    Path settings =
        Files.writeString(
            directory.resolve("tinyproxy.conf"),
            "Listen 127.0.0.1\nPort " + port + "\nBasicAuth ann pw\nLogLevel Info\n");
    process =
        new ProcessBuilder(
                Checkout.program("tinyproxy").toString(), "-d", "-c", settings.toString())
            .redirectErrorStream(true)
            .start();
  }

  static Tinyproxy start(Path directory) throws IOException {
    // Another program can take the port between our choosing it and the proxy's binding it.
    StringBuilder log = new StringBuilder();
    for (int tries = 0; tries < 3; tries++) {
      Tinyproxy proxy = new Tinyproxy(directory);
      BufferedReader lines = proxy.process.inputReader(StandardCharsets.UTF_8);
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        if (line.contains("Accepting connections")) {
          return proxy;
        }
        log.append(line).append('\n');
      }
    }
    throw new AssertionError("tinyproxy did not start:\n" + log);
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
