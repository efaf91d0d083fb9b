package dev.proef.runner.hurlengine.call;

import dev.proef.runner.testing.MockServer;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a server, an asset directory and a client of its own. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
abstract class WithServer {
  final MockServer server = MockServer.start();
  final String get = "GET " + server.url();
  Path assets;
  Client client;

  @BeforeEach
  void openClient(@TempDir Path directory) {
    assets = directory;
    client = new Client(directory);
  }

  @AfterEach
  void closeBoth() {
    client.close();
    server.close();
  }
}
