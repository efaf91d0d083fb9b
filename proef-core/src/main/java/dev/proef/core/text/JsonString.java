package dev.proef.core.text;

import com.fasterxml.jackson.core.io.JsonStringEncoder;

/** Text as a JSON string. */
public final class JsonString {
  private JsonString() {}

  /** What stands between the quotes. */
  public static String escaped(String text) {
    return new String(JsonStringEncoder.getInstance().quoteAsString(text));
  }

  public static String quoted(String text) {
    return '"' + escaped(text) + '"';
  }
}
