package dev.proef.cli.command;

import dev.proef.runner.project.Environment;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/**
 * Opens a folder in VS Code with the extension that the launcher names in {@code proef.extension}.
 */
final class VsCode {
  private VsCode() {}

  /** Says whether the editor was started; it is not waited for. */
  static boolean open(Environment environment, Path folder, String file) {
    String extension = System.getProperty("proef.extension");
    Optional<Path> code = environment.onPath("code");
    if (extension == null
        || code.isEmpty()
        || !Files.exists(Path.of(extension, "dist", "extension.js"))) {
      return false;
    }
    try {
      new ProcessBuilder(
              code.get().toString(),
              "--new-window",
              "--extensionDevelopmentPath=" + extension,
              folder.toString(),
              folder.resolve(file).toString())
          .redirectOutput(Redirect.DISCARD)
          .redirectError(Redirect.DISCARD)
          .start()
          .getOutputStream()
          .close();
      return true;
    } catch (IOException e) {
      return false;
    }
  }
}
