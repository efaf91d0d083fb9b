package dev.proef.core.lower;

import dev.proef.core.bind.Arguments;
import dev.proef.core.bind.Binding;
import dev.proef.core.diag.Code;
import dev.proef.core.pack.Builtins;
import dev.proef.core.pack.Catalog;
import dev.proef.core.pack.Expectation;
import dev.proef.core.pack.Macro;
import dev.proef.core.pack.MacroStep;
import dev.proef.core.pack.StepEffect;
import dev.proef.core.pack.Table;
import dev.proef.core.template.HiddenValue;
import dev.proef.core.template.Namespace;
import dev.proef.core.template.Reference;
import dev.proef.core.template.Resolved;
import dev.proef.core.template.Scope;
import dev.proef.core.template.Template;
import dev.proef.core.text.Location;
import dev.proef.core.text.MappedText;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Expands the macros that one scenario's sentences call into its steps and its cleanups. */
final class MacroExpansion {
  private final LoweringContext context;
  private final Binds binds;
  private final RequestLowering requests;
  private final ScenarioSize size;
  private final Acting acting;
  private final StepSequence steps = new StepSequence();

  /** Their bounds count request steps, until the order of all steps is known. */
  private final List<LoweredScenario.Cleanup> cleanups = new ArrayList<>();

  private Set<String> captured = new HashSet<>();

  /** Where steps go: {@link #steps}, or a cleanup's own list. */
  private StepSequence out = steps;

  private boolean inCleanup;

  /** The request of each of {@link #turns}, and those of them that the cleanup at hand undoes. */
  private final List<LoweredStep> sent = new ArrayList<>();

  private List<LoweredStep> undone = List.of();

  /** Whose turn it was at each request of the scenario itself that is sent. */
  private final List<Optional<Acting.Turn>> turns = new ArrayList<>();

  MacroExpansion(LoweringContext context) {
    this.context = context;
    this.binds = new Binds(context);
    this.requests = new RequestLowering(context, binds);
    this.size = new ScenarioSize(context);
    this.acting = new Acting(context);
  }

  /** Adds the steps of one sentence, which calls its macro once, or once for each row. */
  void sentence(Binding.Bound bound, List<Arguments.Call> calls) {
    steps.beginSentence();
    for (Arguments.Call call : calls) {
      steps.beginCall();
      invoke(
          new MacroRun(
              bound.macro(),
              bound.catalog(),
              withFakesDrawn(bound.macro(), new Scope(call.values(), Map.of())),
              List.of(),
              call.row()));
    }
  }

  /** Reports what only the whole scenario shows. */
  void finish() {
    acting.finish();
  }

  StepSequence.Ordered ordered() {
    return steps.ordered();
  }

  /** The cleanups in the order in which they run, with bounds among the ordered steps. */
  List<LoweredScenario.Cleanup> cleanups(StepSequence.Ordered ordered) {
    List<LoweredScenario.Cleanup> placed = new ArrayList<>(cleanups);
    Collections.reverse(placed);
    placed.replaceAll(
        it -> {
          int from = ordered.requests()[it.from()];
          int to = ordered.requests()[it.to()];
          List<LoweredStep> own = context.reads().derived().addTo(it.steps());
          return new LoweredScenario.Cleanup(
              from, to, acting.withLogins(own, ordered.steps().subList(from, to)));
        });
    return placed;
  }

  /** A cleanup must see the very values that its steps sent, so their fakes are drawn only once. */
  private Scope withFakesDrawn(Macro macro, Scope arguments) {
    if (macro.cleanup().isEmpty()) {
      return arguments;
    }
    Scope drawn =
        new Scope(new LinkedHashMap<>(arguments.texts()), new HashMap<>(arguments.resolved()));
    for (Map.Entry<String, MappedText> argument : arguments.texts().entrySet()) {
      boolean fake =
          !arguments.resolved().containsKey(argument.getKey())
              && Reference.findAll(argument.getValue().text()).stream()
                  .anyMatch(it -> it.unwrapped().namespace().equals(Optional.of(Namespace.FAKE)));
      Resolved value =
          fake
              ? context
                  .resolver()
                  .resolve(Template.of(argument.getValue()), arguments, macro.location())
                  .orElse(null)
              : null;
      if (value != null) {
        drawn.texts().put(argument.getKey(), context.shown(value));
        drawn.resolved().put(argument.getKey(), value);
      }
    }
    return drawn;
  }

  /** Adds the steps of one run of a macro, or of an actor's login. */
  void invoke(MacroRun call) {
    Macro macro = call.macro();
    if (size.isOverLimit(steps.size())) {
      return;
    }
    if (Builtins.changesActor(macro)) {
      acting.change(call);
      return;
    }
    if (macro.expect() != null) {
      expect(call, macro.expect());
      return;
    }
    Optional<List<BoundValue>> scope =
        macro.hasRef()
            ? binds.over(
                binds.of(call.catalog().packOf(macro)),
                macro.bind(),
                macro.file(),
                call.arguments())
            : Optional.empty();
    int from = steps.requests();
    int before = steps.size();
    int place = cleanups.size();
    int firstTurn = turns.size();
    macro.steps().forEach(step -> step(call, step, scope));
    if (inCleanup) {
      macro.cleanup().forEach(step -> step(call, step, scope));
    } else if (!macro.cleanup().isEmpty()) {
      Set<String> outer = captured;
      captured = new HashSet<>(outer);
      out = new StepSequence();
      Acting.Turn after = acting.turn();
      // A cleanup runs as the actor who made the thing.
      acting.resume(firstTurn < turns.size() ? turns.get(firstTurn).orElse(null) : after);
      inCleanup = true;
      undone = sent.subList(firstTurn, sent.size());
      macro.cleanup().forEach(step -> step(call, step, scope));
      acting.resume(after);
      // A macro with checks but no request counts as started once the request that it judges has.
      boolean onlyChecks = from == steps.requests() && before < steps.size();
      cleanups.add(
          place,
          new LoweredScenario.Cleanup(
              onlyChecks ? from - 1 : from, steps.requests(), out.ordered().steps()));
      inCleanup = false;
      out = steps;
      captured = outer;
    }
  }

  private void step(MacroRun call, MacroStep step, Optional<List<BoundValue>> scope) {
    if (size.isOverLimit(steps.size())) {
      return;
    }
    Location owner = call.macro().at(step.anchor());
    if (step.body() instanceof MacroStep.Repeat repeat) {
      context
          .draws()
          .repeat(repeat, owner, () -> repeat.steps().forEach(inner -> step(call, inner, scope)));
      if (hasRequest(step, call.catalog())) {
        out.passOverRequests();
      }
      return;
    } else if (step.body() instanceof MacroStep.Note note) {
      Resolved line = context.resolve(note.text(), call.arguments(), owner);
      if (line != null) {
        context.draws().note(context.shown(line).text());
      }
      return;
    }
    List<CallFrame> stack = call.stack(step.anchor());
    if (step.body() instanceof MacroStep.Use use) {
      use(call, step, call.catalog().find(use.target()).orElseThrow(), stack);
      return;
    }
    LoweredStep request = requests.lower(call, step, stack, scope, captured);
    if (request == null) {
      context.markGap();
      return;
    }
    request = acting.send(inCleanup ? WhenGuard.following(undone, request) : request);
    if (!inCleanup && !request.skipped()) {
      turns.add(Optional.ofNullable(acting.turn()));
      sent.add(request);
      for (LoweredStep login : acting.loginBefore(request)) {
        steps.addUnjudged(login);
        size.add(login);
      }
    }
    out.addRequest(request);
    if (!request.skipped() && !inCleanup && !step.saveAs().isEmpty()) {
      request.saveAs().stream()
          .filter(request.payload().captures()::contains)
          .forEach(context.resolver()::markSaved);
    }
    account(request);
  }

  private static boolean hasRequest(MacroStep step, Catalog catalog) {
    StepEffect effect = StepEffect.of(step, catalog);
    return effect.text() != null || effect.parts().stream().anyMatch(it -> hasRequest(it, catalog));
  }

  private void use(MacroRun call, MacroStep step, Macro callee, List<CallFrame> stack) {
    Scope arguments = new Scope(new LinkedHashMap<>(), new HashMap<>());
    boolean sound = true;
    for (Table.Item row : step.with().rows()) {
      Resolved value =
          context.resolve(row.value(), call.arguments(), call.macro().at(row.key().span()));
      sound &= value != null;
      if (value != null) {
        arguments.texts().put(row.key().text(), context.shown(value));
        arguments.resolved().put(row.key().text(), value);
      }
    }
    callee
        .defaults()
        .rows()
        .forEach(row -> arguments.texts().putIfAbsent(row.key().text(), row.value()));
    if (sound) {
      invoke(
          new MacroRun(
              callee, call.catalog(), withFakesDrawn(callee, arguments), stack, call.row()));
    } else {
      context.markGap();
    }
  }

  private void expect(MacroRun call, List<Expectation> items) {
    Payload payload = Asserts.lower(context, call, items);
    Map<String, HiddenValue> hidden = context.reads().endStep(payload, List.of());
    if (out.lacksRequests()) {
      if (context.complete() && inCleanup) {
        context.report(
            Code.THEN_BEFORE_WHEN
                .at(
                    call.callers().get(call.callers().size() - 1).location(),
                    "this checks a response, but its cleanup has sent no request yet")
                .withHelp("put a step that sends a request first"));
      } else if (context.complete()) {
        context.report(
            Code.THEN_BEFORE_WHEN
                .at(
                    context.sentence().location(),
                    "this step checks a response, but no request comes before it")
                .withRelated(call.macro().location(), "an `expect` macro")
                .withHelp("put a step that sends a request first"));
      }
    } else if (payload != null) {
      List<CallFrame> stack = call.stack(call.macro().name().span());
      for (StepSequence.Host host : out.judged()) {
        LoweredStep request = host.request();
        LoweredStep check =
            new LoweredStep(
                context.sentence(),
                call.row(),
                stack,
                null,
                payload,
                out.isWithinSentence() ? null : request.rowLabel().orElse(null),
                false,
                request.skipped(),
                List.of(),
                hidden,
                null,
                Sender.NOBODY);
        out.add(host, check);
        account(check);
        if (size.isOverLimit(steps.size())) {
          return;
        }
      }
    }
  }

  private void account(LoweredStep step) {
    context.draws().afterSteps(steps.size());
    captured.addAll(step.payload().captures());
    context.reads().pass(step);
    size.add(step);
  }
}
