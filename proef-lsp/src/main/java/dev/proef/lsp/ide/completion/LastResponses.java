package dev.proef.lsp.ide.completion;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proef.core.event.AttemptResult;
import dev.proef.core.event.Exchange;
import dev.proef.core.event.Frame;
import dev.proef.core.event.Place;
import dev.proef.core.feature.Scenario;
import dev.proef.core.json.JsonReader;
import dev.proef.core.openapi.MediaTypes;
import dev.proef.core.oracle.ContractJudge;
import dev.proef.core.text.FileId;
import dev.proef.lsp.ide.results.AttemptCache.Kept;
import dev.proef.lsp.ide.results.LastRun;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Finds a request's latest JSON response among a project's last runs. */
public record LastResponses(Supplier<List<LastRun>> runs) {
  /** Names a request in a way that survives edits around it. */
  sealed interface Key {
    boolean names(LastRun last, Kept kept);
  }

  /** What a sentence sent in one scenario. */
  record OfSentence(Scenario scenario, String text) implements Key {
    @Override
    public boolean names(LastRun last, Kept kept) {
      return kept.step().text().equals(text)
          && last.ran().id().file().equals(scenario.id().file())
          && last.ran().key().equals(scenario.key());
    }
  }

  /**
   * A request as it is written.
   *
   * @param owner a macro or a fragment
   */
  record OfLine(FileId file, String owner, String line) implements Key {
    @Override
    public boolean names(LastRun last, Kept kept) {
      Place place = kept.attempt().place();
      List<Frame> stack = kept.step().stack();
      return place != null
          && stack.get(stack.size() - 1).name().equals(owner)
          && place.file().equals(file)
          && last.snapshot()
              .source(file)
              .map(it -> it.trimmedLineAt(place.location().span().start()).of(it.text()))
              .equals(Optional.of(line));
    }
  }

  Optional<JsonNode> of(Key key) {
    Exchange.Body latest = null;
    int number = 0;
    for (LastRun last : runs.get()) {
      for (Kept kept : last.attempts().kept()) {
        Exchange.Body body =
            last.number() >= number && key.names(last, kept) ? json(kept.attempt()) : null;
        if (body != null) {
          latest = body;
          number = last.number();
        }
      }
    }
    try {
      return latest == null
          ? Optional.empty()
          : Optional.of(JsonReader.exact(latest.text(StandardCharsets.UTF_8)));
    } catch (IOException malformed) {
      return Optional.empty();
    }
  }

  private static Exchange.@Nullable Body json(AttemptResult attempt) {
    return Exchange.lastResponse(attempt.exchanges())
        .filter(it -> it.body().size() <= ContractJudge.MAX_BODY)
        .filter(
            it ->
                MediaTypes.isJson(
                    MediaTypes.essence(it.headers().first("Content-Type").orElse(""))))
        .map(Exchange.Response::body)
        .orElse(null);
  }
}
