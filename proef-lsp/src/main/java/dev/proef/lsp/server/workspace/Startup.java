package dev.proef.lsp.server.workspace;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
        option(arguments, "--config").map(it -> directory.resolve(it).normalize()).orElse(null),
        option(arguments, "--env").orElse(null),
        option(arguments, "--env-file").map(directory::resolve).orElse(null));
  }

  EditorSettings settings() {
    return new EditorSettings(Map.of(), envFile == null ? null : envFile.toString(), profile);
  }

  private static Optional<String> option(List<String> arguments, String name) {
    for (int i = 0; i < arguments.size(); i++) {
      if (arguments.get(i).startsWith(name + "=")) {
        return Optional.of(arguments.get(i).substring(name.length() + 1));
      }
      if (arguments.get(i).equals(name) && i + 1 < arguments.size()) {
        return Optional.of(arguments.get(i + 1));
      }
    }
    return Optional.empty();
  }
}
