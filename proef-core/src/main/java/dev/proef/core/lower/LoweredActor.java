package dev.proef.core.lower;

import dev.proef.core.diag.Code;
import dev.proef.core.hurl.VariableAccess;
import dev.proef.core.pack.Actor;
import dev.proef.core.pack.Catalog;
import dev.proef.core.pack.Table;
import dev.proef.core.template.HiddenValue;
import dev.proef.core.template.Scope;
import dev.proef.core.text.Location;
import dev.proef.core.text.Name;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * An actor's login and headers. They are lowered apart from any scenario, and their variables have
 * names of their own, so that one scenario's login can stand for every other's.
 */
record LoweredActor(Actor actor, List<LoweredStep> login, List<AddedHeader> headers) {
  /** After an error, which has been reported, she lacks what it touched. */
  static LoweredActor of(LoweringContext outer, Catalog catalog, Actor actor) {
    LoweringContext context = outer.apart(actor);
    context.draws().enter(catalog);
    MacroExpansion expansion = new MacroExpansion(context);
    expansion.invoke(new MacroRun(actor.login(), catalog, Scope.EMPTY, List.of(), null));
    UrlScope scope = scope(context, actor);
    List<AddedHeader> headers = new ArrayList<>();
    for (Table.Item row : actor.headers().rows()) {
      Location key = actor.login().at(row.key().span());
      AddedHeader header = AddedHeader.of(context, row.key().text(), key, row.value(), scope);
      if (header != null) {
        headers.add(header);
      }
    }
    StepSequence.Ordered ordered = expansion.ordered();
    List<LoweredStep> steps = new ArrayList<>(context.reads().derived().addTo(ordered.steps()));
    steps.removeIf(LoweredStep::skipped);
    if (context.draws().isProperty()) {
      refuse(
          context,
          actor,
          "logs in once for all cases of a property, so neither her login nor her headers can take generated values");
    } else if (!expansion.cleanups(ordered).isEmpty()) {
      refuse(
          context,
          actor,
          "stays logged in for the whole run, so her login cannot have a `cleanup`; undo it in the teardown feature");
    }
    outer.rejoin(context);

    Map<String, String> all = new HashMap<>();
    Map<String, String> captures = new HashMap<>();
    for (LoweredStep step : steps) {
      for (StepVariable it : StepVariable.suppliers(step)) {
        String name = it.name().text();
        if (!step.hidden().containsKey(name)) {
          String own = privateName(context, actor, name);
          all.put(name, own);
          if (it.kind() == VariableAccess.Kind.CAPTURE) {
            captures.put(name, own);
          }
        }
      }
    }
    steps.replaceAll(step -> step.asLoginOf(actor, without(all, step.hidden())));
    headers.replaceAll(header -> header.renamed(without(captures, header.hidden())));
    return new LoweredActor(actor, steps, headers);
  }

  /** A secret variable may be named like a capture of another step. */
  private static Map<String, String> without(
      Map<String, String> names, Map<String, HiddenValue> hidden) {
    Map<String, String> rest = new HashMap<>(names);
    rest.keySet().removeAll(hidden.keySet());
    return rest;
  }

  /** It ends as the author's name does, since the ending says whether a capture is a credential. */
  private static String privateName(LoweringContext context, Actor actor, String variable) {
    String name = Sender.variablePrefix(actor.name().text()) + variable;
    while (context.inputs().captured().test(name)) {
      name = "_" + name;
    }
    return name;
  }

  private static UrlScope scope(LoweringContext context, Actor actor) {
    Set<String> known = context.inputs().values().url().keySet();
    for (Name key : actor.urls()) {
      if (!known.contains(key.text())) {
        context.report(
            Code.MISSING_CONFIG_VAR
                .at(
                    actor.login().at(key.span()),
                    "`[url]` in proef.toml has no key `" + key.text() + "`")
                .suggesting(key.text(), known));
        context.markGap();
      }
    }
    return context.addresses(
        actor.urls().isEmpty() ? known : actor.urls().stream().map(Name::text).toList());
  }

  private static void refuse(LoweringContext context, Actor actor, String why) {
    context.report(Code.BAD_LOGIN.at(actor.location(), "`" + actor.name().text() + "` " + why));
  }

  /**
   * Whether stock hurl must repeat her login when she acts again. It has one store of cookies,
   * which is emptied for each change of actor.
   */
  boolean mayLiveOnCookies() {
    return headers.stream().noneMatch(header -> header.name().equals("authorization"));
  }
}
