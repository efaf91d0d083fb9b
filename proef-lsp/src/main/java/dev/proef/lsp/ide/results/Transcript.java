package dev.proef.lsp.ide.results;

import dev.proef.core.event.AttemptResult;
import dev.proef.core.event.Exchange;
import dev.proef.core.event.StepInfo;
import dev.proef.core.text.CodePoints;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The exchanges of one scenario as short readable text: the last attempt of each entry. */
public final class Transcript {
  private static final int BODY_SHOWN = 4000;

  private record Part(int step, String text) {}

  private final Map<Integer, Part> byEntry = new TreeMap<>();

  public void add(StepInfo step, AttemptResult attempt) {
    List<String> lines = new ArrayList<>();
    for (Exchange exchange : attempt.exchanges()) {
      Exchange.Request request = exchange.request();
      message(request.method() + " " + request.url(), request.headers(), request.body(), lines);
      exchange
          .response()
          .ifPresent(
              it ->
                  message(
                      (it.version() + " " + it.status() + " " + it.reason()).strip(),
                      it.headers(),
                      it.body(),
                      lines));
    }
    byEntry.put(attempt.entry(), new Part(step.index(), String.join("\n", lines)));
  }

  List<String> of(StepInfo step) {
    return byEntry.values().stream()
        .filter(part -> part.step == step.index() && !part.text.isEmpty())
        .map(Part::text)
        .toList();
  }

  private static void message(
      String first, Exchange.Headers headers, Exchange.Body body, List<String> lines) {
    lines.add(first);
    headers.all().forEach(header -> lines.add(header.name() + ": " + header.value()));
    if (!body.isEmpty()) {
      String start =
          new String(
              body.bytes(), 0, Math.min(body.size(), 4 * BODY_SHOWN + 4), StandardCharsets.UTF_8);
      lines.add("");
      lines.add(
          start.indexOf('\0') >= 0
              ? "(" + body.size() + " bytes)"
              : CodePoints.shortened(start, BODY_SHOWN).stripTrailing());
    }
    lines.add("");
  }
}
