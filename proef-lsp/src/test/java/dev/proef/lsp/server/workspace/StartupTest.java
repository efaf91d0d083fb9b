package dev.proef.lsp.server.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class StartupTest {
  @Test
  void anEditorsOwnOptionIsNoValue() {
    assertThat(profile("--env", "ci", "--stdio")).isEqualTo("ci");
    assertThat(profile("--stdio", "--env=ci")).isEqualTo("ci");
    assertThat(profile("--env", "--stdio")).isNull();
  }

  private static @Nullable String profile(String... arguments) {
    return Startup.of(Path.of(""), Map.of(), List.of(arguments)).profile();
  }
}
