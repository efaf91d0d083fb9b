package dev.proef.core.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;

class JsonLineWriterTest {
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();

  @Test
  void theStreamGetsWholeCompactLinesOfAnyLength() throws IOException {
    JsonLineWriter lines = new JsonLineWriter(out);
    ByteArrayOutputStream expected = new ByteArrayOutputStream();
    for (int times = 1; times < 50_000; times *= 3) {
      JsonBuilder line = JsonBuilder.object().put("text", "é😀\n\ud83d\"".repeat(times));
      lines.write(line);
      expected.write((line.compact() + "\n").getBytes(StandardCharsets.UTF_8));
      assertThat(out.size()).isIn(0, expected.size());
    }
    lines.flush();
    assertThat(out.toByteArray()).isEqualTo(expected.toByteArray());
  }

  @Test
  void aLineThatFailsHalfwayLeavesNothingBehind() throws IOException {
    JsonLineWriter lines = new JsonLineWriter(out);
    lines.write(JsonBuilder.object().put("a", 1));
    for (int length : new int[] {1, 50_000}) {
      JsonBuilder unwritable = JsonBuilder.object().put("text", "x".repeat(length));
      unwritable.node().putPOJO("object", new Object());
      assertThatThrownBy(() -> lines.write(unwritable)).isInstanceOf(RuntimeException.class);
    }
    lines.write(JsonBuilder.object().put("b", 2));
    lines.flush();
    assertThat(out.toString(StandardCharsets.UTF_8)).isEqualTo("{\"a\":1}\n{\"b\":2}\n");
  }
}
