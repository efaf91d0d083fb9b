package dev.proef.lsp.ide.fix;

import dev.proef.core.analysis.Snapshot;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.diag.Fix;
import dev.proef.core.pack.Fragment;
import dev.proef.core.pack.Macro;
import dev.proef.core.pack.PackKey;
import dev.proef.core.template.Reference;
import dev.proef.core.text.CodePoints;
import dev.proef.core.text.Location;
import dev.proef.core.yaml.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Adds and removes the keys of {@code bind} tables. */
final class BindFixes {
  private BindFixes() {}

  /** Binds at one {@code ref} all that the diagnostics around say it lacks. */
  static Optional<Fix> addKeys(Snapshot snapshot, Diagnostic problem, List<Diagnostic> around) {
    Location ref = step(snapshot, problem);
    PackEdits pack = PackEdits.of(snapshot, ref.file()).orElse(null);
    Macro macro = pack == null ? null : pack.macroAt(ref.span()).orElse(null);
    if (pack == null || macro == null) {
      return Optional.empty();
    }
    Map<String, String> keys = new TreeMap<>(CodePoints.ORDER);
    List<String> open = new ArrayList<>();
    List<Location> reads =
        around.stream()
            .filter(it -> it.code() == problem.code() && step(snapshot, it).equals(ref))
            .flatMap(it -> it.related().stream())
            .map(Diagnostic.Related::location)
            .distinct()
            .toList();
    for (Location read : reads) {
      Fragment fragment = snapshot.fragmentAt(read).orElse(null);
      if (fragment != null) {
        String name = snapshot.text(read);
        Optional<String> value =
            macro.declares(name)
                ? Optional.of(param(name))
                : BindValues.of(snapshot, fragment, name);
        if (value.isEmpty()) {
          open.add(name);
        }
        // A param that is not declared stays marked, and has a fix of its own.
        keys.put(name, value.orElse(param(name)));
      }
    }
    List<String> spare = spareParams(pack, macro, keys.keySet());
    if (open.size() == 1 && spare.size() == 1) {
      keys.put(open.get(0), param(spare.get(0)));
    }
    String title =
        "Bind "
            + keys.keySet().stream().map(key -> "`" + key + "`").collect(Collectors.joining(", "));
    return macro.allSteps().stream()
        .filter(step -> !keys.isEmpty() && step.anchor().equals(ref.span()))
        .findFirst()
        .flatMap(step -> pack.addUnder(step.node(), PackKey.STEP_BIND, keys))
        .map(edit -> new Fix(title, List.of(edit)));
  }

  /** Those that neither the macro nor a key of their own name reads. */
  private static List<String> spareParams(PackEdits pack, Macro macro, Set<String> keys) {
    List<String> spare = new ArrayList<>(macro.paramNames());
    spare.removeAll(keys);
    Reference.findAll(macro.span().of(pack.pack().source().text()))
        .forEach(reference -> spare.remove(reference.unwrapped().key().text()));
    return spare;
  }

  private static String param(String name) {
    return "${" + name + "}";
  }

  /** Removes the key at a place; with its table, if it is the last one there. */
  static Optional<Fix> remove(Snapshot snapshot, Location key) {
    PackEdits pack = PackEdits.of(snapshot, key.file()).orElse(null);
    if (pack == null) {
      return Optional.empty();
    }
    List<Node> owners = new ArrayList<>();
    Optional.ofNullable(pack.pack().document().root()).ifPresent(owners::add);
    pack.macroAt(key.span())
        .ifPresent(
            macro -> {
              owners.add(macro.pair().value());
              macro.allSteps().forEach(step -> owners.add(step.node()));
            });
    for (Node owner : owners) {
      Node.Pair bind = PackEdits.pair(owner, PackKey.STEP_BIND).orElse(null);
      if (bind != null
          && bind.span().contains(key.span())
          && bind.value() instanceof Node.Mapping table) {
        Optional<Node.Pair> row =
            table.pairs().stream().filter(it -> it.key().span().contains(key.span())).findFirst();
        String title =
            row.map(it -> "Remove `" + it.key().text() + "` from `bind`")
                .orElse("Remove this `bind`");
        return (row.isPresent() && table.pairs().size() > 1
                ? pack.remove(table, row.get())
                : pack.remove((Node.Mapping) owner, bind))
            .map(edit -> new Fix(title, List.of(edit)));
      }
    }
    return Optional.empty();
  }

  /** The diagnostic stands at the step in its pack, or else at a sentence and points there. */
  private static Location step(Snapshot snapshot, Diagnostic problem) {
    return Stream.concat(
            Stream.of(problem.location()),
            problem.related().stream().map(Diagnostic.Related::location))
        .filter(place -> snapshot.pack(place.file()).isPresent())
        .findFirst()
        .orElse(problem.location());
  }
}
