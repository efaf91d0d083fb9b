package dev.proef.core.gen;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.proef.core.openapi.Contract;
import dev.proef.core.openapi.Discriminators;
import dev.proef.core.openapi.Element;
import dev.proef.core.openapi.SchemaFaults;
import dev.proef.core.text.Location;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Makes generators of a contract's schemas, or throws {@link UnusableSchema}. One thread at a time
 * may compile; any may draw.
 */
final class SchemaCompiler {
  private static final int MAX_REQUIRED_DEPTH = 32;
  private static final int MAX_SCHEMAS = 50_000;
  private static final int PROBES = 20;

  /** From the simplest. */
  private static final List<String> TYPES =
      List.of("null", "boolean", "integer", "number", "string", "array", "object");

  /** The keywords that suggest a type where none is named. */
  private static final Map<String, List<String>> TELLING =
      Map.of(
          "number",
              List.of("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"),
          "string", List.of("pattern", "minLength", "maxLength", "format"),
          "array", List.of("items", "prefixItems", "minItems", "maxItems", "contains"),
          "object", List.of("properties", "required", "additionalProperties", "patternProperties"));

  /** The keywords that drawing honours only by luck. */
  private static final List<String> CHECKED =
      List.of(
          "oneOf",
          "not",
          "if",
          "pattern",
          "format",
          "contains",
          "uniqueItems",
          "minProperties",
          "propertyNames",
          "patternProperties",
          "dependentRequired",
          "dependentSchemas",
          "unevaluatedProperties");

  /** A generator, with the optional parts that it cannot give. */
  record Compiled(Generator generator, Collection<UnusableSchema> leftOut) {}

  private record Key(List<Integer> schemas, SchemaPlace place) {}

  /** The choices, such as a {@code oneOf}, for which a branch has been taken. */
  private record Taken(Set<Integer> choices, Map<String, String> tags) {}

  private final Discriminators discriminators;
  private final IdentityHashMap<JsonNode, Integer> numbers = new IdentityHashMap<>();
  private final Map<Key, Compiled> compiled = new HashMap<>();
  private final Map<Key, UnusableSchema> refused = new HashMap<>();
  private Map<Location, UnusableSchema> leftOut = new LinkedHashMap<>();
  private int budget;

  SchemaCompiler(Contract contract) {
    this.discriminators = new Discriminators(contract);
  }

  /** A whole value, which is checked against its schema before it is given. */
  Compiled root(Element schema, SchemaPlace.Carrier carrier, UnaryOperator<Generator> written) {
    budget = MAX_SCHEMAS;
    leftOut = new LinkedHashMap<>();
    try {
      Generator values = compile(schema, List.of(schema), new SchemaPlace(carrier, 0));
      Generator whole = written.apply(checked(new Conjunction(schema), values));
      return new Compiled(probed(schema, whole), leftOut.values());
    } finally {
      if (budget < 0) {
        // They were refused for the size of this value, and may do for another.
        refused.clear();
      }
    }
  }

  Generator compile(Element origin, List<Element> schemas, SchemaPlace place) {
    Conjunction all = new Conjunction(origin, schemas);
    Key key = new Key(all.schemas().stream().map(this::number).toList(), place);
    UnusableSchema refusal = refused.get(key);
    if (refusal != null) {
      throw refusal;
    }
    Compiled known = compiled.get(key);
    if (known == null) {
      Map<Location, UnusableSchema> outer = leftOut;
      leftOut = new LinkedHashMap<>();
      try {
        Generator values =
            withHints(all, place, branches(all, new Taken(Set.of(), Map.of()), place));
        known = new Compiled(values, leftOut.values());
        compiled.put(key, known);
      } catch (UnusableSchema e) {
        refused.put(key, e);
        throw e;
      } finally {
        leftOut = outer;
      }
    }
    known.leftOut.forEach(it -> leftOut.putIfAbsent(it.location(), it));
    return known.generator;
  }

  /** A part that valid values can do without. */
  <T> Optional<T> optional(Supplier<T> part) {
    try {
      return Optional.of(part.get());
    } catch (UnusableSchema e) {
      doWithout(e);
      return Optional.empty();
    }
  }

  private void doWithout(UnusableSchema part) {
    if (budget < 0) {
      throw part;
    } else if (!part.isEmpty()) {
      leftOut.putIfAbsent(part.location(), part);
    }
  }

  /** The names of the members that an object's schema does not list. */
  Generator names(Conjunction object, SchemaPlace place) {
    Conjunction all = new Conjunction(object.origin(), object.each("propertyNames"));
    return all.hasAny(List.of("enum", "const")) ? listed(all, place) : strings(all, place);
  }

  boolean allows(List<Element> schemas, String text) {
    return schemas.isEmpty()
        || SchemaCheck.allows(
            new Conjunction(schemas.get(0), schemas), JsonNodeFactory.instance.textNode(text));
  }

  private int number(Element schema) {
    return numbers.computeIfAbsent(schema.node(), node -> numbers.size());
  }

  /** Takes each branch of the first choice that is still open, together with all the rest. */
  private Generator branches(Conjunction all, Taken taken, SchemaPlace place) {
    if (--budget < 0) {
      throw UnusableSchema.unsupported(
          all.origin(), "is one of over " + MAX_SCHEMAS + " to combine");
    } else if (place.depth() > MAX_REQUIRED_DEPTH) {
      throw UnusableSchema.empty(all.origin(), "requires itself, so a value would never end");
    } else if (all.hasAny(List.of("enum", "const"))) {
      return listed(all, place);
    }
    for (Element schema : all.schemas()) {
      for (String keyword : List.of("oneOf", "anyOf", "if")) {
        Element choice = schema.get(keyword);
        if (choice.exists() && !taken.choices.contains(number(choice))) {
          return alternatives(all, schema, keyword, taken, place);
        }
      }
    }
    for (Element schema : all.schemas()) {
      Element choice = schema.get("discriminator");
      if (!discriminators.of(schema).isEmpty()
          && !schema.has("oneOf")
          && !schema.has("anyOf")
          && !taken.choices.contains(number(choice))) {
        return alternatives(all, schema, "discriminator", taken, place);
      }
    }
    Generator values = typed(all, taken.tags, place);
    if (!all.hasAny(CHECKED)) {
      return values;
    }
    try {
      return probed(all.origin(), checked(all, values));
    } catch (UnusableSchema e) {
      // Branches of a `oneOf` often overlap wholly, and then the schema allows none of their
      // values.
      throw all.hasAny(List.of("oneOf", "if")) && !all.hasAny(List.of("pattern"))
          ? UnusableSchema.empty(all.origin(), "has no value that fits exactly one of its branches")
          : e;
    }
  }

  private Generator alternatives(
      Conjunction all, Element schema, String keyword, Taken taken, SchemaPlace place) {
    Set<Integer> choices = new HashSet<>(taken.choices);
    choices.add(number(schema.get(keyword)));
    List<List<Element>> branches =
        switch (keyword) {
          case "if" ->
              List.of(List.of(schema.get("else")), List.of(schema.get("if"), schema.get("then")));
          case "discriminator" -> heirs(all, schema).stream().map(List::of).toList();
          default -> schema.get(keyword).items().stream().map(List::of).toList();
        };
    List<Supplier<Generator>> options = new ArrayList<>();
    for (List<Element> branch : branches) {
      List<Element> schemas = Stream.concat(all.schemas().stream(), branch.stream()).toList();
      Map<String, String> tags = new LinkedHashMap<>(taken.tags);
      branch
          .get(0)
          .resolved()
          .flatMap(it -> discriminators.valueFor(schema, it))
          .ifPresent(tag -> tags.put(schema.get("discriminator").text("propertyName"), tag));
      options.add(
          () -> branches(new Conjunction(all.origin(), schemas), new Taken(choices, tags), place));
    }
    List<Generator> usable = usable(all, options);
    IdentityHashMap<Generator, Integer> sizes = new IdentityHashMap<>();
    usable.forEach(it -> sizes.put(it, simplestSize(it)));
    // With the smallest first, the simplest value of a recursive schema comes to an end.
    usable.sort(Comparator.comparing(sizes::get));
    return anyOf(place.hasRoom() ? usable : usable.subList(0, 1));
  }

  /** What a base with a discriminator may be: the heir that the value is already, or else any. */
  private List<Element> heirs(Conjunction all, Element base) {
    return all.schemas().stream()
        .filter(it -> number(it) != number(base) && discriminators.standsFor(base, it))
        .findFirst()
        .map(List::of)
        .orElseGet(() -> List.copyOf(discriminators.of(base).values()));
  }

  private static int simplestSize(Generator values) {
    try {
      return values.draw(Choices.replaying(Recording.SIMPLEST)).json().length();
    } catch (Rejection rejection) {
      return Integer.MAX_VALUE;
    }
  }

  /** Those of the options that give values; if none does, the first one's reason. */
  private List<Generator> usable(Conjunction all, List<Supplier<Generator>> options) {
    List<Generator> usable = new ArrayList<>();
    List<UnusableSchema> reasons = new ArrayList<>();
    for (Supplier<Generator> option : options) {
      try {
        usable.add(option.get());
      } catch (UnusableSchema e) {
        doWithout(e);
        reasons.add(e);
      }
    }
    if (usable.isEmpty()) {
      throw reasons.stream()
          .min(Comparator.comparing(UnusableSchema::isEmpty))
          .orElseGet(() -> UnusableSchema.empty(all.origin(), "allows no value here"));
    }
    return usable;
  }

  private static Generator anyOf(List<Generator> options) {
    List<Generator> usable = new ArrayList<>(options);
    boolean nullable = usable.removeIf(Combinators.NULLS::equals);
    if (usable.isEmpty()) {
      return Combinators.NULLS;
    }
    Generator values = usable.size() == 1 ? usable.get(0) : Combinators.oneOf(usable);
    return nullable ? Combinators.either(Combinators.NULLS, values, 0.85, 1) : values;
  }

  private Generator typed(Conjunction all, Map<String, String> tags, SchemaPlace place) {
    List<String> types = new ArrayList<>(TYPES);
    for (Element schema : all.schemas()) {
      Element type = schema.get("type");
      if (!type.exists()) {
        continue;
      } else if (SchemaFaults.of(schema.node(), "type").isPresent()) {
        throw UnusableSchema.unsupported(
            type, "has the type " + type.node() + ", which JSON lacks");
      }
      types.retainAll(SchemaCheck.types(schema));
    }
    if (all.each("type").isEmpty()) {
      List<String> told =
          TYPES.stream().filter(it -> all.hasAny(TELLING.getOrDefault(it, List.of()))).toList();
      types.retainAll(!told.isEmpty() ? told : place.takesNull() ? TYPES : List.of("string"));
    } else if (types.contains("number")) {
      types.remove("integer");
    }
    types.removeIf(type -> type.equals("null") && !place.takesNull());
    SchemaStructures structures = new SchemaStructures(this, all, place);
    List<Supplier<Generator>> options = new ArrayList<>();
    for (String type : types) {
      options.add(
          () ->
              switch (type) {
                case "null" -> Combinators.NULLS;
                case "boolean" -> Combinators.BOOLEANS;
                case "integer", "number" -> SchemaNumbers.of(all, type.equals("integer"));
                case "string" -> strings(all, place);
                case "array" -> structures.arrays();
                default -> structures.objects(tags);
              });
    }
    return anyOf(usable(all, options));
  }

  private Generator strings(Conjunction all, SchemaPlace place) {
    List<Generator> ways =
        SchemaStrings.of(
            all, place.carrier().alphabet, place.carrier().shortest, place.longestText());
    if (ways.size() == 1) {
      return ways.get(0);
    }
    // The format comes first, since a pattern beside it often says less.
    try {
      return probed(all.origin(), checked(all, ways.get(0)));
    } catch (UnusableSchema e) {
      return Combinators.oneOf(ways.subList(1, ways.size()));
    }
  }

  private Generator listed(Conjunction all, SchemaPlace place) {
    List<Element> candidates = new ArrayList<>(all.each("const"));
    all.each("enum").forEach(it -> candidates.addAll(it.items()));
    List<Datum> values = allowed(all, place, candidates);
    if (values.isEmpty()) {
      throw UnusableSchema.empty(all.origin(), "lists no value that it also allows");
    }
    return Combinators.sampledFrom(values);
  }

  /** Defaults and examples get past the rules that a server has and its schema does not state. */
  private Generator withHints(Conjunction all, SchemaPlace place, Generator values) {
    List<Element> candidates = new ArrayList<>(all.each("default"));
    candidates.addAll(all.each("example"));
    all.each("examples").forEach(it -> candidates.addAll(it.items()));
    // An example of an object may show its read-only members, and one of an address a real host.
    candidates.removeIf(
        it ->
            it.node().isNull()
                || it.node().isContainerNode()
                || it.node().asText().matches("(?s).*(@|://).*"));
    List<Datum> hints =
        all.hasAny(List.of("format", "enum", "const"))
            ? List.of()
            : allowed(all, place, candidates);
    return hints.isEmpty()
        ? values
        : Combinators.either(values, Combinators.sampledFrom(hints), 0.25, 0);
  }

  private List<Datum> allowed(Conjunction all, SchemaPlace place, List<Element> candidates) {
    return candidates.stream()
        .map(Element::node)
        .filter(it -> (!it.isNull() || place.takesNull()) && SchemaCheck.allows(all, it))
        .map(Datum::of)
        .distinct()
        .toList();
  }

  private Generator checked(Conjunction all, Generator values) {
    if (values.equals(Combinators.NULLS) && SchemaCheck.allows(all, Datum.NULL.tree())) {
      return values;
    }
    return choices ->
        choices.attempt(
            "",
            () -> {
              Datum value = values.draw(choices);
              try {
                if (SchemaCheck.allows(all, value.tree())) {
                  return value;
                }
              } catch (UnusableSchema e) {
                throw new Rejection("cannot be checked: " + e.describe());
              }
              throw new Rejection("breaks its schema");
            });
  }

  /** Only trying shows whether luck is enough. */
  private static Generator probed(Element schema, Generator values) {
    String why = "";
    for (int number = 0; number < PROBES; number++) {
      try {
        values.draw(Choices.ofCase("", number));
        return values;
      } catch (Rejection rejection) {
        why = rejection.why();
      }
    }
    throw UnusableSchema.unsupported(schema, "is too narrow: each value that was tried " + why);
  }
}
