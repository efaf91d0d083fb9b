package dev.proef.core.pack;

import dev.proef.core.diag.Code;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.diag.Fix;
import dev.proef.core.diag.Spelling;
import dev.proef.core.hurl.HurlParser;
import dev.proef.core.hurl.VariableAccess;
import dev.proef.core.text.CodePoints;
import dev.proef.core.text.FileId;
import dev.proef.core.text.Location;
import dev.proef.core.text.Name;
import dev.proef.core.yaml.Node;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.UnaryOperator;

/** Checks what a pack says of other macros and of fragments. */
final class PackLinks {
  private final Catalog catalog;
  private final Fragments fragments;
  private final List<Diagnostic> found;

  PackLinks(Catalog catalog, List<Diagnostic> found) {
    this.catalog = catalog;
    this.fragments = catalog.fragments();
    this.found = found;
  }

  void checkMacro(Macro macro) {
    Table packBind = catalog.packOf(macro).bind();
    for (MacroStep step : macro.allSteps()) {
      if (step.body() instanceof MacroStep.Use use) {
        checkUse(macro, step, use.target());
      } else if (step.body() instanceof MacroStep.Ref ref) {
        checkRef(macro, step, ref.target());
        checkKeys(macro.file(), step.bind(), List.of(step), List.of(packBind, macro.bind()));
      }
    }
    if (macro.hasRef()) {
      checkKeys(macro.file(), macro.bind(), macro.allSteps(), List.of(packBind));
    }
  }

  void checkPack(Pack pack) {
    Node.Pair bind = pack.bind().pair();
    if (bind == null
        || pack.bind().isEmpty()
        || readsAll(pack)
        || pack.unplacedMacros().stream()
            .anyMatch(
                macro -> macro.malformed() || !macro.bodies(MacroStep.Missing.class).isEmpty())) {
      return;
    }
    if (pack.hasRef()) {
      List<MacroStep> steps =
          pack.unplacedMacros().stream().flatMap(macro -> macro.allSteps().stream()).toList();
      checkKeys(
          pack.id(), pack.bind(), steps, pack.unplacedMacros().stream().map(Macro::bind).toList());
    } else {
      found.add(
          Code.BIND_WITHOUT_REF
              .at(
                  pack.source().at(bind.key().span()),
                  "no macro of this pack has a `ref` to read this `bind`")
              .withHelp(
                  "a `bind` fills the `{{variables}}` of fragments; a `hurl` block reads `${…}` directly"));
    }
  }

  /** Whether fragments read every key of a pack's {@code bind}, which its first few mostly show. */
  private boolean readsAll(Pack pack) {
    Set<String> unread = new HashSet<>();
    pack.bind().rows().forEach(row -> unread.add(row.key().text()));
    for (Macro macro : pack.unplacedMacros()) {
      for (MacroStep.Ref ref : macro.bodies(MacroStep.Ref.class)) {
        fragments
            .find(ref.target())
            .ifPresent(it -> it.reads().forEach(name -> unread.remove(name.text())));
      }
      if (unread.isEmpty()) {
        return true;
      }
    }
    return false;
  }

  private void checkUse(Macro macro, MacroStep step, Target target) {
    Macro callee = catalog.find(target).orElse(null);
    if (callee == null) {
      if (!catalog.incomplete()) {

        found.add(
            unknown(
                Code.UNKNOWN_USE,
                "macro",
                macro,
                target,
                catalog.macro(target.name()).map(Macro::location),
                error -> catalog.suggestions().macro(error, target, macro)));
      }
      return;
    }
    if (callee.malformed()) {
      return;
    }
    List<String> open = new ArrayList<>(callee.paramNames());
    open.removeIf(param -> step.with().get(param).isPresent());
    for (Table.Item row : step.with().rows()) {
      String key = row.key().text();
      if (!callee.declares(key)) {
        found.add(
            Code.UNKNOWN_WITH_KEY
                .at(
                    macro.at(row.key().span()),
                    "macro `" + target.name() + "` has no param `" + key + "`")
                .suggesting(key, callee.paramNames())
                .withRelated(callee.location(), "the macro"));
        Spelling.nearest(key, open).ifPresent(open::remove);
      }
    }
    for (String param : open) {
      if (callee.defaults().get(param).isEmpty()) {
        found.add(
            Code.MISSING_USE_PARAM
                .at(
                    macro.at(target.written().span()),
                    "macro `" + target.name() + "` needs `" + param + "`; give it under `with`")
                .withRelated(callee.location(), "the macro"));
      }
    }
  }

  private void checkRef(Macro macro, MacroStep step, Target target) {
    Fragment fragment = fragments.find(target).orElse(null);
    if (fragment == null) {
      if (!fragments.incomplete()) {

        found.add(
            unknown(
                    Code.UNKNOWN_REF,
                    "fragment",
                    macro,
                    target,
                    fragments.named(target.name()).map(Fragment::location),
                    error -> catalog.suggestions().fragment(error, target, macro))
                .withHelp(
                    fragments.configured()
                        ? "a fragment is an entry of a .hurl file with `# @proef "
                            + target.name()
                            + "` above it"
                        : "set `[run] fragments` in proef.toml to the directory of your .hurl files"));
      }
      return;
    }
    found.addAll(OptionRules.unbounded(fragment.entry(), fragment.source()::at));
    found.addAll(OptionRules.declaredTwice(macro, step, fragment.entry(), fragment.source()::at));
    for (Name supplied : fragment.supplies()) {
      BindScope.inForce(catalog.packOf(macro), macro, step).stream()
          .filter(key -> key.name().equals(supplied.text()))
          .findFirst()
          .ifPresent(
              key ->
                  found.add(
                      Code.OPTION_DECLARED_TWICE
                          .at(
                              macro.at(key.row().key().span()),
                              "fragment `"
                                  + target.name()
                                  + "` sets `"
                                  + supplied.text()
                                  + "` itself, so this value would never be sent")
                          .withRelated(fragment.source().at(supplied.span()), "set here")
                          .withHelp("keep one of the two")));
    }
  }

  private static Diagnostic unknown(
      Code code,
      String kind,
      Macro macro,
      Target target,
      Optional<Location> elsewhere,
      UnaryOperator<Diagnostic> suggest) {
    if (elsewhere.isPresent()) {
      Location written = macro.at(target.written().span());
      return code.at(
              written,
              kind
                  + " `"
                  + target.name()
                  + "` is not in that file but in "
                  + elsewhere.get().file())
          .withRelated(elsewhere.get(), "declared here")
          .withFix(Fix.replace(written, target.name()));
    }
    return suggest.apply(
        code.at(macro.at(target.nameSpan()), "no " + kind + " is named `" + target.name() + "`"));
  }

  /** Reports the keys of a table that neither the fragments of some steps nor other binds read. */
  private void checkKeys(FileId file, Table table, List<MacroStep> steps, List<Table> otherTables) {
    if (table.isEmpty()) {
      return;
    }
    SortedSet<String> read = new TreeSet<>(CodePoints.ORDER);
    Set<String> excused = new HashSet<>();
    List<Table> tables = new ArrayList<>(otherTables);
    tables.add(table);
    for (MacroStep step : steps) {
      if (step.body() instanceof MacroStep.Ref ref) {
        Fragment fragment = fragments.find(ref.target()).orElse(null);
        if (fragment == null || !fragment.problems().isEmpty()) {
          return;
        }
        fragment.reads().forEach(name -> read.add(name.text()));
        fragment.supplies().forEach(name -> excused.add(name.text()));
        tables.add(step.bind());
      }
    }
    for (Table.Item row : table.rows()) {
      String key = row.key().text();
      if (!read.contains(key)
          && !excused.contains(key)
          && tables.stream().noneMatch(other -> reads(other, key))) {
        List<String> unbound = read.stream().filter(name -> table.get(name).isEmpty()).toList();
        List<String> candidates =
            Spelling.nearest(key, unbound).isPresent() ? unbound : List.copyOf(read);
        Location at = new Location(file, row.key().span());
        found.add(
            Code.UNREAD_BIND_KEY
                .at(at, "no fragment in this scope reads `{{" + key + "}}`")
                .suggesting(key, candidates, candidates.equals(unbound) ? at : null));
      }
    }
  }

  private static boolean reads(Table table, String variable) {
    return table.rows().stream()
        .flatMap(row -> VariableAccess.inValue(row.value().text(), HurlParser.Mode.HOLES).stream())
        .anyMatch(read -> read.name().text().equals(variable));
  }
}
