package dev.proef.core.importing.openapi;

import dev.proef.core.diag.Diagnostic;
import dev.proef.core.gen.ApiGenerators;
import dev.proef.core.gen.Declaration;
import dev.proef.core.gen.Generators;
import dev.proef.core.importing.model.LeftOut;
import dev.proef.core.importing.write.GeneratorText;
import dev.proef.core.openapi.Contract;
import dev.proef.core.openapi.Operation;
import dev.proef.core.text.FileId;
import dev.proef.core.text.Source;
import dev.proef.core.yaml.Node;
import dev.proef.core.yaml.YamlDocument;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Finds which inputs of operations {@code from_openapi} can make without a diagnostic. */
final class GeneratedInputs {
  private static final FileId PACK = new FileId("packs/generators.yaml");

  private GeneratedInputs() {}

  static Set<String> among(Contract contract, List<Operation> operations, List<LeftOut> leftOut) {
    ApiGenerators api = new ApiGenerators(contract);
    Set<String> usable = new HashSet<>();
    for (Operation operation : operations) {
      for (String input : OperationRequest.inputs(operation)) {
        List<Diagnostic> problems = problems(input, api);
        if (problems.isEmpty()) {
          usable.add(input);
        } else {
          String what = "generated values for " + input.replace("\n", ", parameter ");
          leftOut.add(
              new LeftOut(
                  OperationRequest.line(operation.element()),
                  what + ": " + problems.get(0).message()));
        }
      }
    }
    return usable;
  }

  /** Those of the generator as the import would write it. */
  private static List<Diagnostic> problems(String input, ApiGenerators api) {
    Source source = new Source(PACK, "trial: " + GeneratorText.of(input));
    Node.Mapping root = (Node.Mapping) Objects.requireNonNull(YamlDocument.parse(source).root());
    Declaration trial = new Declaration(source, root.pairs().get(0), List.of());
    return new Generators(List.of(trial), false, file -> null, api).problems(PACK);
  }
}
