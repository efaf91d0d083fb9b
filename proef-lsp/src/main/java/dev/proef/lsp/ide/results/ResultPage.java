package dev.proef.lsp.ide.results;

import dev.proef.core.event.Check;
import dev.proef.core.event.ScenarioResult;
import dev.proef.core.event.Status;
import dev.proef.core.event.StepResult;
import dev.proef.core.feature.ScenarioId;
import dev.proef.lsp.ide.markdown.Markdown;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Results as a Markdown page, for editors that have no response view. It reads well unrendered. */
public final class ResultPage {
  private ResultPage() {}

  /** Failures come first. */
  public static String of(
      List<ScenarioResult> results, Function<ScenarioId, Optional<Transcript>> transcripts) {
    Markdown page = new Markdown().add("# Last result: " + Tally.of(results, results.size()));
    results.stream()
        .sorted(Comparator.comparing(result -> result.status() != Status.FAILED))
        .forEach(result -> scenario(result, transcripts.apply(result.scenario().id()), page));
    return page + "\n";
  }

  private static void scenario(
      ScenarioResult result, Optional<Transcript> transcript, Markdown page) {
    page.add("## " + Tally.mark(result.status()) + " " + Markdown.text(result.scenario().name()));
    page.add(Markdown.code(result.scenario().file() + ":" + result.scenario().place().line()));
    Stream.of(result.reason(), result.faultMessage())
        .filter(Objects::nonNull)
        .forEach(note -> page.add(Markdown.text(note)));
    if (!result.propertyReport().isEmpty()) {
      page.fence("text", String.join("\n", result.propertyReport()));
    }
    for (StepResult step : result.steps()) {
      String label = step.step().label() == null ? "" : " › " + Markdown.text(step.step().label());
      String time = step.duration().isZero() ? "" : " (" + Tally.time(step.duration()) + ")";
      page.add(
          "### "
              + Tally.mark(step.status())
              + " "
              + Markdown.text(step.step().text())
              + label
              + time);
      if (step.status() == Status.FAILED || step.status() == Status.WARNED) {
        page.fence("text", LastResult.explain(step));
        step.failures().stream()
            .map(Check::place)
            .filter(Objects::nonNull)
            .forEach(place -> page.add("At " + Markdown.code(place.file() + ":" + place.line())));
      }
      transcript.ifPresent(it -> it.of(step.step()).forEach(text -> page.fence("http", text)));
      if (transcript.isEmpty() && step.response() != null) {
        page.fence("http", step.response());
      }
      if (step.curl() != null) {
        page.fence("sh", step.curl());
      }
    }
  }
}
