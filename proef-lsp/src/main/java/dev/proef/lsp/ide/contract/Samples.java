package dev.proef.lsp.ide.contract;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.proef.core.analysis.Snapshot;
import dev.proef.core.event.Exchange;
import dev.proef.core.event.Frame;
import dev.proef.core.event.Place;
import dev.proef.core.event.RunEvent;
import dev.proef.core.openapi.MediaTypes;
import dev.proef.core.oracle.Judge;
import dev.proef.core.text.FileId;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The last JSON response of each request that a project has run, as far as there is room. */
public final class Samples {
  private static final int MAX_BYTES = 16 << 20;
  private static final int BYTES_PER_KEY = 256;

  /**
   * Names a request in a way that survives edits around it.
   *
   * @param owner a macro, a fragment or a scenario
   * @param line the request line, or the sentence
   */
  record Key(FileId file, String owner, String line) {}

  private final Map<Key, Exchange.Body> bodies = new LinkedHashMap<>();
  private long bytes;

  /**
   * @param ran the project as the run saw it
   */
  public void add(Snapshot ran, RunEvent.AttemptFinished event) {
    List<Exchange> exchanges = event.attempt().exchanges();
    Exchange.Response response =
        exchanges.isEmpty() ? null : exchanges.get(exchanges.size() - 1).response().orElse(null);
    if (response == null
        || response.body().size() > Judge.MAX_BODY
        || !MediaTypes.isJson(
            MediaTypes.essence(response.headers().first("Content-Type").orElse("")))) {
      return;
    }
    keep(
        new Key(event.scenario().file(), event.scenario().name(), event.step().text()),
        response.body());
    Place place = event.attempt().place();
    List<Frame> stack = event.step().stack();
    if (place != null) {
      ran.source(place.file())
          .map(source -> source.trimmedLineAt(place.location().span().start()).of(source.text()))
          .ifPresent(
              line ->
                  keep(
                      new Key(place.file(), stack.get(stack.size() - 1).name(), line),
                      response.body()));
    }
  }

  Optional<JsonNode> of(Key key) {
    Exchange.Body body = bodies.get(key);
    try {
      return body == null
          ? Optional.empty()
          : Optional.of(new ObjectMapper().readTree(body.bytes()));
    } catch (IOException malformed) {
      return Optional.empty();
    }
  }

  private void keep(Key key, Exchange.Body body) {
    forget(key);
    bodies.put(key, body);
    bytes += body.size() + BYTES_PER_KEY;
    while (bytes > MAX_BYTES) {
      forget(bodies.keySet().iterator().next());
    }
  }

  private void forget(Key key) {
    Exchange.Body old = bodies.remove(key);
    bytes -= old == null ? 0 : old.size() + BYTES_PER_KEY;
  }
}
