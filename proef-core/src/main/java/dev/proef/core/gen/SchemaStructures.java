package dev.proef.core.gen;

import dev.proef.core.openapi.Element;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The objects and arrays that a schema may allow. */
final class SchemaStructures {
  private static final int MAX_SIZE = 10_000;
  private static final int LONGEST_REACHED = 200;

  /** A server that refuses one of many members is passed only by an object that has few. */
  private static final double[] DENSITIES = {0.1, 0.25, 0.5, 0.9};

  private final SchemaCompiler compiler;
  private final Conjunction all;
  private final SchemaPlace place;

  SchemaStructures(SchemaCompiler compiler, Conjunction all, SchemaPlace place) {
    this.compiler = compiler;
    this.all = all;
    this.place = place;
  }

  Generator arrays() {
    int contained = all.each("contains").isEmpty() ? 0 : Math.max(1, all.least("minContains"));
    int tuple =
        Stream.concat(all.each("prefixItems").stream(), all.each("items").stream())
            .mapToInt(it -> it.items().size())
            .max()
            .orElse(0);
    // As text, an empty list cannot be told from a list of one empty string.
    int min = Math.max(Math.max(all.least("minItems"), contained), place.takesNull() ? 0 : 1);
    int declared = all.most("maxItems");
    requireRoom(min, declared, "items");
    int max = place.hasRoom() ? declared : min;
    List<Generator> items = new ArrayList<>();
    for (int i = 0; i <= Math.max(tuple, contained) && i < max; i++) {
      List<Element> schemas = new ArrayList<>(all.item(i));
      schemas.addAll(i < contained ? all.each("contains") : List.of());
      Supplier<Generator> item = () -> inner(schemas);
      Optional<Generator> usable = i < min ? Optional.of(item.get()) : compiler.optional(item);
      max = usable.isPresent() ? max : i;
      usable.ifPresent(items::add);
    }
    int most = max;
    int top = max <= LONGEST_REACHED ? max : Math.min(max, min + 30);
    return Combinators.arrays(
        index -> items.get(Math.min(index, items.size() - 1)),
        min,
        max,
        dice ->
            place.depth() <= 1 && (dice.edge() != RandomChoices.Edge.NONE || dice.chance(0.1))
                ? dice.length(min, top)
                : dice.geometric(min, most, place.depth() <= 2 ? 1.5 : 0.7),
        all.is("uniqueItems"));
  }

  /**
   * @param tags the values that discriminators give to members
   */
  Generator objects(Map<String, String> tags) {
    Set<String> required = new LinkedHashSet<>(tags.keySet());
    all.each("required").forEach(names -> required.addAll(names.texts()));
    Set<String> names = new LinkedHashSet<>();
    all.each("properties").forEach(it -> names.addAll(it.members().keySet()));
    boolean freeForm = names.isEmpty();
    names.addAll(required);
    int min = all.least("minProperties");
    int max = all.most("maxProperties");
    Map<String, Generator> members = new LinkedHashMap<>();
    for (String name : names) {
      List<Element> schemas = all.member(name);
      if (Conjunction.isReadOnly(schemas)) {
        required.remove(name);
      } else if (tags.containsKey(name) && compiler.allows(schemas, tags.get(name))) {
        members.put(name, Combinators.sampledFrom(List.of(Datum.of(tags.get(name)))));
      } else if (required.contains(name)) {
        members.put(name, inner(schemas));
      } else if (place.hasRoom() || min > 0) {
        compiler.optional(() -> inner(schemas)).ifPresent(it -> members.put(name, it));
      }
    }
    requireRoom(Math.max(min, required.size()), max, "members");
    List<Extra> extras =
        place.hasRoom() || min > 0 ? extras(freeForm || min > members.size()) : List.of();
    List<String> optional = members.keySet().stream().filter(it -> !required.contains(it)).toList();
    return choices -> {
      // With all members at their bounds, one that the server refuses hides the others.
      int turn = place.depth() == 0 ? choices.turn() : -1;
      String alone = turn >= 0 && turn < optional.size() ? optional.get(turn) : null;
      Map<String, Datum> values = new LinkedHashMap<>();
      double[] density = {0};
      Set<String> due = new HashSet<>(required);
      int left = members.size();
      for (Map.Entry<String, Generator> member : members.entrySet()) {
        String name = member.getKey();
        boolean needed = due.remove(name) || (extras.isEmpty() && values.size() + left <= min);
        boolean fits = values.size() + due.size() < max;
        left--;
        Predicate<RandomChoices> present =
            dice -> alone == null ? isPresent(dice, density) : name.equals(alone);
        Supplier<Datum> value = () -> member.getValue().draw(choices);
        choices.part(
            () -> {
              if (needed || (fits && choices.index(2, dice -> present.test(dice) ? 1 : 0) == 1)) {
                choices.spend(name.length());
                values.put(
                    name,
                    name.equals(alone) ? choices.partAtUpperBounds(value) : choices.part(value));
                all.each("dependentRequired").forEach(it -> due.addAll(it.get(name).texts()));
              }
            });
      }
      if (!extras.isEmpty()) {
        choices.part(() -> addExtras(choices, extras, names, values, min, max));
      }
      return Datum.object(values);
    };
  }

  /**
   * @param density chosen at an object's first optional member
   */
  private boolean isPresent(RandomChoices dice, double[] density) {
    if (dice.edge() != RandomChoices.Edge.NONE && place.depth() <= 1) {
      return true;
    } else if (density[0] == 0) {
      density[0] = DENSITIES[dice.below(DENSITIES.length)] / Math.max(1, place.depth() - 1);
    }
    return dice.chance(density[0]);
  }

  /** Members whose names the schema does not list. */
  private record Extra(Generator value, Generator name) {}

  /**
   * @param wanted whether to add some even if the schema only fails to forbid them
   */
  private List<Extra> extras(boolean wanted) {
    List<Extra> extras = new ArrayList<>();
    for (Element table : all.each("patternProperties")) {
      table
          .members()
          .forEach(
              (pattern, schema) ->
                  compiler.optional(() -> named(pattern, schema)).ifPresent(extras::add));
    }
    List<Element> schemas = new ArrayList<>(all.each("additionalProperties"));
    schemas.addAll(schemas.isEmpty() ? all.each("unevaluatedProperties") : List.of());
    if (!schemas.isEmpty() || (wanted && extras.isEmpty())) {
      compiler
          .optional(() -> new Extra(inner(schemas), compiler.names(all, place.inside())))
          .ifPresent(extras::add);
    }
    return extras;
  }

  private Extra named(String pattern, Element schema) {
    Generator name =
        SchemaStrings.matching(schema, pattern, place.carrier().alphabet, 0, Choices.UNBOUNDED);
    return new Extra(inner(List.of(schema)), name);
  }

  private void addExtras(
      Choices choices,
      List<Extra> extras,
      Set<String> listed,
      Map<String, Datum> values,
      int min,
      int max) {
    int least = Math.max(0, min - values.size());
    int most = Math.max(least, max - values.size());
    double mean = (listed.isEmpty() ? 1.5 : 0.3) / Math.max(1, place.depth());
    int count = choices.length(least, most, dice -> dice.geometric(least, most, mean));
    for (int i = 0; i < count; i++) {
      choices.part(
          () -> {
            Extra extra = extras.get(choices.index(extras.size()));
            String name = choices.part(() -> extra.name.draw(choices)).text();
            Datum value = choices.part(() -> extra.value.draw(choices));
            if (!listed.contains(name)) {
              values.putIfAbsent(name, value);
            }
          });
    }
  }

  private Generator inner(List<Element> schemas) {
    return compiler.compile(
        schemas.isEmpty() ? all.origin() : schemas.get(0), schemas, place.inside());
  }

  private void requireRoom(int min, int max, String parts) {
    if (min > max) {
      throw UnusableSchema.empty(all.origin(), "needs more " + parts + " than it allows");
    } else if (min > MAX_SIZE) {
      throw UnusableSchema.unsupported(all.origin(), "asks for over " + MAX_SIZE + " " + parts);
    }
  }
}
