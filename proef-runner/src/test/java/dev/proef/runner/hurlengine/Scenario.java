package dev.proef.runner.hurlengine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proef.core.config.HttpSettings;
import dev.proef.core.engine.Cancellation;
import dev.proef.core.engine.EntryResult;
import dev.proef.core.engine.Failure;
import dev.proef.core.engine.Session;
import dev.proef.core.engine.Value;
import dev.proef.core.engine.World;
import dev.proef.core.hurl.HurlFile;
import dev.proef.core.hurl.HurlParser;
import dev.proef.runner.testing.MockServer;
import dev.proef.runner.testing.Reply;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** One session against a server of its own, for tests of what the corpus cannot record. */
final class Scenario implements AutoCloseable {
  final MockServer server = MockServer.start();
  final List<String> secrets = new ArrayList<>();
  final World world = new World(Map.of("base", Value.of(server.url())), secrets::add);
  final Cancellation cancellation = new Cancellation();
  final Session session;

  Scenario(Path assets) {
    session = new HurlEngine(Map.of()).open(HttpSettings.DEFAULTS, assets.toString());
  }

  EntryResult run(String hurl) {
    return run(hurl, new Session.Listener() {});
  }

  EntryResult run(String hurl, Session.Listener listener) {
    HurlFile file = HurlParser.parse(hurl);
    assertThat(file.errors()).isEmpty();
    return session.run(file.entries().get(0), world, cancellation, listener);
  }

  /** The only failure of an entry whose response section holds these lines. */
  Failure failure(Reply reply, String lines) {
    server.otherwise(request -> reply);
    List<Failure> failures = run("GET {{base}}/\nHTTP 200\n" + lines).failures();
    assertThat(failures).hasSize(1);
    return failures.get(0);
  }

  @Override
  public void close() {
    session.close();
    server.close();
  }
}
