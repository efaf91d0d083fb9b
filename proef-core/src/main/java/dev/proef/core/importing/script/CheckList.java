package dev.proef.core.importing.script;

import dev.proef.core.importing.model.ImportText;
import dev.proef.core.importing.model.ImportedChecks.Taken;
import dev.proef.core.importing.script.Hazards.Hazard;
import dev.proef.core.importing.script.Hazards.Place;
import dev.proef.core.importing.script.Term.JsonAt;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The asserts of one script, and the conditions and the loop around the statement being read. */
final class CheckList {
  private final List<ImportText> lines;
  private final List<Claim> guards = new ArrayList<>();
  private final Set<String> reached = new LinkedHashSet<>();
  private final Set<String> measured = new LinkedHashSet<>();
  private final List<Claim> assumed = new ArrayList<>();
  private final Hazards hazards = new Hazards();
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

  /** Reads the right side of {@code &&} or {@code ||}, which the left side may cut off. */
  Term assuming(Claim left, Supplier<Term> right) {
    assumed.add(left);
    try {
      return right.get();
    } finally {
      assumed.remove(assumed.size() - 1);
    }
  }

  /** Notes that the script reads a member of a value, and so throws if there is none. */
  void reach(JsonAt value) {
    String path = value.path();
    if (value.optional()) {
      return;
    } else if (!isConditional() && assumed.isEmpty()) {
      reached.add(path);
    } else if (!path.equals("$")) {
      hazard(
          path.equals("@") ? "@ == null" : "(!" + path + " || " + path + " == null)",
          known ->
              known.containsAll(List.of(path, path + " != null"))
                  || known.contains(Claims.jsonPath(path) + " != null")
                  || known.stream()
                      .anyMatch(
                          it ->
                              Hazards.needsBelow(it, path)
                                  || (it.startsWith("length(") && Hazards.needs(it, path))));
    }
  }

  /** The {@code length} of a value. An object has none, though JSONPath counts its members. */
  Term lengthOf(JsonAt value) {
    String path = value.path();
    if (path.startsWith("@")) {
      hazard(path + ".* && !" + path + "[0]", known -> known.contains(path + " >= ''"));
    } else {
      measured.add(path);
    }
    return new Term.LengthOf(value);
  }

  /** A member by its name. To JavaScript, digits also name an item or a character. */
  JsonAt member(JsonAt of, String name) {
    JsonAt member = of.member(name);
    return name.matches("0|[1-9]\\d{0,8}")
        ? indexed(of, member, of.item(Integer.parseInt(name)))
        : member;
  }

  /** An item by its index. To JavaScript, that also names a member or a character. */
  JsonAt item(JsonAt of, int index) {
    return indexed(of, of.item(index), of.member(Integer.toString(index)));
  }

  private JsonAt indexed(JsonAt of, JsonAt meant, JsonAt other) {
    hazard(
        "(" + other.path() + " || " + of.path() + " > '')",
        known -> known.stream().anyMatch(it -> Hazards.needs(it, meant.path())));
    return meant;
  }

  /** Notes that a comparison may be true to JavaScript, though false to Hurl, on some replies. */
  void coerces(Claim comparison, String replies) {
    hazard(replies, known -> known.contains(comparison.filter()) || isAsserted(comparison));
  }

  /** Under a condition that no filter can say, no check is translated. */
  private void hazard(String fault, Predicate<List<String>> ruledOut) {
    if (guards.stream().allMatch(it -> it.filter() != null)) {
      hazards.add(new Hazard(place(), fault, ruledOut));
    }
  }

  private Place place() {
    return new Place(
        loop,
        Stream.concat(guards.stream(), assumed.stream())
            .map(Claim::filter)
            .filter(Objects::nonNull)
            .toList());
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
    String filter = typed == null ? claim.filter() : typed.filter();
    if (filter != null) {
      hazards.know(place(), filter);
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
    Untranslatable.unless(guards.stream().allMatch(it -> it.filter() != null));
    forbid(
        place(),
        fault,
        guards.stream().anyMatch(it -> it.present() != null && isBelow(it.present(), "$")));
  }

  /**
   * @param needsMembers whether a reply without members cannot have the fault
   */
  private void forbid(Place place, String fault, boolean needsMembers) {
    List<String> all = new ArrayList<>(place.conditions());
    all.add(fault);
    JsonAt list = place.loop();
    // A filter on the root looks at its members, and so would pass on a reply without any.
    boolean hasMembers =
        needsMembers
            || reached.stream().anyMatch(it -> !it.equals("$"))
            || lines.stream().anyMatch(it -> provesBelow(it, "$"));
    if (list == null && !hasMembers) {
      add("$.*", "exists");
    }
    add((list == null ? "$" : list.path()) + "[?" + String.join(" && ", all) + "]", "not exists");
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
    List<String> asserts = new ArrayList<>(lines.stream().map(CheckList::start).toList());
    captures.forEach(it -> asserts.add(it.query()));
    for (String path : measured) {
      String query = Claims.jsonPath(path);
      if (Stream.of(" count", " isList", " isString")
          .noneMatch(proof -> asserts.stream().anyMatch(it -> it.startsWith(query + proof)))) {
        add(path, "not isObject");
      }
    }
    for (Hazard hazard : hazards.open(asserts)) {
      // A fault that can be true of a reply without members starts with a negation.
      forbid(
          hazard.place(),
          hazard.fault(),
          !hazard.fault().startsWith("(!")
              || hazard.place().conditions().stream().anyMatch(it -> Hazards.needsBelow(it, "$")));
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
