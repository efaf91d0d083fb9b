package dev.proef.runner.run;

import dev.proef.core.config.HttpSettings;
import dev.proef.core.emit.Artifact;
import dev.proef.core.emit.HiddenShellWords;
import dev.proef.core.template.HiddenValue;
import dev.proef.core.text.ShellWords;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The stock {@code hurl} command that replays a written artifact, for a POSIX shell. */
final class ReplayCommand {
  private final StringBuilder line = new StringBuilder("hurl");

  private ReplayCommand() {}

  /**
   * @param http with absolute paths
   * @param gaps see {@link ReplayGaps}
   */
  static String of(Artifact artifact, Path directory, HttpSettings http, List<String> gaps) {
    ReplayCommand replay = new ReplayCommand();
    String base = directory.resolve(artifact.slug()).toString();
    replay.option("--test", base + ".hurl");
    if (artifact.hasVariablesFile()) {
      replay.option("--variables-file", base + ".vars");
    }
    if (!artifact.assets().isEmpty()) {
      replay.option("--file-root", directory.resolve("assets").resolve(artifact.slug()));
    }
    replay.settings(http);
    artifact.secrets().forEach(replay::secret);
    artifact.globals().options().forEach(option -> replay.line.append(' ').append(option));
    long unsaid =
        artifact.tree().entries().stream()
            .flatMap(entry -> entry.jsonChecks().stream())
            .filter(check -> !check.said())
            .count();
    List<String> lacking = new ArrayList<>(gaps);
    if (unsaid > 0) {
      lacking.add(unsaid + (unsaid == 1 ? " check" : " checks") + " that only proef runs");
    }
    if (!lacking.isEmpty()) {
      // Not a comment, which zsh would hand to hurl when the line is pasted.
      replay.line.append(" && echo 'not replayed: " + String.join("; ", lacking) + "'");
    }
    return replay.line.toString();
  }

  private void settings(HttpSettings http) {
    flag("--location", http.followLocation());
    flag("--insecure", http.insecure());
    flag("--no-cookie-store", !http.cookieStore());
    if (http.timeoutMs() != HttpSettings.DEFAULTS.timeoutMs()) {
      option("--max-time", http.timeoutMs() + "ms");
    }
    option("--max-redirs", http.maxRedirs());
    option("--cacert", http.cacert());
    option("--cert", http.clientCert());
    option("--key", http.clientKey());
    option("--proxy", http.proxy());
    option("--no-proxy", http.noProxy());
    option("--user-agent", http.userAgent());
  }

  private void secret(String hurlVariable, HiddenValue value) {
    option("--secret", hurlVariable + "=");
    line.append(HiddenShellWords.of(value));
  }

  private void flag(String name, boolean on) {
    if (on) {
      line.append(' ').append(name);
    }
  }

  private void option(String name, @Nullable Object value) {
    if (value != null) {
      line.append(' ').append(ShellWords.join(List.of(name, value.toString())));
    }
  }
}
