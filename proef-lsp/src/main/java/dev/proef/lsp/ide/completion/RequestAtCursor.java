package dev.proef.lsp.ide.completion;

import dev.proef.core.analysis.Snapshot;
import dev.proef.core.bind.Binding;
import dev.proef.core.feature.Scenario;
import dev.proef.core.feature.Step;
import dev.proef.core.hurl.Entry;
import dev.proef.core.hurl.HurlParser;
import dev.proef.core.lower.LoweredStep;
import dev.proef.core.openapi.Operation;
import dev.proef.core.openapi.Shape;
import dev.proef.core.openapi.WrittenUrl;
import dev.proef.core.pack.Macro;
import dev.proef.core.text.FileId;
import dev.proef.lsp.ide.cursor.CursorInHurl;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A request whose reply the cursor is about.
 *
 * @param text what the entry was parsed from
 */
record RequestAtCursor(Entry entry, String text, LastResponses.Key sample) {
  /** An {@code expect:} macro may follow any number of requests; a few tell enough. */
  private static final int MOST_USES = 5;

  /** The last request that a scenario sends on the lines above an offset of its feature. */
  static Optional<RequestAtCursor> above(Snapshot snapshot, Scenario scenario, int offset) {
    return snapshot.preparer().lower(scenario).steps().stream()
        .filter(
            it -> !it.isExpect() && !it.skipped() && it.sentence().location().span().end() < offset)
        .reduce((a, b) -> b)
        .flatMap(step -> of(scenario, step));
  }

  /** The requests that the first few uses of an {@code expect:} macro follow. */
  static List<RequestAtCursor> before(Snapshot snapshot, Macro macro) {
    String word =
        Stream.ofNullable(macro.match())
            .flatMap(
                it -> Arrays.stream(it.text().text().replaceAll("\\{[^}]*}", " ").split("\\s+")))
            .max(Comparator.comparingInt(String::length))
            .orElse("");
    List<RequestAtCursor> found = new ArrayList<>();
    for (FileId file : snapshot.featureIds()) {
      if (!snapshot.inputs().texts().getOrDefault(file, "").contains(word)) {
        continue;
      }
      for (Scenario scenario : snapshot.scenarios(file)) {
        for (Step step : scenario.steps()) {
          if (step.text().contains(word)
              && snapshot.bind(step) instanceof Binding.Bound bound
              && bound.macro().location().equals(macro.location())) {
            above(snapshot, scenario, step.location().span().start()).ifPresent(found::add);
          }
          if (found.size() == MOST_USES) {
            return found;
          }
        }
      }
    }
    return found;
  }

  private static Optional<RequestAtCursor> of(Scenario scenario, LoweredStep step) {
    String text = step.payload().text().text();
    LastResponses.Key key = new LastResponses.OfSentence(scenario, step.sentence().text());
    return CursorInHurl.inFile(HurlParser.parse(text), text.length())
        .entry()
        .map(entry -> new RequestAtCursor(entry, text, key));
  }

  Optional<WrittenUrl> url(Snapshot snapshot) {
    return snapshot
        .api()
        .flatMap(api -> WrittenUrl.of(api, entry.request().url(), text, snapshot::resolve));
  }

  Optional<Operation> operation(Snapshot snapshot) {
    return url(snapshot).flatMap(url -> url.operation(entry.request().method().text()));
  }

  Optional<Shape> reply(Snapshot snapshot) {
    return operation(snapshot).map(it -> it.responseBody(entry.expectedStatus()));
  }
}
