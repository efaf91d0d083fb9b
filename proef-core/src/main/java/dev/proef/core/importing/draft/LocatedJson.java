package dev.proef.core.importing.draft;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.proef.core.importing.model.ImportInput.InputFile;
import dev.proef.core.importing.model.SourceLine;
import dev.proef.core.importing.model.UnreadableSource;
import dev.proef.core.json.JsonReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.IdentityHashMap;

/** A JSON file that knows on which line each of its values starts. */
public final class LocatedJson {
  private final String file;
  private final IdentityHashMap<JsonNode, Integer> lines = new IdentityHashMap<>();
  private final JsonNode root;

  public LocatedJson(InputFile input) throws UnreadableSource {
    file = input.name();
    try (JsonParser json = new JsonFactory().createParser(input.normalized())) {
      root =
          new JsonReader(json) {
            @Override
            protected JsonNode value(int depth) throws IOException {
              int line = parser.currentTokenLocation().getLineNr();
              JsonNode value = super.value(depth);
              lines.put(value, line);
              return value;
            }
          }.whole();
    } catch (JsonProcessingException e) {
      JsonLocation place = e.getLocation();
      throw new UnreadableSource(
          new SourceLine(file, place == null ? 1 : Math.max(1, place.getLineNr())),
          "this is not JSON: " + e.getOriginalMessage().replaceFirst("(?s)(: | \\().*", ""));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public JsonNode root() {
    return root;
  }

  public SourceLine at(JsonNode value) {
    return new SourceLine(file, lines.getOrDefault(value, 1));
  }

  /** A value as a variable gives it. Null and what is missing are empty. */
  public static String text(JsonNode value) {
    return value.isContainerNode() ? value.toString() : value.asText("");
  }
}
