package dev.proef.core.lower;

import dev.proef.core.diag.Code;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.pack.BindScope;
import dev.proef.core.pack.Fragment;
import dev.proef.core.pack.Pack;
import dev.proef.core.pack.Table;
import dev.proef.core.template.Filler;
import dev.proef.core.template.Reference;
import dev.proef.core.template.ReferenceSyntax;
import dev.proef.core.template.Resolved;
import dev.proef.core.template.Scope;
import dev.proef.core.text.FileId;
import dev.proef.core.text.Location;
import dev.proef.core.text.MappedText;
import dev.proef.core.text.Name;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Resolves {@code bind:} tables, and checks that a fragment gets every variable that it reads. */
final class Binds {
  private final LoweringContext context;
  private final Map<FileId, Optional<List<BoundValue>>> byPack = new HashMap<>();

  Binds(LoweringContext context) {
    this.context = context;
  }

  /** A pack's binds, which resolve once per scenario. Absent after an error. */
  Optional<List<BoundValue>> of(Pack pack) {
    return byPack.computeIfAbsent(
        pack.id(), file -> over(Optional.of(List.of()), pack.bind(), file, Scope.EMPTY));
  }

  /** An outer scope's binds with a table's own on top, in name order. Absent after an error. */
  Optional<List<BoundValue>> over(
      Optional<List<BoundValue>> outer, Table table, FileId file, Scope arguments) {
    if (table.isEmpty()) {
      return outer;
    }
    List<BoundValue> all = new ArrayList<>(outer.orElse(List.of()));
    boolean sound = outer.isPresent();
    for (Table.Item row : table.rows()) {
      BoundValue bind = resolve(row, new Location(file, row.key().span()), arguments);
      if (bind == null) {
        sound = false;
      } else {
        all.add(bind);
      }
    }
    return sound ? Optional.of(BindScope.winners(all, BoundValue::name)) : Optional.empty();
  }

  /** The same binds, with the new value of each global that the scenario has saved since. */
  Optional<List<BoundValue>> current(List<BoundValue> binds) {
    List<BoundValue> current = new ArrayList<>(binds.size());
    for (BoundValue bind : binds) {
      BoundValue now =
          context.resolver().isStale(bind.value())
              ? resolve(bind.row(), bind.key(), bind.arguments())
              : bind;
      if (now == null) {
        return Optional.empty();
      }
      current.add(now);
    }
    return Optional.of(current);
  }

  private @Nullable BoundValue resolve(Table.Item row, Location key, Scope arguments) {
    MappedText written = row.value();
    Reference reference = BindScope.secret(written).orElse(null);
    if (reference != null && ReferenceSyntax.problem(written, reference, key).isEmpty()) {
      String secret = reference.key().text();
      Filler value = Filler.secret(secret, written.location().orElse(key));
      return new BoundValue(row, key, arguments, value, secret);
    }
    Resolved value = context.resolve(written, arguments, key);
    return value == null ? null : new BoundValue(row, key, arguments, value.asValue(), null);
  }

  /** Checks one {@code ref} step against what earlier steps captured. */
  void check(
      Location ref,
      Fragment fragment,
      boolean requestOnly,
      List<BoundValue> binds,
      Set<String> captured) {
    Set<String> supplied = new HashSet<>(context.resolver().secrets());
    fragment.supplies().forEach(name -> supplied.add(name.text()));
    for (BoundValue bind : binds) {
      if (bind.secret() != null) {
        supplied.add(bind.name());
      }
    }
    for (BoundValue bind : binds) {
      if (bind.secret() == null) {
        checkValue(bind, name -> supplied.contains(name) || captured.contains(name));
        supplied.add(bind.name());
        if (captured.contains(bind.name())) {
          context.report(
              Code.BIND_SHADOWS_CAPTURE
                  .at(
                      context.sentence().location(),
                      "binding `"
                          + bind.name()
                          + "` replaces what an earlier step captured under that name")
                  .withRelated(bind.key(), "bound here")
                  .withHelp("rename the capture or the variable if the captured value was meant"));
        }
      }
    }
    for (Name need : fragment.needs(requestOnly)) {
      if (!captured.contains(need.text()) && !isBound(need.text(), binds)) {
        unsupplied(
            need.text(),
            "fragment `" + fragment.name().text() + "`",
            ref,
            fragment.source().at(need.span()));
      }
    }
  }

  private static boolean isBound(String name, List<BoundValue> binds) {
    for (BoundValue bind : binds) {
      if (bind.name().equals(name)) {
        return true;
      }
    }
    return false;
  }

  private void checkValue(BoundValue bind, Predicate<String> supplied) {
    for (Pieces.Read read : Pieces.reads(bind.value())) {
      if (!supplied.test(read.name())) {
        Location written = read.written().location().orElse(bind.key());
        unsupplied(read.name(), "the value of `" + bind.name() + "`", written, written);
      }
    }
  }

  /**
   * Where some request captures the name, the scenario lacks that step; otherwise the pack lacks a
   * bind.
   */
  private void unsupplied(String name, String reader, Location inPack, Location read) {
    String lead = reader + " reads `{{" + name + "}}`, which ";
    Diagnostic problem;
    if (!context.inputs().captured().test(name)) {
      problem =
          Code.UNBOUND_PLACEHOLDER
              .at(inPack, lead + "nothing supplies")
              .withHelp("add `" + name + "` to a `bind`, or capture it in an earlier step");
    } else if (context.complete()) {
      problem =
          Code.UNBOUND_PLACEHOLDER
              .at(context.sentence().location(), lead + "no earlier step of this scenario captures")
              .withRelated(inPack, "not bound here")
              .withHelp(
                  "put the step that captures `"
                      + name
                      + "` before this one, or add it to a `bind`");
    } else {
      return;
    }
    context.report(read.equals(inPack) ? problem : problem.withRelated(read, "read here"));
  }
}
