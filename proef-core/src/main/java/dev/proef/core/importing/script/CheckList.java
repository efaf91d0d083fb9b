package dev.proef.core.importing.script;

import dev.proef.core.importing.model.ImportText;
import dev.proef.core.importing.model.ImportedChecks.Taken;
import dev.proef.core.importing.script.Term.JsonAt;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The asserts of one script, and the conditions and the loop around the statement being read. */
final class CheckList {
  private final List<ImportText> lines;
  private final List<Claim> guards = new ArrayList<>();
  private final Set<String> reached = new LinkedHashSet<>();
  private @Nullable JsonAt loop;

  /** Adds to {@code lines}. */
  CheckList(List<ImportText> lines) {
    this.lines = lines;
  }

  int size() {
    return lines.size();
  }

  boolean isConditional() {
    return !guards.isEmpty() || loop != null;
  }

  /** Whether only a reply that the author takes for a success gets here. */
  boolean isOnSuccess() {
    return loop == null && guards.stream().allMatch(CheckList::meansSuccess);
  }

  private static boolean meansSuccess(Claim guard) {
    List<ImportText> holds = guard.holds();
    return guard.present() != null
        || (holds != null
            && holds.stream()
                .allMatch(
                    it ->
                        it.asLiteral()
                            .orElse("")
                            .matches("status == 2..|.*\" (!= null|exists|not == (0|false|\"\"))")));
  }

  /** Whether the request fails anyway unless a claim is true. */
  boolean isAsserted(Claim claim) {
    return claim.holds() != null && lines.containsAll(claim.holds());
  }

  void under(Claim guard, Runnable statements) {
    guards.add(guard);
    try {
      statements.run();
    } finally {
      guards.remove(guards.size() - 1);
    }
  }

  /** Reads statements in which {@code @} is each item of a list. */
  void forEach(JsonAt list, Runnable statements) {
    Untranslatable.unless(!isConditional());
    require(Claims.isOfType(list, "array"));
    loop = list;
    try {
      statements.run();
    } finally {
      loop = null;
    }
  }

  /** Notes that the script reads a member of a value, and so throws if there is none. */
  void reach(JsonAt value) {
    if (!isConditional() && !value.optional()) {
      reached.add(value.path());
    }
  }

  void require(Claim claim) {
    if (claim.equals(Claim.TRUE)) {
      return;
    }
    List<ImportText> holds = claim.holds();
    Claim.TypeCheck typed = claim.typed();
    if (!isConditional() && holds != null) {
      lines.addAll(holds);
    } else if (claim.filter() != null && !isConditional() && !claim.filter().contains("!")) {
      add("$[?" + claim.filter() + "]", "exists");
    } else if (claim.filter() != null) {
      forbid(Claim.negated(claim.filter()));
    } else if (typed != null
        && loop == null
        && guards.stream().allMatch(it -> encloses(it, typed))) {
      forbid(Claim.negated(typed.filter()));
      lines.addAll(typed.rest());
    } else {
      throw new Untranslatable();
    }
  }

  private static boolean encloses(Claim guard, Claim.TypeCheck check) {
    String path = guard.present();
    return path != null && isBelow(check.path(), path);
  }

  private static boolean isBelow(String path, String parent) {
    return path.startsWith(parent + ".") || path.startsWith(parent + "[");
  }

  /** Asserts that the conditions and a fault are never true together. */
  private void forbid(String fault) {
    List<String> all = new ArrayList<>();
    for (Claim guard : guards) {
      Untranslatable.unless(guard.filter() != null);
      all.add(guard.filter());
    }
    all.add(fault);
    // A filter on the root looks at its members, and so would pass on a reply without any.
    boolean hasMembers =
        guards.stream().anyMatch(it -> it.present() != null && isBelow(it.present(), "$"))
            || reached.stream().anyMatch(it -> !it.equals("$"))
            || lines.stream().anyMatch(it -> provesBelow(it, "$"));
    if (loop == null && !hasMembers) {
      add("$.*", "exists");
    }
    add((loop == null ? "$" : loop.path()) + "[?" + String.join(" && ", all) + "]", "not exists");
  }

  private void add(String path, String predicate) {
    lines.add(ImportText.literal(Claims.jsonPath(path) + " " + predicate));
  }

  /** Asserts that what the script reads members of is there, unless another line proves it. */
  void finish(List<Taken> captures) {
    List<ImportText> all = new ArrayList<>(lines);
    captures.forEach(it -> all.add(ImportText.literal(it.query())));
    for (String path : reached) {
      boolean proved =
          reached.stream().anyMatch(it -> isBelow(it, path))
              || (path.equals("$")
                  ? all.stream().anyMatch(it -> start(it).startsWith("jsonpath"))
                  : all.stream().anyMatch(it -> provesBelow(it, path)));
      if (!proved) {
        add(path, path.equals("$") ? "exists" : "!= null");
      }
    }
    reached.clear();
    dropImplied();
  }

  /** Drops an {@code exists} where a check of the same value follows. */
  private void dropImplied() {
    Set<String> checked = new HashSet<>();
    for (ImportText line : lines) {
      String[] halves =
          start(line).split("(?<=\") (?=is[A-Z]|==|!=|>|<|count|matches|contains)", 2);
      if (halves.length == 2) {
        checked.add(halves[0] + " exists");
      }
    }
    lines.removeIf(line -> checked.contains(line.asLiteral().orElse("")));
  }

  private static boolean provesBelow(ImportText line, String path) {
    String query = Claims.jsonPath(path);
    String text = start(line);
    return isBelow(text, query.substring(0, query.length() - 1))
        && !text.contains("\" not ")
        && !text.contains("[?");
  }

  private static String start(ImportText line) {
    return line.parts().get(0).text();
  }
}
