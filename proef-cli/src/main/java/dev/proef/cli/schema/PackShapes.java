package dev.proef.cli.schema;

import dev.proef.core.json.JsonBuilder;
import dev.proef.core.pack.Actor;
import dev.proef.core.pack.BodyExpectation;
import dev.proef.core.pack.MacroStep;
import dev.proef.core.pack.OptionRules;
import dev.proef.core.pack.PackKey;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The JSON Schema of a pack: the shapes that the pack reader accepts, key by key. */
public final class PackShapes {
  /** The reader takes any scalar as the text that was written. */
  private static final List<String> SCALAR = List.of("string", "number", "boolean", "null");

  private PackShapes() {}

  public static JsonBuilder schema() {
    JsonBuilder schema =
        JsonBuilder.object()
            .put("$schema", "http://json-schema.org/draft-07/schema#")
            .put("title", "proef macro pack")
            .put("type", "object");
    return keys(schema, PackKey.Level.PACK)
        .put(
            "anyOf",
            Stream.of(PackKey.MACROS, PackKey.GENERATORS, PackKey.ACTORS)
                .map(key -> Map.of("required", List.of(key.spelling())))
                .toList())
        .put(
            "definitions",
            JsonBuilder.object()
                .put("macro", macro())
                .put("step", step())
                .put(GeneratorShapes.DEFINITION, GeneratorShapes.generator())
                .put("expectation", expectation()));
  }

  private static JsonBuilder macro() {
    return keys(type("object"), PackKey.Level.MACRO)
        .put("if", given(PackKey.EXPECT))
        .put("then", empty(PackKey.STEPS, PackKey.CLEANUP))
        .put("else", has(PackKey.STEPS, type("array").put("minItems", 1)));
  }

  private static JsonBuilder step() {
    JsonBuilder plainUse =
        JsonBuilder.object()
            .put(PackKey.OPTIONAL.spelling(), Map.of("const", false))
            .put(PackKey.WHEN.spelling(), false)
            .put(PackKey.RETRY.spelling(), type("null"))
            .put(PackKey.SAVE_AS.spelling(), Map.of("maxProperties", 0));
    JsonBuilder request =
        JsonBuilder.object()
            .put(PackKey.WITH.spelling(), type("null"))
            .put(PackKey.DELAY.spelling(), Map.of("maximum", OptionRules.MAX_MILLIS));
    JsonBuilder withoutRef =
        JsonBuilder.object()
            .put(PackKey.RESPONSE.spelling(), type("null"))
            .put(PackKey.STEP_BIND.spelling(), Map.of("maxProperties", 0));
    return keys(type("object"), PackKey.Level.STEP)
        .put(
            "oneOf",
            List.of(
                given(PackKey.HURL),
                given(PackKey.REF),
                given(PackKey.USE),
                present(PackKey.REPEAT),
                present(PackKey.NOTE)))
        .put(
            "allOf",
            List.of(
                JsonBuilder.object()
                    .put("if", given(PackKey.USE))
                    .put("then", Map.of("properties", plainUse))
                    .put("else", Map.of("properties", request)),
                JsonBuilder.object()
                    .put("if", given(PackKey.REF))
                    .put("else", Map.of("properties", withoutRef)),
                JsonBuilder.object()
                    .put(
                        "if",
                        Map.of("anyOf", List.of(present(PackKey.REPEAT), present(PackKey.NOTE))))
                    .put("then", Map.of("maxProperties", 1))));
  }

  private static JsonBuilder expectation() {
    List<JsonBuilder> ofBody =
        PackKey.Level.EXPECTATION.keys().stream()
            .filter(BodyExpectation.KINDS::containsKey)
            .map(PackShapes::present)
            .toList();
    List<JsonBuilder> checks =
        new ArrayList<>(
            List.of(given(PackKey.STATUS), has(PackKey.ASSERTS, notNull().put("pattern", "\\S"))));
    checks.addAll(ofBody);
    return keys(type("object"), PackKey.Level.EXPECTATION)
        .put("anyOf", checks)
        .put("if", present(PackKey.AT))
        .put("then", Map.of("anyOf", ofBody));
  }

  private static JsonBuilder keys(JsonBuilder schema, PackKey.Level level) {
    JsonBuilder properties = JsonBuilder.object();
    level
        .keys()
        .forEach(key -> properties.put(key.spelling(), value(key).put("description", key.help())));
    return closed(schema, properties);
  }

  /** A schema that allows these properties and no other. */
  static JsonBuilder closed(JsonBuilder schema, JsonBuilder properties) {
    return schema.put("properties", properties).put("additionalProperties", false);
  }

  private static JsonBuilder value(PackKey key) {
    return switch (key) {
      case MATCH, NOTE, DESCRIPTION, REF, USE, LOGIN_USE, NAME, WHEN, STATUS, ASSERTS ->
          type(SCALAR);
      case PACK_BIND, MACRO_BIND, STEP_BIND, DEFAULTS, WITH, LOGIN_WITH, HEADERS ->
          table(type(SCALAR));
      case AT, EQUALS, SIZE, ASCENDING, DESCENDING -> type(SCALAR);
      case MATCHES, CONTAINS, EACH -> JsonBuilder.object();
      case ITEMS, INCLUDES -> JsonBuilder.object().put("const", BodyExpectation.TABLE);
      case PARAMS, TAGS -> list(type(SCALAR));
      case MACROS -> table(definition("macro"));
      case ACTORS ->
          table(keys(orNull("object"), PackKey.Level.ACTOR))
              .put("propertyNames", Map.of("not", Map.of("const", Actor.NOBODY)));
      case LOGIN ->
          keys(type("object"), PackKey.Level.LOGIN)
              .put("required", List.of(PackKey.LOGIN_USE.spelling()));

      case URLS -> type("array").put("items", type(SCALAR)).put("minItems", 1);
      case GENERATORS -> table(definition(GeneratorShapes.DEFINITION));
      case REPEAT ->
          keys(type("object"), PackKey.Level.REPEAT)
              .put("required", List.of(PackKey.MAX.spelling(), PackKey.REPEATED.spelling()));
      case REPEATED -> type("array").put("items", definition("step")).put("minItems", 1);
      case MIN, MAX ->
          type("integer")
              .put("minimum", key == PackKey.MIN ? 0 : 1)
              .put("maximum", MacroStep.Repeat.LIMIT);
      case STEPS, CLEANUP -> list(definition("step"));
      case EXPECT -> list(definition("expectation"));
      case TABLE -> JsonBuilder.object().put("const", "rows");
      case RESPONSE -> JsonBuilder.object().put("enum", Arrays.asList("ignore", null));
      case HURL -> type("string");
      case OPTIONAL -> type("boolean");
      case SAVE_AS -> table(JsonBuilder.object().put("const", "global"));
      case RETRY ->
          keys(orNull("object"), PackKey.Level.RETRY)
              .put("required", List.of(PackKey.COUNT.spelling()));
      case DELAY -> orNull("integer").put("minimum", 0);
      case COUNT -> type("integer").put("minimum", 1).put("maximum", OptionRules.MAX_COUNT);
      case INTERVAL_MS -> type("integer").put("minimum", 0).put("maximum", OptionRules.MAX_MILLIS);
    };
  }

  /** An optional key that is null counts as absent. */
  private static JsonBuilder given(PackKey key) {
    return has(key, notNull());
  }

  private static JsonBuilder present(PackKey key) {
    return JsonBuilder.object().put("required", List.of(key.spelling()));
  }

  private static JsonBuilder has(PackKey key, JsonBuilder value) {
    return JsonBuilder.object()
        .put("required", List.of(key.spelling()))
        .put("properties", Map.of(key.spelling(), value));
  }

  private static JsonBuilder empty(PackKey... lists) {
    JsonBuilder properties = JsonBuilder.object();
    Stream.of(lists).forEach(key -> properties.put(key.spelling(), Map.of("maxItems", 0)));
    return JsonBuilder.object().put("properties", properties);
  }

  private static JsonBuilder notNull() {
    return JsonBuilder.object().put("not", type("null"));
  }

  private static JsonBuilder table(JsonBuilder values) {
    return orNull("object").put("additionalProperties", values);
  }

  private static JsonBuilder list(JsonBuilder items) {
    return orNull("array").put("items", items);
  }

  static JsonBuilder definition(String name) {
    return JsonBuilder.object().put("$ref", "#/definitions/" + name);
  }

  private static JsonBuilder orNull(String type) {
    return type(List.of(type, "null"));
  }

  static JsonBuilder type(Object type) {
    return JsonBuilder.object().put("type", type);
  }
}
