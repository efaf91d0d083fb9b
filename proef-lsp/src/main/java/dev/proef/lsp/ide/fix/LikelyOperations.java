package dev.proef.lsp.ide.fix;

import dev.proef.core.analysis.Snapshot;
import dev.proef.core.bind.Arguments;
import dev.proef.core.importing.model.ImportText.Part;
import dev.proef.core.importing.model.ImportedRequest;
import dev.proef.core.importing.openapi.OperationRequest;
import dev.proef.core.importing.write.EntryText;
import dev.proef.core.importing.write.Naming;
import dev.proef.core.openapi.Contract;
import dev.proef.core.openapi.Operation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds the operations of the contract that a sentence may mean, and writes their requests. */
final class LikelyOperations {
  private static final int MOST = 3;
  private static final Set<String> FILLERS =
      Set.of(
          "a", "an", "the", "i", "is", "are", "of", "to", "for", "in", "with", "and", "by", "it");
  private static final Map<String, String> METHOD_WORDS =
      Map.of(
          "GET", "get read list fetch show open search",
          "POST", "create add post send exist",
          "PUT", "replace update set",
          "PATCH", "update edit change rename",
          "DELETE", "delete remove");

  private LikelyOperations() {}

  /** The likeliest first. One that shares no word with the sentence is none. */
  static List<Operation> of(Contract contract, String sentence) {
    Set<String> said = stems(sentence);
    Map<Operation, Double> scores = new LinkedHashMap<>();
    for (Operation operation : contract.operations()) {
      Set<String> own =
          stems(
              operation.element().text("summary")
                  + " "
                  + operation.id().orElse("")
                  + " "
                  + operation.path().replaceAll("\\{[^}]*}", ""));
      long shared = own.stream().filter(said::contains).count();
      if (shared > 0) {
        boolean method =
            !Collections.disjoint(said, stems(METHOD_WORDS.getOrDefault(operation.method(), "")));
        // Of two that share as many words, the one that says less besides is likelier.
        scores.put(operation, shared + (method ? 0.5 : 0) + 0.4 * shared / own.size());
      }
    }
    return scores.entrySet().stream()
        .sorted(Map.Entry.<Operation, Double>comparingByValue().reversed())
        .limit(MOST)
        .map(Map.Entry::getKey)
        .toList();
  }

  /** A param goes to the required value of its name, and else to the next one that is free. */
  static String hurl(
      Snapshot snapshot, Contract contract, Operation operation, List<String> params) {
    OperationRequest draft = new OperationRequest(operation);
    List<String> spare = new ArrayList<>(params);
    spare.removeIf(it -> draft.arguments().containsKey(it) || it.equals(Arguments.DOCSTRING));
    Map<String, String> values = new HashMap<>();
    draft
        .arguments()
        .forEach(
            (name, sample) -> {
              String param =
                  params.contains(name) ? name : spare.isEmpty() ? null : spare.remove(0);
              values.put(name, param == null ? written(sample.parts().get(0)) : "${" + param + "}");
            });
    String base = base(snapshot, contract);
    ImportedRequest request = draft.request();
    String entry =
        EntryText.of(
            request,
            part ->
                switch (part.kind()) {
                  case VARIABLE -> base;
                  case ARGUMENT -> values.getOrDefault(part.text(), "");
                  default -> part.text().replace("${", "$${");
                });
    OptionalInt status = request.checks().status();
    return entry + (status.isPresent() ? "HTTP " + status.getAsInt() + "\n" : "");
  }

  private static String written(Part sample) {
    return switch (sample.kind()) {
      case FAKE -> "${fake:" + sample.text() + "}";
      case SECRET -> "${secret:" + Naming.camel(sample.text(), "secret") + "}";
      default -> sample.text().matches("[\\w.@:-]+") ? sample.text() : "example";
    };
  }

  /** An address that is only a host gets the contract's base path. */
  private static String base(Snapshot snapshot, Contract contract) {
    String base =
        Optional.ofNullable(snapshot.settings().contract().url())
            .map(it -> "${url:" + it + "}")
            .or(() -> BindValues.baseUrl(snapshot))
            .orElse("http://localhost:8080");
    String path =
        contract
            .root()
            .get("servers")
            .get("0")
            .text("url")
            .replaceFirst("^[^/]*//[^/]*", "")
            .replaceFirst("/+$", "");
    return snapshot.resolve(base).orElse(base).matches("[^/]*//[^/]*")
            && path.matches("(/[\\w.-]+)+")
        ? base + path
        : base;
  }

  /** So that "created" meets "create", and "tasks" meets "task". */
  private static Set<String> stems(String text) {
    return Naming.words(text).stream()
        .filter(it -> !FILLERS.contains(it))
        .map(it -> it.replaceFirst("ie[sd]$", "y").replaceFirst("(?<=...)(ing|ed|es|e|s)$", ""))
        .collect(Collectors.toSet());
  }
}
