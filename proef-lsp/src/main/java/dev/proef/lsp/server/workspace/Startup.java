package dev.proef.lsp.server.workspace;

import dev.proef.runner.project.ProefCommand;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How the server was started.
 *
 * @param config the file of {@code --config}, which is a project whatever the editor opens
 * @param profile {@code --env}
 * @param envFile {@code --env-file}
 */
public record Startup(
    Map<String, String> environment,
    @Nullable Path config,
    @Nullable String profile,
    @Nullable Path envFile) {
  /** Reads the options that concern the server. Editors add their own, such as {@code --stdio}. */
  public static Startup of(
      Path directory, Map<String, String> environment, List<String> arguments) {
    return new Startup(
        environment,
        ProefCommand.valueOf("--config", arguments)
            .map(it -> directory.resolve(it).normalize())
            .orElse(null),
        ProefCommand.valueOf("--env", arguments).orElse(null),
        ProefCommand.valueOf("--env-file", arguments).map(directory::resolve).orElse(null));
  }

  EditorSettings settings() {
    return new EditorSettings(Map.of(), envFile == null ? null : envFile.toString(), profile);
  }
}
