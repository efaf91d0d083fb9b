package dev.proef.core.json;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.CharArrayWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;

/** Writes one object a line. It gathers many, and hands the stream only whole lines. */
public final class JsonLines {
  private static final int GATHERED = 32 << 10;

  private final OutputStream out;
  private final CharArrayWriter gathered = new CharArrayWriter();
  private final JsonGenerator generator;

  public JsonLines(OutputStream out) throws IOException {
    this.out = out;
    this.generator = JsonReader.FACTORY.createGenerator(gathered).setRootValueSeparator(null);
  }

  public void write(JsonBuilder line) throws IOException {
    JsonBuilder.write(line.node(), generator);
    generator.writeRaw('\n');
    if (gathered.size() >= GATHERED) {
      flush();
    }
  }

  public void flush() throws IOException {
    generator.flush();
    byte[] lines = gathered.toString().getBytes(StandardCharsets.UTF_8);
    gathered.reset();
    out.write(lines);
  }
}
