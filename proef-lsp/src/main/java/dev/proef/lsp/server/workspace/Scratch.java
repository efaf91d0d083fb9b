package dev.proef.lsp.server.workspace;

import dev.proef.lsp.server.protocol.Refusal;
import dev.proef.lsp.server.protocol.Uris;
import dev.proef.runner.project.ProefException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Read-only files for texts that exist nowhere else, since not every editor can open any other kind
 * of URI. They lie in a private temporary directory, which goes with the server.
 */
public final class Scratch implements AutoCloseable {
  private final Map<Path, String> written = new HashMap<>();
  private @Nullable Path directory;

  /** Writes or replaces a file, and returns its URI. */
  public String write(String name, String text) {
    try {
      if (directory == null || !Files.isDirectory(directory)) {
        directory = Files.createTempDirectory("proef-");
      }
      Path file = directory.resolve(name);
      if (!text.equals(written.get(file)) || !Files.exists(file)) {
        delete(file);
        Files.write(file, text.getBytes(StandardCharsets.UTF_8));
        file.toFile().setReadOnly();
        written.put(file, text);
      }
      return Uris.uri(file);
    } catch (IOException e) {
      throw new Refusal("cannot write a temporary file: " + ProefException.reason(e));
    }
  }

  @Override
  public void close() {
    written.keySet().forEach(Scratch::delete);
    if (directory != null) {
      delete(directory);
    }
  }

  private static void delete(Path path) {
    // Windows deletes nothing that is read-only.
    path.toFile().setWritable(true);
    path.toFile().delete();
  }
}
