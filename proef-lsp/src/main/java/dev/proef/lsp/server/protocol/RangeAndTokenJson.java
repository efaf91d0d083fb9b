package dev.proef.lsp.server.protocol;

import com.google.gson.Gson;
import com.google.gson.TypeAdapter;
import com.google.gson.TypeAdapterFactory;
import com.google.gson.reflect.TypeToken;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.jspecify.annotations.Nullable;

/** Writes ranges and tokens without reflection, since they are most of any long answer. */
final class RangeAndTokenJson implements TypeAdapterFactory {
  @Override
  public <T> @Nullable TypeAdapter<T> create(Gson gson, TypeToken<T> type) {
    if (type.getRawType() != Range.class && type.getRawType() != int[].class) {
      return null;
    }
    TypeAdapter<T> usual = gson.getDelegateAdapter(this, type);
    return new TypeAdapter<T>() {
      @Override
      public void write(JsonWriter out, T value) throws IOException {
        StringBuilder json = new StringBuilder(80);
        if (value instanceof Range range) {
          append(json.append("{\"start\":"), range.getStart());
          append(json.append(",\"end\":"), range.getEnd());
          out.jsonValue(json.append('}').toString());
        } else if (value instanceof int[] numbers) {
          json.append('[');
          for (int number : numbers) {
            (json.length() > 1 ? json.append(',') : json).append(number);
          }
          out.jsonValue(json.append(']').toString());
        } else {
          out.nullValue();
        }
      }

      @Override
      public T read(JsonReader in) throws IOException {
        return usual.read(in);
      }
    };
  }

  private static void append(StringBuilder json, Position position) {
    json.append("{\"line\":").append(position.getLine());
    json.append(",\"character\":").append(position.getCharacter()).append('}');
  }
}
