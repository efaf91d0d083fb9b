package dev.proef.intellij;

import static org.assertj.core.api.Assertions.assertThat;

import com.intellij.openapi.vfs.VirtualFile;
import com.intellij.openapi.vfs.local.CoreLocalFileSystem;
import com.intellij.platform.lsp.api.LspServerDescriptor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the provider on the platform's real {@code VirtualFile}. */
final class ProefServerProviderTest {
  private final CoreLocalFileSystem files = new CoreLocalFileSystem();
  @TempDir private Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {"proef.toml", "s/a b.feature", "h/a.hurl", "s/packs/a.yaml", "packs/a.yml"})
  void aSuiteFileStartsTheServer(String path) throws IOException {
    file("api/proef.toml");

    assertThat(serversFor(file("api/" + path))).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"other/a.feature", "api/compose.yaml", "api/packs/x/a.yaml", "api/a.toml"})
  void otherFilesStartNothing(String path) throws IOException {
    file("api/proef.toml");

    assertThat(serversFor(file(path))).isEmpty();
  }

  private static List<LspServerDescriptor> serversFor(VirtualFile file) {
    List<LspServerDescriptor> started = new ArrayList<>();
    new ProefServerProvider().fileOpened(null, file, started::add);
    return started;
  }

  private VirtualFile file(String relative) throws IOException {
    Path path = folder.resolve(relative);
    Files.createDirectories(path.getParent());
    return files.findFileByNioFile(Files.writeString(path, ""));
  }
}
