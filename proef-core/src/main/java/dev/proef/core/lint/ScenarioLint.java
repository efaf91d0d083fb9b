package dev.proef.core.lint;

import dev.proef.core.bind.Binding;
import dev.proef.core.bind.Vocabulary;
import dev.proef.core.diag.Code;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.diag.Fix;
import dev.proef.core.diag.Spelling;
import dev.proef.core.feature.Scenario;
import dev.proef.core.feature.Step;
import dev.proef.core.lower.LoweredScenario;
import dev.proef.core.lower.LoweredScenario.Cleanup;
import dev.proef.core.lower.LoweredStep;
import dev.proef.core.lower.LoweringDiagnostics;
import dev.proef.core.lower.StepVariable;
import dev.proef.core.text.CodePoints;
import dev.proef.core.text.Location;
import dev.proef.core.text.MappedText;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The warnings that need a scenario's values and the order of its steps. One serves a feature. */
public final class ScenarioLint {
  private final LoweringDiagnostics findings;
  private final Vocabulary vocabulary;
  private final Predicate<String> isGlobal;
  private final Set<String> captured;
  private final Map<Map.Entry<String, Location>, Diagnostic> unknown = new HashMap<>();
  private boolean readsGlobals;

  /**
   * Reports to {@code findings}.
   *
   * @param isGlobal whether a global of that name is saved, or some step saves one
   * @param captured the names that some request of the project captures
   */
  public ScenarioLint(
      LoweringDiagnostics findings,
      Vocabulary vocabulary,
      Predicate<String> isGlobal,
      Set<String> captured) {
    this.findings = findings;
    this.vocabulary = vocabulary;
    this.isGlobal = isGlobal;
    this.captured = captured;
  }

  /** Whether a verdict so far rests on the project's globals and captures. */
  public boolean readsGlobals() {
    return readsGlobals;
  }

  /**
   * Checks a scenario.
   *
   * @param sound false after an error, which leaves only what may have caused it worth saying
   */
  public void check(LoweredScenario lowered, boolean sound) {
    Scenario scenario = lowered.scenario();
    boolean split = (!sound || hasDanglingQuote(lowered)) && reportSplits(scenario);
    if (!sound || split) {
      return;
    }
    Variables variables = new Variables(lowered.secrets(), listener(scenario));
    Map<Integer, List<Cleanup>> byEnd =
        lowered.cleanups().stream().collect(Collectors.groupingBy(Cleanup::to));
    for (int i = 0; i < lowered.steps().size(); i++) {
      check(lowered, lowered.steps().get(i), variables);
      for (Cleanup cleanup : byEnd.getOrDefault(i + 1, List.of())) {
        Variables asLeft = variables.copy();
        cleanup.steps().forEach(step -> check(lowered, step, asLeft));
      }
    }
  }

  private void check(LoweredScenario lowered, LoweredStep step, Variables variables) {
    variables.pass(step);
    SplicedExpressions.check(
        step,
        !lowered.globals().isEmpty(),
        problem -> findings.add(lowered.scenario(), step.sentence(), problem));
  }

  /** Spares a clean scenario the second binding of its sentences. */
  private static boolean hasDanglingQuote(LoweredScenario lowered) {
    for (LoweredStep step : lowered.steps()) {
      for (MappedText value : step.stack().get(0).arguments().values()) {
        if (SplitArguments.dangles(value.text())) {
          return true;
        }
      }
    }
    return false;
  }

  private boolean reportSplits(Scenario scenario) {
    int before = findings.count();
    for (Step step : scenario.steps()) {
      if (scenario.isComplete(step)
          && vocabulary.bind(step.sentence()) instanceof Binding.Bound bound) {
        SplitArguments.in(step, bound).ifPresent(problem -> findings.add(scenario, step, problem));
      }
    }
    return findings.count() > before;
  }

  private Variables.Listener listener(Scenario scenario) {
    return new Variables.Listener() {
      @Override
      public void report(LoweredStep step, Diagnostic problem) {
        findings.add(scenario, step.sentence(), problem);
      }

      @Override
      public void unsupplied(LoweredStep step, StepVariable variable) {
        readsGlobals = true;
        if (!isGlobal.test(variable.name().text())) {
          report(step, unsuppliedAt(step, variable));
        }
      }
    };
  }

  /** Where some request captures the name, the scenario lacks that step; otherwise it is a slip. */
  private Diagnostic unsuppliedAt(LoweredStep step, StepVariable variable) {
    String name = variable.name().text();
    Location read = Variables.locate(step, variable.name().span());
    if (captured.contains(name)) {
      return Code.UNSUPPLIED_VARIABLE
          .at(
              step.sentence().location(),
              "this step reads `{{" + name + "}}`, which no earlier step of this scenario captures")
          .withRelated(read, "read here")
          .withHelp("put the step that captures `" + name + "` before this one");
    }

    Diagnostic problem = Code.UNSUPPLIED_VARIABLE.at(read, "nothing supplies `{{" + name + "}}`");
    if (step.stack().get(step.stack().size() - 1).arguments().containsKey(name)) {
      String reference = "${" + name + "}";
      return problem
          .withHelp("a param is read as `" + reference + "`")
          .withFix(Fix.replace(Variables.locate(step, variable.span()), reference));
    }
    return unknown.computeIfAbsent(Map.entry(name, read), key -> misspelt(problem, name, read));
  }

  private Diagnostic misspelt(Diagnostic problem, String name, Location read) {
    List<String> names = captured.stream().sorted(CodePoints.ORDER).toList();
    return Spelling.nearest(name, names).isPresent()
        ? problem.suggesting(name, names, read.span().length() == name.length() ? read : null)
        : problem.withHelp("capture it in an earlier step, or set it with a `variable` option");
  }
}
