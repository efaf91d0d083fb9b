package dev.proef.core.oracle;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proef.core.event.Finding;
import dev.proef.core.openapi.Element;
import dev.proef.core.oracle.SchemaValidator.Fault;
import java.util.Comparator;
import java.util.List;

/** Finds a JSON body that its schema does not allow. */
final class BodySchema {
  private static final int MOST_QUOTED = 3;

  private final SchemaValidator validator;

  BodySchema(SchemaValidator validator) {
    this.validator = validator;
  }

  /** Faults name places and rules, and never quote a value. */
  void judge(Reply reply, JsonNode body) {
    List<Element> schemas = reply.allMedia().stream().map(it -> it.get("schema")).toList();
    if (schemas.stream().anyMatch(it -> !it.exists())) {
      reply.cannotJudge("the contract gives no schema");
      return;
    }
    // A reply that does not say which version of a media type it is may be any.
    List<Fault> faults =
        schemas.stream()
            .map(schema -> validator.check(schema, body, reply))
            .min(Comparator.comparingInt(List::size))
            .orElse(List.of())
            .stream()
            .filter(it -> !reply.accepts(Finding.Kind.BODY_OFF_SCHEMA, it.at()))
            .toList();
    if (!faults.isEmpty()) {
      List<String> words =
          faults.stream().limit(MOST_QUOTED).map(it -> it.path() + ": " + it.message()).toList();
      int more = faults.size() - words.size();
      reply.find(
          Finding.Kind.BODY_OFF_SCHEMA,
          faults.stream().map(Fault::at).toList(),
          String.join("; ", words) + (more == 0 ? "" : "; and " + more + " more"),
          faults.get(0).broken());
    }
  }
}
