package dev.proef.core.config;

import dev.proef.core.diag.Diagnostic;
import dev.proef.core.text.Location;
import dev.proef.core.text.Source;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A {@code proef.toml}, read as far as it can be. A key with a mistake keeps its default. */
public final class Config {
  private final List<ConfigEntry> entries;
  private final List<String> profiles;
  private final List<Diagnostic> diagnostics;
  private final String text;

  Config(
      String text,
      List<ConfigEntry> entries,
      Collection<String> profiles,
      List<Diagnostic> diagnostics) {
    this.text = text;
    this.entries = List.copyOf(entries);
    this.profiles = List.copyOf(profiles);
    this.diagnostics = List.copyOf(diagnostics);
  }

  /** What holds where there is no file. */
  public static Config defaults() {
    return new Config("", List.of(), List.of(), List.of());
  }

  /** Reads any text; a mistake is a diagnostic, never an exception. */
  public static Config parse(Source source) {
    return ConfigReader.read(source);
  }

  /** In order of position. */
  public List<Diagnostic> diagnostics() {
    return diagnostics;
  }

  /** Whether a key or a profile may seem to be missing only because of a mistake in the file. */
  public boolean mayHide(String name) {
    return !diagnostics.isEmpty() && isWritten(name, text);
  }

  static boolean isWritten(String name, String text) {
    return Pattern.compile("(?<![\\w-])" + Pattern.quote(name) + "(?![\\w-])").matcher(text).find();
  }

  /** The names under {@code [env]}, sorted. */
  public List<String> profiles() {
    return profiles;
  }

  /** The settings under a profile. One that is not among {@link #profiles()} changes nothing. */
  public Settings settings(@Nullable String profile) {
    return new ProfileEntries(entries, profile).settings();
  }

  /** Every well-formed key, in order of position. */
  public List<ConfigEntry> entries() {
    return entries;
  }

  /** Every {@code url} and {@code vars} entry, those of profiles included, in order of position. */
  public List<ConfigVariable> variables() {
    return variablesOf(List.of("url", "vars"));
  }

  /** The same for {@code [http.headers]}. */
  public List<ConfigVariable> headers() {
    return variablesOf(List.of(ConfigTable.HEADERS));
  }

  private List<ConfigVariable> variablesOf(List<String> tables) {
    return entries.stream()
        .filter(entry -> tables.contains(entry.table()))
        .map(ConfigEntry::variable)
        .toList();
  }

  /** Where a key's value is written outside any profile, such as {@code ("run", "suite")}. */
  public Optional<Location> locate(String table, String key) {
    return entries.stream()
        .filter(e -> e.profile() == null && e.table().equals(table) && e.key().equals(key))
        .map(ConfigEntry::valueAt)
        .findFirst();
  }
}
