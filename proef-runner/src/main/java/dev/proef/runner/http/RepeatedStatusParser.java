package dev.proef.runner.http;

import org.apache.hc.core5.http.ParseException;
import org.apache.hc.core5.http.message.LazyLaxLineParser;
import org.apache.hc.core5.http.message.StatusLine;
import org.apache.hc.core5.util.CharArrayBuffer;
import org.jspecify.annotations.Nullable;

/** Reads the heads of one connection, whose status line is mostly the same as the last. */
final class RepeatedStatusParser extends LazyLaxLineParser {
  private String lastLine = "";
  private @Nullable StatusLine last;

  @Override
  public StatusLine parseStatusLine(CharArrayBuffer buffer) throws ParseException {
    String line = buffer.toString();
    if (last == null || !line.equals(lastLine)) {
      last = super.parseStatusLine(buffer);
      lastLine = line;
    }
    return last;
  }
}
