package dev.proef.lsp.ide.hints;

import dev.proef.core.analysis.Snapshot;
import dev.proef.core.bind.Binding;
import dev.proef.core.event.StepResult;
import dev.proef.core.feature.ExampleRow;
import dev.proef.core.feature.FeatureFile;
import dev.proef.core.feature.Scenario;
import dev.proef.core.feature.Step;
import dev.proef.core.pattern.SentencePattern;
import dev.proef.core.template.Credentials;
import dev.proef.core.text.CodePoints;
import dev.proef.core.text.Source;
import dev.proef.core.text.Span;
import dev.proef.lsp.ide.results.AttemptCache;
import dev.proef.lsp.ide.results.LastRun;
import dev.proef.lsp.ide.results.ResultText;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The hints of a feature. */
public final class Hints {
  /** How many characters of a captured value are shown. */
  public static final int VALUE_SHOWN = 40;

  /** What a run has to say at the end of a line, which may be nothing. */
  private record Outcome(int run, Optional<Hint> hint) {}

  private Hints() {}

  /** Those within a span, in order. */
  public static List<Hint> in(
      Snapshot snapshot, FeatureFile file, Span span, Function<Scenario, Optional<LastRun>> runs) {
    List<Hint> hints = new ArrayList<>();
    for (Step step : file.stepsOn(span)) {
      if (step.span().meets(span)) {
        snapshot
            .bind(step)
            .captures()
            .forEach(it -> parameter(file.source(), it).ifPresent(hints::add));
      }
    }
    // A Background runs in every scenario, and shows what it did in the latest run.
    Map<Integer, Outcome> outcomes = new HashMap<>();
    for (Scenario scenario : file.scenarios()) {
      if (scenario.meets(span)) {
        runs.apply(scenario).ifPresent(last -> outcomes(scenario, last, outcomes));
      }
    }
    outcomes.values().forEach(outcome -> outcome.hint.ifPresent(hints::add));
    return hints.stream()
        .filter(it -> span.touches(it.offset()))
        .sorted(Comparator.comparingInt(Hint::offset))
        .toList();
  }

  private static Optional<Hint> parameter(Source source, Binding.Argument argument) {
    String value = argument.value().text();
    if (value.equals("<" + argument.name() + ">")) {
      return Optional.empty();
    }
    return argument
        .value()
        .location()
        .map(it -> SentencePattern.withQuotes(source.text(), it.span()).start())
        .map(start -> new Hint(start, argument.name() + ":", true));
  }

  /** The rows of an outline share its steps, so each row sums up its own run. */
  private static void outcomes(Scenario scenario, LastRun last, Map<Integer, Outcome> outcomes) {
    Map<Integer, List<StepResult>> byOffset = new HashMap<>();
    ExampleRow example = scenario.example();
    if (example != null) {
      byOffset.put(example.row().span().end(), last.steps());
    } else {
      List<Step> then = last.ran().writtenSteps();
      List<Step> now = scenario.writtenSteps();
      Map<Integer, List<StepResult>> byLine =
          last.steps().stream().collect(Collectors.groupingBy(it -> it.step().sentence().line()));
      for (int i = 0; i < then.size(); i++) {
        byOffset.put(now.get(i).span().end(), byLine.getOrDefault(then.get(i).line(), List.of()));
      }
    }
    Map<Integer, Map<String, String>> captures = new HashMap<>();
    for (AttemptCache.Kept kept : last.attempts().kept()) {
      captures
          .computeIfAbsent(kept.step().index(), step -> new LinkedHashMap<>())
          .putAll(kept.attempt().captures());
    }
    byOffset.forEach(
        (offset, steps) -> {
          Outcome other = outcomes.get(offset);
          if (other == null
              || other.run < last.number()
              || (other.run == last.number() && other.hint.isEmpty())) {
            outcomes.put(offset, new Outcome(last.number(), summary(offset, steps, captures)));
          }
        });
  }

  private static Optional<Hint> summary(
      int offset, List<StepResult> steps, Map<Integer, Map<String, String>> captures) {
    Duration time = steps.stream().map(StepResult::duration).reduce(Duration.ZERO, Duration::plus);
    // Skipped steps, and asserts on an earlier step's response, sent nothing of their own.
    if (time.isZero()) {
      return Optional.empty();
    }
    Map<String, String> captured = new LinkedHashMap<>();
    steps.forEach(step -> captured.putAll(captures.getOrDefault(step.step().index(), Map.of())));
    StringBuilder label = new StringBuilder(ResultText.time(time));
    captured.forEach(
        (name, value) -> label.append(" · ").append(name).append(" = ").append(shown(name, value)));
    return Optional.of(new Hint(offset, label.toString(), false));
  }

  /**
   * A captured value as a hint shows it: short, on one line, and masked if it may be a credential.
   */
  private static String shown(String name, String value) {
    if (Credentials.isSensitive(name)) {
      return Credentials.MASK;
    }
    return CodePoints.shortened(value, VALUE_SHOWN).replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]+", " ");
  }
}
