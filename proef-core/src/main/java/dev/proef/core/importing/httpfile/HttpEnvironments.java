package dev.proef.core.importing.httpfile;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proef.core.importing.draft.LocatedJson;
import dev.proef.core.importing.draft.SuiteDraft;
import dev.proef.core.importing.model.ImportInput;
import dev.proef.core.importing.model.ImportInput.InputFile;
import dev.proef.core.importing.model.ImportText;
import dev.proef.core.importing.model.ImportText.Kind;
import dev.proef.core.importing.model.UnreadableSource;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * Reads {@code http-client.env.json}. The first environment gives the defaults, and each becomes a
 * profile. Whatever a private file sets is a secret.
 */
final class HttpEnvironments {
  private static final String SHARED = "$shared";

  private HttpEnvironments() {}

  static void read(ImportInput input, SuiteDraft suite) throws UnreadableSource {
    Optional<InputFile> named = input.environment();
    Map<String, Map<String, ImportText>> environments = new LinkedHashMap<>();
    add(named.or(() -> input.neighbours().apply("http-client.env.json")), environments, suite);
    for (String file : List.of("http-client.private.env.json", "http-client.env.json.user")) {
      add(input.neighbours().apply(file), environments, suite);
    }
    Map<String, ImportText> defaults = new LinkedHashMap<>();
    Map<String, ImportText> shared =
        Objects.requireNonNullElse(environments.remove(SHARED), Map.of());
    environments.values().stream().findFirst().ifPresent(defaults::putAll);
    shared.forEach(defaults::putIfAbsent);
    defaults.forEach(
        (name, value) -> {
          if (value.has(Kind.SECRET)) {
            suite.define(name, value);
          } else {
            suite.define(name, value.withReferences(it -> "{{" + it.text() + "}}"));
          }
        });
    if (environments.size() > 1) {
      environments.forEach(
          (name, values) -> {
            shared.forEach(values::putIfAbsent);
            values.entrySet().removeIf(it -> it.getValue().equals(defaults.get(it.getKey())));
            suite.profile(name, values);
          });
    }
  }

  private static void add(
      Optional<InputFile> file, Map<String, Map<String, ImportText>> into, SuiteDraft suite)
      throws UnreadableSource {
    if (file.isEmpty()) {
      return;
    }
    LocatedJson json = new LocatedJson(file.get());
    boolean isPrivate = file.get().name().matches(".*(private\\.env\\.json|\\.user)");
    if (!json.root().isObject() || json.root().path("values").isArray()) {
      throw new UnreadableSource(json.at(json.root()), "this is not an object of environments");
    }
    for (Map.Entry<String, JsonNode> environment : json.root().properties()) {
      for (Map.Entry<String, JsonNode> variable : environment.getValue().properties()) {
        JsonNode value = variable.getValue();
        if (isPrivate) {
          suite.markSecret(variable.getKey(), LocatedJson.text(value));
        }
        // Visual Studio writes an object for a value that a vault holds.
        ImportText text =
            isPrivate || value.has("provider")
                ? ImportText.of(Kind.SECRET, variable.getKey())
                : SuiteDraft.split(LocatedJson.text(value), it -> ImportText.of(Kind.VARIABLE, it));
        into.computeIfAbsent(environment.getKey(), any -> new LinkedHashMap<>())
            .put(variable.getKey(), text);
      }
    }
  }
}
