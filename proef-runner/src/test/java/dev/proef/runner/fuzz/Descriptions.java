package dev.proef.runner.fuzz;

import static dev.proef.runner.fuzz.Syntaxes.holds;
import static dev.proef.runner.fuzz.Syntaxes.within;

import dev.proef.core.analysis.Phase;
import dev.proef.core.gen.Datum;
import dev.proef.core.gen.Generators;
import dev.proef.core.openapi.Contract;
import dev.proef.core.openapi.Operation;
import dev.proef.core.openapi.Shape;
import dev.proef.core.testing.Fixture;
import dev.proef.core.text.FileId;
import dev.proef.core.text.Source;
import java.io.IOException;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** What holds for descriptions of an API or of its values, whatever their text. */
final class Descriptions {
  private Descriptions() {}

  static void openApi(String text) {
    FileId file = new FileId(text.startsWith("{") ? "api.json" : "api.yaml");
    Contract contract =
        Contract.read(
            new Source(file, text),
            other -> {
              throw new IOException("there is no such file");
            });
    Stream.concat(contract.refusal().stream(), contract.problems().stream())
        .filter(problem -> problem.location().file().equals(file))
        .forEach(problem -> within(text, problem.location().span()));
    for (Operation operation : contract.operations()) {
      holds(!operation.name().isEmpty(), "an operation has a name");
      operation.parameters();
      walk(operation.requestBody(type -> true), 3);
      walk(operation.responseBody(OptionalInt.of(200)), 3);
      walk(operation.responseBody(OptionalInt.empty()), 3);
    }
  }

  /** A text that starts with {@code generators:} is a pack, and any other a Lark grammar. */
  static void grammar(String text) {
    String pack =
        text.startsWith("generators:")
            ? text
            : "generators: {it: {from_lark: {file: g.lark, max_size: 200}}}";
    FileId packFile = new FileId("packs/p.yaml");
    Map<FileId, String> files = Map.of(packFile, pack, new FileId("packs/g.lark"), text);
    Generators generators = new Fixture(files, null).snapshot().catalog(Phase.MAIN).generators();
    Projects.placed(generators.problems(packFile), files);
    for (String name : generators.names()) {
      for (Datum value : generators.samples(name, 2)) {
        holds(!value.json().isEmpty(), "a value can be written as JSON");
      }
    }
  }

  private static void walk(Shape shape, int levels) {
    shape.types();
    shape.values();
    shape.description();
    if (levels > 0) {
      walk(shape.items(), levels - 1);
      for (String name : shape.members().keySet()) {
        holds(!shape.lacks(name), "a member is not lacking");
        walk(shape.member(name), levels - 1);
      }
    }
  }
}
