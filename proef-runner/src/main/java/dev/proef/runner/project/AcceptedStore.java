package dev.proef.runner.project;

import dev.proef.core.openapi.FindingKey;
import dev.proef.core.oracle.AcceptedFile;
import dev.proef.core.text.FileId;
import dev.proef.core.text.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Set;

/** A project's {@link AcceptedFile} on disk. One that is not there is empty. */
public record AcceptedStore(Path file) {
  public static AcceptedStore of(Project project) {
    return new AcceptedStore(project.root().resolve(AcceptedFile.NAME));
  }

  /**
   * The entries in written order.
   *
   * @throws ProefException when the file cannot be used
   */
  public List<FindingKey> read() {
    return Files.exists(file) ? parse(text()).keys() : List.of();
  }

  /** Adds and removes entries, and leaves a file with a mistake as it is. */
  public void change(Collection<FindingKey> added, Set<FindingKey> removed) {
    String edited = parse(Files.exists(file) ? text() : "").edited(added, removed);
    if (new AcceptedFile(source(edited)).problem().isPresent()) {
      throw ProefException.user(
          AcceptedFile.NAME
              + " is left as it is: write it as a plain list, without aliases or `...`");
    }
    AtomicFile.write(file, edited);
  }

  private String text() {
    try {
      return TextFiles.read(file);
    } catch (IOException e) {
      throw ProefException.unreadable(AcceptedFile.NAME, e);
    }
  }

  private static AcceptedFile parse(String text) {
    AcceptedFile parsed = new AcceptedFile(source(text));
    if (parsed.problem().isPresent()) {
      throw ProefException.user(parsed.problem().get());
    }
    return parsed;
  }

  private static Source source(String text) {
    return new Source(new FileId(AcceptedFile.NAME), text);
  }
}
