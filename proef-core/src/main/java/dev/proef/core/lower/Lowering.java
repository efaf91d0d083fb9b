package dev.proef.core.lower;

import dev.proef.core.bind.Arguments;
import dev.proef.core.bind.Binding;
import dev.proef.core.bind.Unmatched;
import dev.proef.core.bind.Vocabulary;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.feature.Scenario;
import dev.proef.core.feature.Step;
import dev.proef.core.gen.Choices;
import dev.proef.core.gen.Generators;
import dev.proef.core.template.HiddenValue;
import dev.proef.core.template.Resolver;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * Expands one scenario. It carries on after a mistake, to find those that do not follow from it.
 */
public final class Lowering {
  /** How many cases in a row may be rejected before a property has none to show. */
  public static final int MAX_REJECTED = 100;

  private final LoweringContext context;
  private final MacroExpansion expansion;
  private final boolean expands;

  private Lowering(LoweringContext context, boolean expands) {
    this.expands = expands;
    this.context = context;
    this.expansion = new MacroExpansion(context);
  }

  /** Lowers a scenario; a property, as its first case that is not rejected. */
  public static LoweredScenario lower(
      Scenario scenario, LoweringInputs inputs, LoweringDiagnostics findings) {
    // A check must come to the same verdict in every run.
    boolean check = inputs.purpose() == LoweringInputs.Purpose.CHECK;
    for (int number = 0; ; number++) {
      String seed = check || number == 0 ? "" : seed(scenario, inputs.values().runId());
      try {
        return lower(
            scenario, inputs, findings, Choices.ofCase(seed, number), 0, number == MAX_REJECTED);
      } catch (RejectedCase rejected) {
        // This case's values cannot be used, so try the next case.
      }
    }
  }

  /**
   * Lowers one case. A rejected one is incomplete, with a {@code REJECTED_VALUES} finding.
   *
   * @param round each gives other fakes
   */
  public static LoweredScenario lower(
      Scenario scenario,
      LoweringInputs inputs,
      LoweringDiagnostics findings,
      Choices choices,
      int round) {
    return lower(scenario, inputs, findings, choices, round, true);
  }

  private static LoweredScenario lower(
      Scenario scenario,
      LoweringInputs inputs,
      LoweringDiagnostics findings,
      Choices choices,
      int round,
      boolean reportsRejection) {
    Set<HiddenValue> credentials = new HashSet<>();
    String fakes = seed(scenario, inputs.values().runId()) + (round == 0 ? "" : "\n" + round);
    Function<Choices, LoweringContext> context =
        drawn ->
            new LoweringContext(
                scenario, inputs, findings, drawn, fakes, new HiddenVariables(credentials), false);
    LoweringContext first = context.apply(choices);
    LoweredScenario lowered =
        new Lowering(first, true).scenario(scenario, findings, reportsRejection);
    if (!lowered.complete() || !first.hidden().learntTooLate()) {
      return lowered;
    }
    // A value that one step sends as a credential must not be written out by those before it.
    Choices same = Choices.replaying(choices.recording());
    return new Lowering(context.apply(same), true).scenario(scenario, findings, reportsRejection);
  }

  /** Reports only the sentences that match no macro or several, and expands none. */
  public static LoweredScenario bindOnly(
      Scenario scenario, LoweringInputs inputs, LoweringDiagnostics findings) {
    LoweringContext context =
        new LoweringContext(
            scenario,
            inputs,
            findings,
            Choices.ofCase("", 0),
            "",
            new HiddenVariables(new HashSet<>()),
            false);
    return new Lowering(context, false).scenario(scenario, findings, true);
  }

  /** What a scenario's fakes, and the cases of a property, follow from. */
  public static String seed(Scenario scenario, String runId) {
    return runId + "\n" + scenario.id().file() + "\n" + scenario.name();
  }

  private LoweredScenario scenario(
      Scenario scenario, LoweringDiagnostics findings, boolean reportsRejection) {
    int errors = findings.errors();
    if (scenario.broken()) {
      context.markGap();
    }
    try {
      for (Step step : scenario.steps()) {
        context.enter(step);
        if (scenario.isComplete(step)) {
          sentence(step, expands && !scenario.broken());
        }
      }
    } catch (RejectedCase rejected) {
      if (!reportsRejection) {
        throw rejected;
      }
      context.report(rejected.reason());
    }
    if (context.draws().isProperty()) {
      context.needs(Generators.KEY);
      context.obstacles().addAll(context.draws().obstacles());
    }
    expansion.finish();
    StepSequence.Ordered ordered = expansion.ordered();
    DerivedCaptures derived = context.reads().derived();
    Resolver resolver = context.resolver();
    return new LoweredScenario(
        scenario,
        derived.addTo(ordered.steps()),
        expansion.cleanups(ordered),
        context.read(Resolver::secrets),
        context.read(Resolver::globals),
        context.macros(),
        context.complete() && findings.errors() == errors,
        context.obstacles(),
        context
            .draws()
            .trace(resolver.fakesDrawn() > 0)
            .renumbered(added -> ordered.since()[added]),
        context.assumptions());
  }

  private void sentence(Step step, boolean expand) {
    Vocabulary vocabulary = context.inputs().vocabulary();
    Binding binding = vocabulary.bind(step.sentence());
    binding.macros().forEach(macro -> context.needs(macro.name().text()));
    if (!(binding instanceof Binding.Bound bound)) {
      if (binding instanceof Binding.Ambiguous) {
        context.report(Unmatched.ambiguous(step, binding.macros()));
      } else if (!vocabulary.incomplete()) {
        context.reportUnbound();
      }
      context.markGap();
      return;
    }
    Optional<List<Diagnostic>> blocked = bound.catalog().obstacles(bound.macro());
    blocked.ifPresent(context::blockedBy);
    Optional<List<Arguments.Call>> calls =
        blocked.isEmpty() && expand ? Arguments.of(step, bound, context::report) : Optional.empty();
    if (calls.isEmpty()) {
      context.markGap();
      return;
    }
    context.draws().enter(bound.catalog());
    expansion.sentence(bound, calls.get());
  }
}
