package dev.proef.runner.hurlengine.call;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proef.core.config.Config;
import dev.proef.core.config.HttpSettings;
import dev.proef.core.engine.Attempt;
import dev.proef.core.engine.Cancellation;
import dev.proef.core.engine.EntryResult;
import dev.proef.core.engine.Failure;
import dev.proef.core.engine.Session;
import dev.proef.core.engine.World;
import dev.proef.core.event.Exchange;
import dev.proef.core.hurl.Entry;
import dev.proef.core.hurl.HurlFile;
import dev.proef.core.hurl.HurlParser;
import dev.proef.core.text.FileId;
import dev.proef.core.text.Source;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Map;

/** One scenario's session of the real engine, which sends Hurl text. */
final class Client implements AutoCloseable {
  private final Session session;
  private final World world = new World(Map.of(), secret -> {});

  Client(Path assets) {
    this(assets, HttpSettings.DEFAULTS, Map.of());
  }

  Client(Path assets, HttpSettings settings, Map<String, String> environment) {
    session =
        new dev.proef.runner.hurlengine.HurlEngine(environment).open(settings, assets.toString());
  }

  /** The settings of an {@code [http]} table with these lines. */
  static HttpSettings settings(String lines) {
    Config config = Config.parse(new Source(new FileId("proef.toml"), "[http]\n" + lines));
    assertThat(config.diagnostics()).isEmpty();
    return config.settings(null).http();
  }

  EntryResult run(String hurl, Cancellation cancellation) {
    HurlFile file = HurlParser.parse(hurl + "\n");
    assertThat(file.errors()).isEmpty();
    Entry entry = file.entries().get(0);
    return session.run(entry, world, cancellation, new Session.Listener() {});
  }

  Attempt attempt(String hurl) {
    return run(hurl, new Cancellation()).last().orElseThrow();
  }

  /** The final response of an entry that must pass. */
  Exchange.Response response(String hurl) {
    Attempt attempt = attempt(hurl);
    assertThat(attempt.failures()).isEmpty();
    return attempt.exchanges().get(attempt.exchanges().size() - 1).response().orElseThrow();
  }

  String body(String hurl) {
    return response(hurl).body().text(StandardCharsets.UTF_8);
  }

  /** The fault and message of an entry that must fail, as in {@code SYSTEM: …}. */
  String error(String hurl) {
    Failure failure = attempt(hurl).error().orElseThrow();
    return failure.fault() + ": " + failure.message();
  }

  @Override
  public void close() {
    session.close();
  }
}
