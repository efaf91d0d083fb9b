package dev.proef.core.lower;

import dev.proef.core.diag.Code;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.feature.Scenario;
import dev.proef.core.feature.Step;
import dev.proef.core.gen.Choices;
import dev.proef.core.hurl.HurlError;
import dev.proef.core.pack.Actor;
import dev.proef.core.pack.HurlProblems;
import dev.proef.core.pack.SharedTrees;
import dev.proef.core.template.Filler;
import dev.proef.core.template.Resolved;
import dev.proef.core.template.Resolver;
import dev.proef.core.template.Scope;
import dev.proef.core.template.Template;
import dev.proef.core.text.Location;
import dev.proef.core.text.MappedText;
import dev.proef.core.text.Span;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What the parts of one scenario's lowering share: its resolver, and the sentence at hand. */
final class LoweringContext implements Resolver.UnsetGlobals {
  /** Parses as a number, a status, a path segment and a string alike. */
  private static final String SAVED_STAND_IN = "200";

  private final Scenario scenario;
  private final LoweringInputs inputs;
  private final LoweringDiagnostics findings;
  private final Resolver resolver;
  private final DrawnValues draws;
  private final HiddenVariables hidden;
  private final VariableReads reads = new VariableReads(this);
  private final Set<String> macros = new HashSet<>();
  private final List<Diagnostic> obstacles = new ArrayList<>();
  private final List<Resolver> others = new ArrayList<>();
  private final boolean apart;
  private @Nullable Step sentence;
  private boolean complete = true;
  private boolean overLimit;
  private boolean provisional;

  LoweringContext(
      Scenario scenario,
      LoweringInputs inputs,
      LoweringDiagnostics findings,
      Choices choices,
      String fakeScope,
      HiddenVariables hidden,
      boolean apart) {
    this.apart = apart;
    this.scenario = scenario;
    this.inputs = inputs;
    this.findings = findings;
    this.draws = new DrawnValues(this, choices);
    this.resolver =
        new Resolver(
            inputs.values(),
            fakeScope,
            inputs.vocabulary().catalog().templates(),
            this,
            draws::value,
            this::report);
    this.hidden = hidden;
  }

  /** A context for what belongs to an actor, and so has the same fakes in every scenario. */
  LoweringContext apart(Actor actor) {
    String seed = inputs.values().runId() + "\n\n" + actor.name().text();
    LoweringContext own =
        new LoweringContext(scenario, inputs, findings, Choices.ofCase("", 0), seed, hidden, true);
    own.enter(sentence());
    return own;
  }

  boolean isApart() {
    return apart;
  }

  /** Takes over what a context from {@link #apart} has met. */
  void rejoin(LoweringContext other) {
    complete &= other.complete;
    overLimit |= other.overLimit;
    provisional |= other.provisional;
    others.add(other.resolver);
  }

  /** Whether the text is only for a check, and so may lack what a run needs. */
  boolean mayCutCorners() {
    provisional |= inputs.purpose() == LoweringInputs.Purpose.CHECK;
    return inputs.purpose() == LoweringInputs.Purpose.CHECK;
  }

  Assumptions assumptions() {
    boolean varies = provisional || draws.isProperty() || resolver.readsTheMoment();
    for (Resolver other : others) {
      varies |= other.readsTheMoment();
    }
    return new Assumptions(
        inputs.values().runId(), varies, Set.copyOf(read(Resolver::plainVariables)));
  }

  /** What its resolver has read, with what those of its actors have. */
  SortedSet<String> read(Function<Resolver, SortedSet<String>> kind) {
    if (others.isEmpty()) {
      return kind.apply(resolver);
    }
    SortedSet<String> all = new TreeSet<>(kind.apply(resolver));
    others.forEach(other -> all.addAll(kind.apply(other)));
    return all;
  }

  /** Notes a declaration on which the scenario rests; see {@link LoweredScenario#macros}. */
  void needs(String macro) {
    macros.add(macro);
  }

  Set<String> macros() {
    return macros;
  }

  /** Notes errors elsewhere that leave a gap here. */
  void blockedBy(List<Diagnostic> errors) {
    obstacles.addAll(errors);
    markGap();
  }

  List<Diagnostic> obstacles() {
    return obstacles;
  }

  /** The addresses of some keys of {@code [url]}. One that has no value here is left out. */
  UrlScope addresses(Collection<String> keys) {
    Resolver quiet =
        new Resolver(
            inputs.values(),
            (name, at) ->
                inputs.saved().test(name) ? Optional.of("{{" + name + "}}") : Optional.empty(),
            unused -> {});
    List<String> addresses = new ArrayList<>();
    for (String key : keys) {
      Optional.ofNullable(inputs.values().url().get(key))
          .flatMap(text -> quiet.resolve(text, Scope.EMPTY, sentence().location()))
          .ifPresent(address -> addresses.add(address.spelt().text()));
    }
    provisional |= quiet.readsTheMoment();
    return new UrlScope(addresses);
  }

  DrawnValues draws() {
    return draws;
  }

  HiddenVariables hidden() {
    return hidden;
  }

  VariableReads reads() {
    return reads;
  }

  /** A resolved text for people to read. */
  MappedText shown(Resolved text) {
    return text.shown(hidden::hides);
  }

  /**
   * The resolved text with its values as they are, for what decides a step and is not sent; null
   * after an error.
   */
  @Nullable MappedText spell(MappedText text, Scope arguments, Location owner) {
    Resolved resolved = resolve(text, arguments, owner);
    return resolved == null ? null : spell(resolved, text.location().orElse(owner));
  }

  @Nullable MappedText spell(Resolved resolved, Location written) {
    if (Resolved.holds(resolved.asValue(), Filler.Origin.SAVED)) {
      report(
          Code.UNSENDABLE_VALUE
              .at(
                  written,
                  "this is decided before the scenario starts, so it cannot read a global that an earlier step of the scenario saves")
              .withHelp("read the global in a later scenario, or check it with an assert"));
      return null;
    }
    return resolved.spelt();
  }

  LoweringInputs inputs() {
    return inputs;
  }

  SharedTrees trees() {
    return inputs.vocabulary().catalog().trees();
  }

  Resolver resolver() {
    return resolver;
  }

  Step sentence() {
    return Objects.requireNonNull(sentence);
  }

  void enter(Step step) {
    sentence = step;
  }

  /** Whether nothing so far was left out. After a gap, what a step lacks may have been in it. */
  boolean complete() {
    return complete;
  }

  void markGap() {
    complete = false;
  }

  /** The resolved text, or null after an error. */
  @Nullable Resolved resolve(MappedText text, Scope arguments, Location owner) {
    return resolver.resolve(text, arguments, owner).orElse(null);
  }

  /** The same for a text that is tidied first, always in the same way. */
  @Nullable Resolved resolve(
      MappedText text, UnaryOperator<MappedText> tidy, Scope arguments, Location owner) {
    Template template = inputs.vocabulary().catalog().templates().of(text, tidy);
    return resolver.resolve(template, arguments, owner).orElse(null);
  }

  /** Whether a limit was met, after which nothing more is expanded. */
  boolean overLimit() {
    return overLimit;
  }

  void reportLimit(String message) {
    if (!overLimit) {
      report(Code.LIMIT_EXCEEDED.at(sentence().location(), message));
    }
  }

  void reportUnbound() {
    report(findings.unbound(sentence(), inputs.vocabulary()));
  }

  void report(Diagnostic problem) {
    overLimit |= problem.code() == Code.LIMIT_EXCEEDED;
    findings.add(scenario, sentence(), problem);
  }

  /** Reports a value that cannot be sent where {@code site} puts it. */
  void report(UnwritableValue refusal, Location site) {
    MappedText value = refusal.piece().text().via(site);
    Code code = refusal.isMisplaced() ? Code.MISPLACED_VALUE : Code.UNSENDABLE_VALUE;
    reportSpliced(
        value,
        new Span(0, value.length()),
        site,
        at -> code.at(at, String.valueOf(refusal.getMessage())));
  }

  void reportSpliced(
      MappedText text, Span span, Location fallback, Function<Location, Diagnostic> problem) {
    findings.addSpliced(scenario, sentence(), text, span, fallback, problem);
  }

  /** Reports a payload's first syntax error, since one bad value can break many lines. */
  boolean parses(Payload payload, Location owner) {
    if (!payload.tree().ok()) {
      HurlError error = payload.tree().errors().get(0);
      reportSpliced(
          payload.text(),
          error.span(),
          owner,
          location -> {
            Diagnostic problem = HurlProblems.at(Code.INVALID_ARTIFACT, error, location);
            return problem.withMessage("this gives invalid Hurl: " + problem.message());
          });
    }
    return payload.tree().ok();
  }

  /** What is saved now says nothing of what the step that saves it will give. */
  @Override
  public boolean disregards(String name) {
    return inputs.purpose() == LoweringInputs.Purpose.CHECK && inputs.saved().test(name);
  }

  @Override
  public Optional<String> standIn(String name, Location reference) {
    String message = "the global `" + name + "` is not set";
    if (inputs.purpose() == LoweringInputs.Purpose.RUN) {
      report(
          Code.MISSING_GLOBAL.at(
              reference,
              message + "; a step with `saveAs: { " + name + ": global }` must run first"));
      return Optional.empty();
    }
    boolean saved = inputs.saved().test(name);
    if (saved && inputs.purpose() == LoweringInputs.Purpose.CHECK) {
      return Optional.of(SAVED_STAND_IN);
    }
    report(
        Code.DRY_RUN_UNKNOWN.at(
            reference, message + (saved ? " yet, so it is empty here" : ", and no step saves it")));
    return Optional.of("");
  }
}
