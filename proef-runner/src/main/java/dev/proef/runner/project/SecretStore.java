package dev.proef.runner.project;

import dev.proef.core.engine.Value;
import dev.proef.core.text.CodePoints;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** A project's file of encrypted secrets. Its methods throw {@link ProefException}. */
public final class SecretStore {
  public static final String FILE_NAME = ".proef-secrets.json";

  private final Path file;

  public SecretStore(Path root) {
    this.file = root.resolve(FILE_NAME);
  }

  public Path file() {
    return file;
  }

  /** The stored names, sorted. No key is needed for them. */
  public List<String> names() {
    return List.copyOf(ciphertexts().keySet());
  }

  /**
   * Stores a value.
   *
   * @return where a corrupt store was moved to make room for a fresh one
   */
  public Optional<Path> set(String name, String value, SecretKey key) {
    return change(
        () -> {
          SortedMap<String, Value> entries = new TreeMap<>(CodePoints::compare);
          Optional<Path> moved = Optional.empty();
          try {
            entries = read();
          } catch (FlatJson.CorruptException e) {
            Path aside = file.resolveSibling(FILE_NAME + ".corrupt");
            moved = Optional.of(Files.move(file, aside, StandardCopyOption.REPLACE_EXISTING));
          }
          entries.put(name, Value.of(key.encrypt(value)));
          write(entries);
          return moved;
        });
  }

  /** Returns whether the name was there. */
  public boolean remove(String name) {
    return change(
        () -> {
          SortedMap<String, Value> entries = ciphertexts();
          boolean removed = entries.remove(name) != null;
          if (removed) {
            write(entries);
          }
          return removed;
        });
  }

  SortedMap<String, Value> ciphertexts() {
    try {
      return read();
    } catch (FlatJson.CorruptException e) {
      throw ProefException.user("the secret store " + file + " is corrupt: " + e.getMessage());
    } catch (IOException e) {
      throw ProefException.cannot("read", file, e);
    }
  }

  private SortedMap<String, Value> read() throws IOException {
    SortedMap<String, Value> entries = FlatJson.read(file);
    if (!entries.values().stream().allMatch(Value.Text.class::isInstance)) {
      throw new FlatJson.CorruptException("it holds a value that is not a string");
    }
    return entries;
  }

  private void write(SortedMap<String, Value> entries) throws IOException {
    AtomicFile.writePrivate(file, FlatJson.write(entries) + "\n");
  }

  private <T> T change(AtomicFile.Action<T> action) {
    try {
      return AtomicFile.locked(file.resolveSibling(FILE_NAME + ".lock"), action);
    } catch (IOException e) {
      throw ProefException.cannot("write", file, e);
    }
  }
}
