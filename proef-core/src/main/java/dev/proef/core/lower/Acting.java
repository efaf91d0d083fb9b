package dev.proef.core.lower;

import dev.proef.core.config.ConfigVariable;
import dev.proef.core.diag.Code;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.diag.Spelling;
import dev.proef.core.feature.Step;
import dev.proef.core.pack.Actor;
import dev.proef.core.pack.Builtins;
import dev.proef.core.pack.Catalog;
import dev.proef.core.pack.MacroStep;
import dev.proef.core.template.Filler;
import dev.proef.core.template.Resolved;
import dev.proef.core.template.Values;
import dev.proef.core.text.Location;
import dev.proef.core.text.MappedText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Who sends each request of a scenario. An actor's login is written before her first request, so
 * that the artifact replays by itself; a run sends it only in the first scenario that gets there.
 */
final class Acting {
  /** An actor, and the sentence that made her the one. */
  record Turn(LoweredActor who, Step sentence) {}

  private final LoweringContext context;
  private final Map<String, LoweredActor> lowered = new HashMap<>();
  private final Set<String> loggedIn = new HashSet<>();

  /** The turns with requests of which none has gone where the actor's headers may. */
  private final Map<String, Turn> astray = new LinkedHashMap<>();

  private final Set<String> reached = new HashSet<>();
  private @Nullable List<AddedHeader> defaults;
  private @Nullable Turn turn;
  private String lastSender = Actor.NOBODY;

  Acting(LoweringContext context) {
    this.context = context;
  }

  @Nullable Turn turn() {
    return turn;
  }

  void resume(@Nullable Turn earlier) {
    turn = earlier;
  }

  /** Does what the built-in macro {@code actAs} stands for. */
  void change(MacroRun call) {
    MacroStep.Note step = call.macro().bodies(MacroStep.Note.class).get(0);
    Location sentence = context.sentence().location();
    MappedText name = context.spell(step.text(), call.arguments(), sentence);
    turn = null;
    context.needs(Actor.KEY);
    if (name == null) {
      context.markGap();
    } else if (context.isApart()) {
      context.report(
          Code.BAD_LOGIN.at(name.location().orElse(sentence), "a login cannot change the actor"));
    } else if (!name.text().equals(Actor.NOBODY)) {
      LoweredActor who = find(name, sentence);
      turn = who == null ? null : new Turn(who, context.sentence());
    }
    Resolved given = call.arguments().resolved().get(Builtins.ACTOR_PARAM);
    boolean drawn =
        given == null
            ? String.valueOf(call.arguments().texts().get(Builtins.ACTOR_PARAM)).contains("gen:")
            : Resolved.holds(given.asValue(), Filler.Origin.GENERATED);
    if (drawn && !context.isApart()) {
      // Another case may draw another actor, whose secrets the run must have at hand.
      names().forEach(other -> find(MappedText.generated(other), sentence));
    }
  }

  private @Nullable LoweredActor find(MappedText name, Location sentence) {
    if (lowered.containsKey(name.text())) {
      return lowered.get(name.text());
    }
    for (Catalog catalog : context.inputs().vocabulary().catalogs()) {
      Actor actor = catalog.cast().named(name.text()).orElse(null);
      if (actor != null) {
        actor.login().bodies(MacroStep.Use.class).forEach(it -> context.needs(it.target().name()));
        Optional<List<Diagnostic>> blocked = catalog.cast().obstacles(actor);
        blocked.ifPresent(context::blockedBy);
        return blocked.isPresent()
            ? null
            : lowered.computeIfAbsent(name.text(), any -> LoweredActor.of(context, catalog, actor));
      }
    }
    if (!context.inputs().vocabulary().incomplete()) {
      Optional<Location> at = name.location().filter(it -> !it.span().isEmpty());
      List<String> known = new ArrayList<>(names());
      known.add(Actor.NOBODY);
      Diagnostic unknown =
          Code.UNKNOWN_ACTOR.at(at.orElse(sentence), "no actor is named `" + name.text() + "`");
      context.report(
          Spelling.nearest(name.text(), known).isPresent()
              ? unknown.suggesting(name.text(), known, at.orElse(null))
              : unknown.withHelp("declare her under `actors:` in a pack"));
    }
    context.markGap();
    return null;
  }

  private List<String> names() {
    return context.inputs().vocabulary().catalogs().stream()
        .flatMap(catalog -> catalog.cast().all().stream())
        .map(actor -> actor.name().text())
        .toList();
  }

  /** A request step as the actor at hand sends it. */
  LoweredStep send(LoweredStep step) {
    LoweredStep headed = withHeaders(step);
    LoweredStep sent = headed.with(ImpliedType.addTo(headed.payload()));
    return context.inputs().purpose() == LoweringInputs.Purpose.EMIT
        ? ReplayGuards.addTo(sent, context.reads().derived())
        : sent;
  }

  private LoweredStep withHeaders(LoweredStep step) {
    if (turn == null) {
      return defaults().isEmpty() ? step : AddedHeader.addTo(step, defaults(), null);
    }
    LoweredActor who = turn.who();
    List<AddedHeader> headers = new ArrayList<>(who.headers());
    headers.addAll(defaults());
    if (!who.headers().isEmpty() && !step.skipped()) {
      UrlScope scope = who.headers().get(0).scope();
      String name = who.actor().name().text();
      astray.putIfAbsent(name, turn);
      if (step.payload().tree().entries().stream()
          .anyMatch(it -> scope.mayCover(it.request().url()))) {
        reached.add(name);
      }
    }
    return AddedHeader.addTo(step, headers, who.actor());
  }

  private List<AddedHeader> defaults() {
    if (defaults == null) {
      defaults = new ArrayList<>();
      Values values = context.inputs().values();
      if (values.headers().isEmpty()) {
        return defaults;
      }
      UrlScope scope = context.addresses(values.url().keySet());
      for (ConfigVariable row : values.headers()) {
        AddedHeader header = AddedHeader.of(context, row.name(), row.key(), row.value(), scope);
        if (header != null) {
          defaults.add(header);
        }
      }
      if (values.url().isEmpty()) {
        context.report(
            Code.HEADERS_NOT_SENT
                .at(
                    values.headers().get(0).key(),
                    "no request gets these headers, since they go only to the addresses under `[url]`")
                .withHelp("put the API's address under `[url]`"));
      }
    }
    return defaults;
  }

  /** The steps of a login that must come before a step of the scenario itself. */
  List<LoweredStep> loginBefore(LoweredStep step) {
    return loginBefore(step, turn == null ? step.sentence() : turn.sentence(), false);
  }

  private List<LoweredStep> loginBefore(LoweredStep step, Step sentence, boolean always) {
    if (step.isExpect() || step.skipped()) {
      return List.of();
    }
    String name = step.sender().name();
    boolean returns = !name.equals(lastSender);
    lastSender = name;
    LoweredActor who = lowered.get(name);
    return who != null && (loggedIn.add(name) || always || (returns && who.mayLiveOnCookies()))
        ? who.login().stream().map(it -> it.under(sentence)).toList()
        : List.of();
  }

  /**
   * A cleanup's steps with their logins. Ask in the order in which cleanups run.
   *
   * @param undone the steps that it undoes; only the first of their actors is sure to be logged in
   */
  List<LoweredStep> withLogins(List<LoweredStep> cleanup, List<LoweredStep> undone) {
    if (lowered.isEmpty()) {
      return cleanup;
    }
    Set<String> sure = new HashSet<>();
    undone.stream().filter(LoweredStep::sends).limit(1).forEach(it -> sure.add(it.sender().name()));
    List<LoweredStep> all = new ArrayList<>();
    for (LoweredStep step : cleanup) {
      all.addAll(
          loginBefore(step, step.sentence(), step.sends() && sure.add(step.sender().name())));
      all.add(step);
    }
    return all;
  }

  /** Warns of each actor whose headers went nowhere, since her requests then test nobody. */
  void finish() {
    astray.keySet().removeAll(reached);
    for (Turn lost : context.complete() ? astray.values() : List.<Turn>of()) {
      Actor actor = lost.who().actor();
      context.enter(lost.sentence());
      context.report(
          Code.HEADERS_NOT_SENT
              .at(
                  lost.sentence().location(),
                  "no request of this scenario gets the headers of `"
                      + actor.name().text()
                      + "`, since none goes to an address under "
                      + (actor.urls().isEmpty() ? "`[url]`" : "her `urls`"))
              .withRelated(actor.location(), "the actor")
              .withHelp("put the API's address under `[url]` in proef.toml"));
    }
  }
}
