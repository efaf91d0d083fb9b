package dev.proef.cli.schema;

import dev.proef.core.gen.GeneratorKind;
import dev.proef.core.gen.GeneratorOption;
import dev.proef.core.json.JsonBuilder;
import java.util.List;

/** The JSON Schema of a generator: one kind with its options, or the name of another. */
final class GeneratorShapes {
  static final String DEFINITION = "generator";

  private GeneratorShapes() {}

  static JsonBuilder generator() {
    JsonBuilder kinds = JsonBuilder.object();
    for (GeneratorKind kind : GeneratorKind.values()) {
      kinds.put(kind.spelling(), after(kind).put("description", kind.help()));
    }
    return PackShapes.closed(PackShapes.type(List.of("string", "object")), kinds)
        .put("minProperties", 1)
        .put("maxProperties", 1);
  }

  private static JsonBuilder after(GeneratorKind kind) {
    return switch (kind) {
      case JUST -> JsonBuilder.object();
      case SAMPLED_FROM -> PackShapes.type("array").put("minItems", 1);
      case ONE_OF -> PackShapes.type("array").put("minItems", 1).put("items", one());
      case OPTIONAL -> JsonBuilder.object().put("allOf", List.of(one()));
      case OBJECTS -> members();
      default -> options(kind);
    };
  }

  private static JsonBuilder options(GeneratorKind kind) {
    JsonBuilder options = JsonBuilder.object();
    for (GeneratorOption option : kind.options()) {
      options.put(option.spelling(), value(kind, option).put("description", option.help()));
    }
    return PackShapes.closed(PackShapes.type(List.of("object", "null")), options);
  }

  private static JsonBuilder value(GeneratorKind kind, GeneratorOption option) {
    JsonBuilder scalar = PackShapes.type(List.of("string", "number", "boolean"));
    return switch (option.type()) {
      case BOUND ->
          PackShapes.type(
              switch (kind) {
                case FLOATS -> "number";
                case DATES, DATETIMES -> "string";
                default -> "integer";
              });
      case COUNT -> PackShapes.type("integer").put("minimum", 0);
      case FLAG -> PackShapes.type("boolean");
      case TEXT -> scalar;
      case NAMES -> PackShapes.type("array").put("items", PackShapes.type("string"));
      case GENERATOR ->
          kind == GeneratorKind.TEXT ? scalar : JsonBuilder.object().put("allOf", List.of(one()));
      case GENERATORS -> members();
    };
  }

  private static JsonBuilder members() {
    return PackShapes.type("object").put("additionalProperties", one());
  }

  private static JsonBuilder one() {
    return PackShapes.definition(DEFINITION);
  }
}
