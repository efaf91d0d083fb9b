package dev.proef.cli.app;

import dev.proef.core.config.Config;
import dev.proef.core.feature.FeatureFile;
import dev.proef.core.json.JsonReader;
import dev.proef.core.pack.Builtins;
import dev.proef.core.text.FileId;
import dev.proef.core.text.Hashes;
import dev.proef.core.text.Source;
import java.nio.channels.spi.SelectorProvider;
import java.util.Objects;

/**
 * Sets up libraries on another core, in the order that a run needs them, while the main thread sets
 * up the command line or the protocol. Nothing waits for it, and nothing depends on it.
 */
final class HeadStart implements Runnable {
  static void begin() {
    if (Runtime.getRuntime().availableProcessors() > 1) {
      Thread thread = new Thread(new HeadStart(), "proef-head-start");
      thread.setDaemon(true);
      // The main thread meets the same failure, and reports it.
      thread.setUncaughtExceptionHandler((it, failure) -> {});
      thread.start();
    }
  }

  @Override
  public void run() {
    FileId sample = new FileId("sample");
    Config.parse(new Source(sample, "[run]\nsuite = \"s\"\n"));
    Objects.requireNonNull(Builtins.PACK);
    FeatureFile.parse(new Source(sample, "Feature: F\nScenario: S\nWhen it starts\n"));
    JsonReader.object("{\"a\": 1}");
    Hashes.digest("SHA-256");
    SelectorProvider.provider();
  }
}
