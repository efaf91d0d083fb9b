package dev.proef.core.config;

import dev.proef.core.diag.Diagnostic;
import dev.proef.core.text.Location;
import dev.proef.core.text.Source;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A {@code proef.toml}, read as far as it can be. A key with a mistake keeps its default. */
public final class Config {
  private Config() {}

  /** What holds where there is no file. */
  @SuppressWarnings("DoNotCallSuggester")
  public static Config defaults() {
    throw new UnsupportedOperationException();
  }

  /** Reads any text; a mistake is a diagnostic, never an exception. */
  @SuppressWarnings("DoNotCallSuggester")
  public static Config parse(Source source) {
    throw new UnsupportedOperationException();
  }

  /** In order of position. */
  @SuppressWarnings("DoNotCallSuggester")
  public List<Diagnostic> diagnostics() {
    throw new UnsupportedOperationException();
  }

  /** The names under {@code [env]}, sorted. */
  @SuppressWarnings("DoNotCallSuggester")
  public List<String> profiles() {
    throw new UnsupportedOperationException();
  }

  /** The settings under a profile. One that is not among {@link #profiles()} changes nothing. */
  @SuppressWarnings("DoNotCallSuggester")
  public Settings settings(@Nullable String profile) {
    throw new UnsupportedOperationException();
  }

  /** Every {@code url} and {@code vars} entry, those of profiles included, in order of position. */
  @SuppressWarnings("DoNotCallSuggester")
  public List<ConfigVariable> variables() {
    throw new UnsupportedOperationException();
  }

  /** Where a key's value is written outside any profile, such as {@code ("run", "suite")}. */
  @SuppressWarnings("DoNotCallSuggester")
  public Optional<Location> locate(String table, String key) {
    throw new UnsupportedOperationException();
  }
}
