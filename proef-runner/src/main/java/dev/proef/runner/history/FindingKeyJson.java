package dev.proef.runner.history;

import static dev.proef.core.json.JsonFields.number;
import static dev.proef.core.json.JsonFields.objects;
import static dev.proef.core.json.JsonFields.text;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proef.core.json.JsonBuilder;
import dev.proef.core.openapi.FindingKey;
import java.util.Collection;
import java.util.List;

/** How files spell a {@link FindingKey}. */
public final class FindingKeyJson {
  private FindingKeyJson() {}

  public static JsonBuilder of(FindingKey key) {
    return JsonBuilder.object()
        .put("operation", key.operation())
        .put("kind", key.kind())
        .put("status", key.status())
        .put("at", key.at());
  }

  public static List<JsonBuilder> of(Collection<FindingKey> keys) {
    return keys.stream().map(FindingKeyJson::of).toList();
  }

  public static FindingKey read(JsonNode json) {
    return new FindingKey(
        text(json, "operation"), text(json, "kind"), number(json, "status"), text(json, "at"));
  }

  /** Those under an object's {@code places}. */
  public static List<FindingKey> places(JsonNode owner) {
    return objects(owner, "places", FindingKeyJson::read);
  }
}
