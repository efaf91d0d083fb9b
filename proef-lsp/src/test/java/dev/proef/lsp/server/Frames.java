package dev.proef.lsp.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Optional;

/** The framing that LSP and DAP share, for tests of the bytes and of their order. */
public final class Frames {
  private Frames() {}

  public static void write(OutputStream out, String content) throws IOException {
    byte[] body = content.getBytes(StandardCharsets.UTF_8);
    out.write(("Content-Length: " + body.length + "\r\n\r\n").getBytes(StandardCharsets.US_ASCII));
    out.write(body);
    out.flush();
  }

  /** Reads a frame strictly, where an editor's reader would pass over stray bytes. */
  public static Optional<JsonObject> read(InputStream in) throws IOException {
    StringBuilder header = new StringBuilder();
    while (header.indexOf("\r\n\r\n") < 0) {
      int next = in.read();
      if (next < 0) {
        assertThat(header).isEmpty();
        return Optional.empty();
      }
      header.append((char) next);
    }
    assertThat(header).matches("Content-Length: \\d+\r\n\r\n");
    byte[] body = in.readNBytes(Integer.parseInt(header.toString().replaceAll("\\D", "")));
    return Optional.of(
        JsonParser.parseString(new String(body, StandardCharsets.UTF_8)).getAsJsonObject());
  }
}
