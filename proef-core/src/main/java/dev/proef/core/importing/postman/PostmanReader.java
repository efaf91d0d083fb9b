package dev.proef.core.importing.postman;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proef.core.importing.draft.LocatedJson;
import dev.proef.core.importing.draft.SuiteDraft;
import dev.proef.core.importing.model.ImportInput;
import dev.proef.core.importing.model.ImportText;
import dev.proef.core.importing.model.Imported;
import dev.proef.core.importing.model.UnreadableSource;
import dev.proef.core.template.Credentials;
import java.util.List;
import java.util.stream.Stream;

/** Reads a collection of format 2.0 or 2.1, with the values of an environment. */
public final class PostmanReader {
  private PostmanReader() {}

  public static Imported read(ImportInput input) throws UnreadableSource {
    LocatedJson json = new LocatedJson(input.source());
    JsonNode collection =
        json.root().has("collection") ? json.root().path("collection") : json.root();
    if (!collection.path("item").isArray()) {
      throw new UnreadableSource(json.at(collection), whyNoCollection(collection));
    }
    SuiteDraft suite = new SuiteDraft();
    define(collection.path("variable"), suite);
    if (input.environment().isPresent()) {
      LocatedJson file = new LocatedJson(input.environment().get());
      JsonNode values = file.root().findPath("values");
      if (!values.isArray()) {
        throw new UnreadableSource(
            file.at(file.root()), "this is not a Postman environment: it has no list of `values`");
      }
      define(values, suite);
    }
    walk(List.of(collection), json, suite);
    String name = collection.path("info").path("name").asText("");
    Imported imported = suite.finish(name.isBlank() ? input.source().title() : name);
    if (imported.requests().isEmpty()) {
      throw new UnreadableSource(json.at(collection), "this collection has no requests");
    }
    return imported;
  }

  private static String whyNoCollection(JsonNode root) {
    if (root.isMissingNode()) {
      return "the file is empty";
    } else if (root.has("requests")) {
      return "this is a collection of format 1; export it from Postman as 2.1";
    } else if (root.has("values")) {
      return "this is a Postman environment; give it with --environment, beside a collection";
    } else if (root.has("openapi") || root.has("swagger")) {
      return "this is an OpenAPI document; use `proef import openapi`";
    }
    return "this is not a Postman collection: it has no list of `item`";
  }

  private static void define(JsonNode variables, SuiteDraft suite) {
    for (JsonNode variable : PostmanRequest.enabled(variables)) {
      String name = variable.path(variable.has("key") ? "key" : "id").asText("");
      String value = LocatedJson.text(variable.path("value"));
      if (variable.path("type").asText("").equals("secret")) {
        // An export often leaves the value out.
        String hidden = value.isEmpty() ? Credentials.MASK : value;
        suite.markSecret(name, hidden);
        suite.define(name, ImportText.literal(hidden));
      } else {
        suite.define(name, value);
      }
    }
  }

  /** {@code path} leads from the collection to an item. */
  private static void walk(List<JsonNode> path, LocatedJson json, SuiteDraft suite) {
    JsonNode item = path.get(path.size() - 1);
    if (item.path("item").isArray()) {
      for (JsonNode child : item.path("item")) {
        walk(Stream.concat(path.stream(), Stream.of(child)).toList(), json, suite);
      }
    } else if (item.hasNonNull("request")) {
      new PostmanRequest(path, json, suite).read();
    } else {
      suite.leaveOut(json.at(item), "an item is neither a request nor a folder");
    }
  }
}
