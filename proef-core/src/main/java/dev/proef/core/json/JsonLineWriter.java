package dev.proef.core.json;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.CharArrayWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;

/** Writes one object a line. It gathers many, and hands the stream only whole lines. */
public final class JsonLineWriter {
  private static final int GATHERED = 32 << 10;

  private final OutputStream out;
  private final GatheredText gathered = new GatheredText();
  private JsonGenerator generator;

  public JsonLineWriter(OutputStream out) throws IOException {
    this.out = out;
    this.generator = generator(gathered);
  }

  /** A line that fails halfway, as when memory runs out, leaves nothing behind. */
  public void write(JsonBuilder line) throws IOException {
    int whole = gathered.size();
    try {
      JsonBuilder.write(line.node(), generator);
      generator.writeRaw('\n');
      generator.flush();
    } catch (IOException | RuntimeException | Error e) {
      gathered.truncate(whole);
      generator = generator(gathered);
      throw e;
    }
    if (gathered.size() >= GATHERED) {
      flush();
    }
  }

  public void flush() throws IOException {
    byte[] lines = gathered.toString().getBytes(StandardCharsets.UTF_8);
    gathered.reset();
    out.write(lines);
  }

  private static JsonGenerator generator(GatheredText target) throws IOException {
    return JsonReader.FACTORY.createGenerator(target).setRootValueSeparator(null);
  }

  private static final class GatheredText extends CharArrayWriter {
    void truncate(int length) {
      count = length;
    }
  }
}
