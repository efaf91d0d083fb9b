package dev.proef.runner.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JsonLinesTest {
  @TempDir Path folder;

  @Test
  void readsEveryWantedLineWhereverItsBufferEnds() throws IOException {
    Random random = new Random(1);
    for (int round = 0; round < 10; round++) {
      List<String> wanted = new ArrayList<>();
      StringBuilder file = new StringBuilder("\uFEFF");
      for (int line = 0; line < 40; line++) {
        String text = line + "é😀".repeat(random.nextInt(line % 10 == 3 ? 40_000 : 500));
        String event = line > 0 && random.nextBoolean() ? "noise" : "noises";
        file.append(line == 0 ? "" : List.of("\n", "\r\n", "\n\n", "\n{\"ev\n").get(line % 4));
        file.append("{\"event\":\"" + event + "\",\"text\":\"" + text + "\"}");
        if (event.equals("noises")) {
          wanted.add(text);
        }
      }
      List<String> read = new ArrayList<>();
      new JsonLines("noise")
          .read(
              Files.writeString(folder.resolve("events.jsonl"), file),
              it -> read.add(it.path("text").asText()));
      assertThat(read).isEqualTo(wanted);
    }
  }
}
