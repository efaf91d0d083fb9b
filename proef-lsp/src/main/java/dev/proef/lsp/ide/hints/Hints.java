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
import dev.proef.lsp.ide.results.LastResult;
import dev.proef.lsp.ide.results.Tally;
import dev.proef.lsp.ide.symbol.WrittenArguments;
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

  /**
   * A scenario's last run, while the scenario still says what it did then.
   *
   * @param captures by the index of the step that made them, with secrets masked
   */
  public record Ran(LastResult last, Map<Integer, Map<String, String>> captures) {}

  private Hints() {}

  /** Those within a span, in order. */
  public static List<Hint> in(
      Snapshot snapshot, FeatureFile file, Span span, Function<Scenario, Optional<Ran>> runs) {
    List<Hint> hints = new ArrayList<>();
    for (Step step : file.steps()) {
      if (step.span().start() <= span.end() && span.start() <= step.span().end()) {
        WrittenArguments.of(snapshot, step)
            .forEach(it -> parameter(file.source(), it).ifPresent(hints::add));
      }
    }
    // A Background runs in every scenario, and shows what it did in the first that has a result.
    Map<Integer, Hint> results = new HashMap<>();
    for (Scenario scenario : file.scenarios()) {
      runs.apply(scenario)
          .ifPresent(
              ran -> results(scenario, ran).forEach(it -> results.putIfAbsent(it.offset(), it)));
    }
    hints.addAll(results.values());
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
  private static List<Hint> results(Scenario scenario, Ran ran) {
    List<StepResult> steps = ran.last().result().steps();
    ExampleRow example = scenario.example();
    if (example != null) {
      return summary(example.row().span().end(), steps, ran).stream().toList();
    }
    List<Step> then = ran.last().ran().writtenSteps();
    List<Step> now = scenario.writtenSteps();
    Map<Integer, List<StepResult>> byLine =
        steps.stream().collect(Collectors.groupingBy(it -> it.step().sentence().line()));
    List<Hint> hints = new ArrayList<>();
    for (int i = 0; i < then.size(); i++) {
      summary(now.get(i).span().end(), byLine.getOrDefault(then.get(i).line(), List.of()), ran)
          .ifPresent(hints::add);
    }
    return hints;
  }

  private static Optional<Hint> summary(int offset, List<StepResult> steps, Ran ran) {
    Duration time = steps.stream().map(StepResult::duration).reduce(Duration.ZERO, Duration::plus);
    // Skipped steps, and asserts on an earlier step's response, sent nothing of their own.
    if (time.isZero()) {
      return Optional.empty();
    }
    Map<String, String> captured = new LinkedHashMap<>();
    steps.forEach(
        step -> captured.putAll(ran.captures().getOrDefault(step.step().index(), Map.of())));
    StringBuilder label = new StringBuilder(Tally.time(time));
    captured.forEach((name, value) -> label.append(" · ").append(name).append(" = ").append(value));
    return Optional.of(new Hint(offset, label.toString(), false));
  }

  /**
   * A captured value as a hint shows it: short, on one line, and masked if it may be a credential.
   */
  public static String shown(String name, String value) {
    if (Credentials.isSensitive(name)) {
      return Credentials.MASK;
    }
    return CodePoints.shortened(value, VALUE_SHOWN).replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]+", " ");
  }
}
