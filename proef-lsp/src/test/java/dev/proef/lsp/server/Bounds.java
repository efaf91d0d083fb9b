package dev.proef.lsp.server;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.proef.core.text.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Finds the positions in any LSP answer that lie outside their file. */
final class Bounds {
  private final Function<String, Source> files;
  private final List<String> faults = new ArrayList<>();

  private Bounds(Function<String, Source> files) {
    this.files = files;
  }

  /**
   * @param uri the file that a position is in unless the answer names another
   */
  static List<String> faults(JsonElement answer, String uri, Function<String, Source> files) {
    Bounds bounds = new Bounds(files);
    bounds.visit(answer, uri);
    return bounds.faults;
  }

  private void visit(JsonElement json, String uri) {
    if (json instanceof JsonArray array) {
      array.forEach(item -> visit(item, uri));
    } else if (json instanceof JsonObject object) {
      String own = named(object, uri);
      check(object, own);
      for (String key : object.keySet()) {
        boolean isUri = key.startsWith("file:");
        visit(object.get(key), isUri ? key : key.equals("originSelectionRange") ? uri : own);
      }
    }
  }

  private static String named(JsonObject object, String otherwise) {
    JsonObject holder =
        object.get("textDocument") instanceof JsonObject document ? document : object;
    return Stream.of("uri", "targetUri")
        .filter(holder::has)
        .map(key -> holder.get(key).getAsString())
        .findFirst()
        .orElse(otherwise);
  }

  private void check(JsonObject object, String uri) {
    if (object.has("character")) {
      position(uri, number(object, "line"), number(object, "character"));
    }
    if (object.has("endLine")) {
      position(uri, number(object, "endLine"), 0);
    }
    if (object.get("start") instanceof JsonObject start
        && object.get("end") instanceof JsonObject end) {
      int lines = number(end, "line") - number(start, "line");
      if (lines < 0 || (lines == 0 && number(end, "character") < number(start, "character"))) {
        faults.add("backwards: " + object);
      }
    }
    if (object.get("data") instanceof JsonArray tokens) {
      int line = 0;
      int column = 0;
      for (int i = 0; i < tokens.size(); i += 5) {
        line += tokens.get(i).getAsInt();
        column = tokens.get(i + 1).getAsInt() + (tokens.get(i).getAsInt() == 0 ? column : 0);
        position(uri, line, column + tokens.get(i + 2).getAsInt());
      }
    }
  }

  private void position(String uri, int line, int column) {
    Source source = files.apply(uri);
    if (line < 0
        || line >= source.lineCount()
        || column < 0
        || column > source.lineSpan(line).length()) {
      faults.add(line + ":" + column + " is outside " + uri);
    }
  }

  private static int number(JsonObject object, String key) {
    return object.get(key).getAsInt();
  }
}
