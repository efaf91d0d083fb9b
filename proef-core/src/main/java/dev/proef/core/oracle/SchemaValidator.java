package dev.proef.core.oracle;

import com.fasterxml.jackson.databind.JsonNode;
import com.networknt.schema.Error;
import com.networknt.schema.ExecutionContext;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.dialect.Dialect;
import com.networknt.schema.dialect.Dialects;
import com.networknt.schema.path.NodePath;
import com.networknt.schema.path.PathType;
import com.networknt.schema.regex.RegularExpression;
import dev.proef.core.openapi.Contract;
import dev.proef.core.openapi.Element;
import dev.proef.core.openapi.Shape;
import dev.proef.core.regex.InvalidRegex;
import dev.proef.core.regex.SchemaPattern;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Checks a value of a reply against one of the contract's schemas. Any thread may use it. */
@SuppressWarnings("JavaLangClash")
final class SchemaValidator {
  private static final Set<String> READ_WHOLE_VALUES =
      Set.of("enum", "const", "uniqueItems", "not", "oneOf", "contains");

  /** These are about a member of the value that they were tried on. */
  private static final Set<String> NAME_A_MEMBER =
      Set.of("required", "additionalProperties", "unevaluatedProperties");

  /** One way in which a value breaks its schema. */
  final class Fault {
    private final Error error;
    private final Shape root;

    private Fault(Error error, Shape root) {
      this.error = error;
      this.root = root;
    }

    /** The value's own JSONPath. */
    String path() {
      return error.getInstanceLocation().toString();
    }

    /** The place that it is known by. */
    String at() {
      return place(error, root).path();
    }

    String message() {
      return switch (error.getKeyword()) {
        case "writeOnly" -> "is `writeOnly`, so no reply may hold it";
        case "format" -> "is not a valid " + error.getSchemaNode().asText();
        default -> error.getMessage();
      };
    }

    Element broken() {
      return schemas.locate(error.getSchemaLocation());
    }
  }

  private record Compiled(Schema schema, Shape shape) {}

  private final Schemas schemas;
  private final SchemaRegistry registry;
  private final Map<String, Compiled> compiled = new ConcurrentHashMap<>();

  SchemaValidator(Contract contract) {
    schemas = new Schemas(contract);
    SchemaRegistryConfig config =
        SchemaRegistryConfig.builder()
            .locale(Locale.ENGLISH)
            .pathType(PathType.JSON_PATH)
            .formatAssertionsEnabled(true)
            .preloadSchema(false)
            .regularExpressionFactory(SchemaValidator::pattern)
            .build();
    registry =
        SchemaRegistry.withDefaultDialect(
            Dialect.builder(Dialects.getDraft202012())
                .keyword(new ReferenceBudget())
                .keyword(new MaskedCondition())
                .format(new EmailAddress(false))
                .format(new EmailAddress(true))
                .build(),
            builder -> builder.schemas(schemas::text).schemaRegistryConfig(config));
  }

  /** One that cannot be used leaves a value unjudged. */
  private static RegularExpression pattern(String regex) {
    SchemaPattern pattern = new SchemaPattern(regex);
    return value -> {
      try {
        return pattern.isFoundIn(value);
      } catch (InvalidRegex e) {
        throw new Schemas.Unusable(String.valueOf(e.getMessage()));
      }
    };
  }

  /** What cannot be checked is noted on the reply, and is no fault. */
  List<Fault> check(Element schema, JsonNode value, Reply reply) {
    Consumer<ExecutionContext> rules =
        validation -> {
          ReferenceBudget.allow(validation, reply.response.body().wholeSize());
          validation.executionConfig(config -> config.writeOnly(true));
        };
    try {
      Compiled ready =
          compiled.computeIfAbsent(
              schemas.nameOf(schema),
              name ->
                  new Compiled(
                      registry.getSchema(SchemaLocation.of(name)), Shape.of(List.of(schema))));
      List<Error> errors = ready.schema.validate(value, rules);
      Set<NodePath> unsure = aroundMasks(errors);
      Predicate<Error> isNoFault =
          error ->
              isNoFault(error, ready.shape)
                  || (error.getKeyword().startsWith("unevaluated")
                      && unsure.contains(error.getInstanceLocation()));
      return telling(errors, 0, reply, isNoFault).stream()
          .map(error -> new Fault(error, ready.shape))
          .toList();
    } catch (RuntimeException | StackOverflowError e) {
      reply.cannotJudge(whyNot(e, schema));
      return List.of();
    }
  }

  /** The values that hold a masked one which failed a schema, so that this evaluated no member. */
  private static Set<NodePath> aroundMasks(List<Error> errors) {
    Set<NodePath> holders = new HashSet<>();
    for (Error error : errors) {
      NodePath at = restsOnMask(error) ? error.getInstanceLocation() : null;
      while (at != null && holders.add(at)) {
        at = at.getParent();
      }
    }
    return holders;
  }

  /** Only a member can be {@code writeOnly}, and then no part of a composition requires it. */
  private static boolean isNoFault(Error error, Shape root) {
    return switch (error.getKeyword()) {
      case "writeOnly" -> error.getInstanceLocation().getNameCount() == 0;
      case "required" -> place(error, root).shape().is("writeOnly");
      default -> false;
    };
  }

  private static ReplyPlace place(Error error, Shape root) {
    ReplyPlace place = new ReplyPlace("$", root);
    NodePath steps = error.getInstanceLocation();
    for (int i = 0; i < steps.getNameCount(); i++) {
      place = steps.getElement(i) instanceof String name ? place.member(name) : place.items();
    }
    String name = error.getProperty();
    if (name == null || !NAME_A_MEMBER.contains(error.getKeyword())) {
      return place;
    }
    // Under `.*`, one missing or stray member would stand for every other.
    return error.getKeyword().equals("required") || !place.shape().members().isEmpty()
        ? place.field(name)
        : place.member(name);
  }

  private static String named(Element schema) {
    return "the schema at " + schema.location().file() + ":" + schema.line();
  }

  private static String whyNot(Throwable failure, Element schema) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof Schemas.Unusable) {
        return String.valueOf(cause.getMessage());
      }
    }
    return named(schema)
        + (failure instanceof StackOverflowError
            ? " goes too deep for this body"
            : " is not a valid schema");
  }

  /**
   * Of each set of alternatives, keeps the errors of the one that came closest, and drops those
   * that rest on a masked value or a broken schema.
   *
   * @param from how many steps of their evaluation paths are dealt with
   */
  private List<Error> telling(
      List<Error> errors, int from, Reply reply, Predicate<Error> isNoFault) {
    List<Error> kept = new ArrayList<>();
    Map<String, Map<Object, List<Error>>> choices = new LinkedHashMap<>();
    Map<String, Integer> depths = new HashMap<>();
    for (Error error : errors) {
      NodePath path = error.getEvaluationPath();
      int at = choiceIn(path, from);
      if (at < 0) {
        kept.add(error);
      } else {
        String choice = choiceKey(error, at);
        depths.put(choice, at);
        choices
            .computeIfAbsent(choice, key -> new LinkedHashMap<>())
            .computeIfAbsent(path.getElement(at + 1), key -> new ArrayList<>())
            .add(error);
      }
    }
    kept.removeIf(
        it ->
            it.getKeyword().equals("oneOf")
                && choices.containsKey(choiceKey(it, it.getEvaluationPath().getNameCount() - 1)));
    for (Error error : kept) {
      schemas
          .brokenAt(error.getSchemaLocation())
          .ifPresent(it -> reply.cannotJudge(named(it) + " could not be read"));
    }
    kept.removeIf(it -> schemas.brokenAt(it.getSchemaLocation()).isPresent() || isNoFault.test(it));
    if (kept.removeIf(SchemaValidator::restsOnMask)) {
      reply.cannotJudge("a secret hides a value that the schema constrains");
    }
    choices.forEach(
        (choice, branches) -> {
          int at = Objects.requireNonNull(depths.get(choice));
          branches.values().stream()
              .map(branch -> telling(branch, at + 2, reply, isNoFault))
              .min(
                  Comparator.comparing((List<Error> branch) -> isOfAnotherType(branch, at))
                      .thenComparingInt(SchemaValidator::distance))
              .ifPresent(kept::addAll);
        });
    return kept;
  }

  /** Such a branch has just one error, which tells nothing of the faults within the value. */
  private static boolean isOfAnotherType(List<Error> branch, int at) {
    return branch.stream()
        .anyMatch(
            it ->
                it.getKeyword().equals("type")
                    && it.getInstanceLocation().getNameCount()
                        == descents(it.getEvaluationPath(), at));
  }

  /** Where the next {@code oneOf} or {@code anyOf} with a branch after it stands, or -1. */
  private static int choiceIn(NodePath path, int from) {
    for (int i = from; i + 1 < path.getNameCount(); i++) {
      if (path.getElement(i + 1) instanceof Integer
          && List.of("oneOf", "anyOf").contains(path.getName(i))) {
        return i;
      }
    }
    return -1;
  }

  /** Names a choice by its place in the schema and by the value that it was tried on. */
  private static String choiceKey(Error error, int at) {
    NodePath path = error.getEvaluationPath();
    StringBuilder key = new StringBuilder();
    for (int i = 0; i <= at; i++) {
      key.append(path.getName(i)).append('/');
    }
    NodePath value = error.getInstanceLocation();
    int depth = Math.min(descents(path, at), value.getNameCount());
    for (int i = 0; i < depth; i++) {
      key.append('\0').append(value.getName(i));
    }
    return key.toString();
  }

  /** How deep in the body the value lies that a step of an evaluation path is about. */
  private static int descents(NodePath path, int at) {
    int descents = 0;
    boolean isName = false;
    for (int i = 0; i <= at; i++) {
      String step = path.getName(i);
      boolean named =
          !isName && List.of("properties", "patternProperties", "prefixItems").contains(step);
      if (named || (!isName && step.matches("items|contains|additionalProperties|unevaluated.*"))) {
        descents++;
      }
      isName = named;
    }
    return descents;
  }

  /** A branch with another tag is further off than one with a few slips. */
  private static int distance(List<Error> errors) {
    int distance = 0;
    for (Error error : errors) {
      boolean wrongBranch =
          error.getKeyword().equals("const")
              || (error.getKeyword().equals("enum") && error.getSchemaNode().size() == 1)
              || (error.getKeyword().equals("type")
                  && error.getSchemaNode().asText().equals("null"));
      distance += wrongBranch ? 100 : 1;
    }
    return distance;
  }

  static boolean restsOnMask(Error error) {
    JsonNode value = error.getInstanceNode();
    if (value == null || List.of("type", "writeOnly").contains(error.getKeyword())) {
      return false;
    } else if (!value.isContainerNode() || READ_WHOLE_VALUES.contains(error.getKeyword())) {
      return value.toString().contains(Reply.MASK);
    }
    return value.properties().stream().anyMatch(member -> member.getKey().contains(Reply.MASK));
  }
}
