package dev.proef.runner.cli;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** {@code --format json}, for the commands whose only other form is text. */
final class JsonOption {
  /** Lower case, since help and completions show the constant as it is. */
  enum Format {
    json
  }

  @Option(names = "--format", paramLabel = "FORMAT", description = "json, for scripts.")
  @Nullable Format format;

  boolean wanted() {
    return format != null;
  }
}
