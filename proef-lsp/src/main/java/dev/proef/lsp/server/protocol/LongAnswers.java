package dev.proef.lsp.server.protocol;

import com.google.gson.Gson;
import com.google.gson.TypeAdapter;
import com.google.gson.TypeAdapterFactory;
import com.google.gson.reflect.TypeToken;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.io.Writer;
import java.util.Arrays;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.jspecify.annotations.Nullable;

/** Writes ranges and numbers without reflection, since the answers about a long file are those. */
final class LongAnswers implements TypeAdapterFactory {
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

  /** The JDK's writers take a lock for each piece of text. */
  static final class Text extends Writer {
    private char[] chars = new char[256];
    private int length;

    @Override
    public void write(int c) {
      room(1)[length++] = (char) c;
    }

    @Override
    public void write(String text, int from, int count) {
      text.getChars(from, from + count, room(count), length);
      length += count;
    }

    @Override
    public void write(char[] text, int from, int count) {
      System.arraycopy(text, from, room(count), length, count);
      length += count;
    }

    @Override
    public void flush() {}

    @Override
    public void close() {}

    @Override
    public String toString() {
      return new String(chars, 0, length);
    }

    private char[] room(int more) {
      if (length + more > chars.length) {
        chars = Arrays.copyOf(chars, Math.max(length + more, chars.length * 2));
      }
      return chars;
    }
  }
}
