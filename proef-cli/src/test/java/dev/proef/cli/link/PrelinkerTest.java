package dev.proef.cli.link;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PrelinkerTest {
  @TempDir Path root;

  @Test
  void linkedClassesDoWhatTheJvmsLinkingDoes() throws Exception {
    Map<String, byte[]> files = new HashMap<>();
    for (Class<?> type : LinkSample.class.getNestMembers()) {
      String file = type.getName().replace('.', '/') + ".class";
      try (InputStream bytes = type.getResourceAsStream("/" + file)) {
        files.put(file, bytes.readAllBytes());
      }
    }
    Prelinker.link(files);
    Files.createDirectories(root.resolve("dev/proef/cli/link"));
    for (Map.Entry<String, byte[]> file : files.entrySet()) {
      Files.write(root.resolve(file.getKey()), file.getValue());
    }

    assertThat(root.resolve("dev/proef/cli/link/LinkSample$Inner.class"))
        .content(StandardCharsets.ISO_8859_1)
        .doesNotContain("LambdaMetafactory");
    URL[] path = {root.toUri().toURL()};
    try (URLClassLoader loader = new URLClassLoader(path, ClassLoader.getPlatformClassLoader())) {
      Object linked = loader.loadClass(LinkSample.class.getName()).getConstructor().newInstance();
      assertThat(((Supplier<?>) linked).get()).isEqualTo(new LinkSample().get());
    }
  }
}
