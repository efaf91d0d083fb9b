package dev.proef.lsp.server.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.proef.lsp.server.Editor;
import dev.proef.lsp.server.Wire;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A test explorer's side of the {@code proef/*} messages, about {@code suite/a.feature}. */
final class Explorer {
  static final String FEATURE = "suite/a.feature";

  private final Editor editor;

  Explorer(Editor editor) {
    this.editor = editor;
    editor.wire().request("proef/watchTests", Map.of());
  }

  List<JsonObject> changes() {
    return received(editor.settle(), "proef/testsChanged");
  }

  JsonObject lastChange() {
    List<JsonObject> changes = changes();
    return changes.get(changes.size() - 1);
  }

  Map<String, String> scenario(String name) {
    return Map.of("uri", editor.uri(FEATURE), "name", name);
  }

  int start(Map<String, String> more, String... names) {
    Map<String, Object> params = new HashMap<>(more);
    params.put("project", at(lastChange(), "projects.0.uri").getAsString());
    params.put("scenarios", Arrays.stream(names).map(this::scenario).toList());
    return editor.wire().request("proef/run", params).getAsInt();
  }

  /** The events of a run, once it has finished. */
  List<JsonObject> events(int run) {
    editor
        .wire()
        .awaitReceived(
            "proef/runEvent",
            it -> text(it, "kind").equals("finished") && at(it, "run").getAsInt() == run);
    return received(editor, "proef/runEvent").stream()
        .filter(event -> event.get("run").getAsInt() == run)
        .toList();
  }

  List<JsonObject> run(String... names) {
    return events(start(Map.of(), names));
  }

  JsonElement result(String name) {
    return editor.wire().request("proef/result", scenario(name));
  }

  /** A location as {@link Editor#describe} gives it. */
  String place(JsonElement json, String path) {
    org.eclipse.lsp4j.Location location =
        Wire.GSON.fromJson(at(json, path), org.eclipse.lsp4j.Location.class);
    return editor.describe(location.getUri(), location.getRange());
  }

  static JsonElement at(JsonElement json, String path) {
    for (String step : path.split("\\.")) {
      assertThat(json).as(path).isNotNull();
      json =
          json.isJsonArray()
              ? json.getAsJsonArray().get(Integer.parseInt(step))
              : json.getAsJsonObject().get(step);
    }
    return json;
  }

  static String text(JsonElement json, String path) {
    return at(json, path).getAsString();
  }

  static List<JsonElement> list(JsonElement json, String path) {
    return at(json, path).getAsJsonArray().asList();
  }

  private static List<JsonObject> received(Editor editor, String method) {
    return editor.wire().received(method).stream().map(JsonElement::getAsJsonObject).toList();
  }
}
