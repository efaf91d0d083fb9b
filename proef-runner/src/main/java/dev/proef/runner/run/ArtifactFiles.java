package dev.proef.runner.run;

import dev.proef.core.emit.Artifact;
import dev.proef.runner.project.FileNames;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.Objects;

/** A directory of artifacts, with the files that each reads under {@code assets/<slug>}. */
public record ArtifactFiles(Path directory, FileNames names) {
  /** Writes a Hurl file and its sidecars, over any that are there but through no link. */
  public void write(Map<String, String> files) throws IOException {
    for (Map.Entry<String, String> file : files.entrySet()) {
      Path path = child(directory, file.getKey());
      byte[] bytes = file.getValue().getBytes(StandardCharsets.UTF_8);
      try {
        Files.write(path, bytes, StandardOpenOption.CREATE_NEW);
      } catch (FileAlreadyExistsException e) {
        if (Files.isSymbolicLink(path)) {
          Files.delete(path);
        }
        Files.write(path, bytes);
      }
    }
  }

  /** Copies the artifact's files, if it has any, to its asset root. No link is written through. */
  public void stage(Artifact artifact) throws IOException {
    for (Artifact.Asset asset : artifact.assets()) {
      Path copy = child(assetRoot(artifact), asset.name());
      makeDirectory(Objects.requireNonNull(copy.getParent()));
      Files.copy(names.path(asset.file()), copy, StandardCopyOption.REPLACE_EXISTING);
    }
  }

  Path assetRoot(Artifact artifact) throws IOException {
    return child(directory.resolve("assets"), artifact.slug());
  }

  /**
   * Java encodes file names by the locale, so under {@code C} it cannot make one with an accent.
   */
  private static Path child(Path parent, String name) throws IOException {
    try {
      return parent.resolve(name);
    } catch (InvalidPathException e) {
      throw new IOException("Java cannot spell a file name in this locale; set LC_ALL=C.UTF-8", e);
    }
  }

  private void makeDirectory(Path path) throws IOException {
    Path made = directory;
    for (Path part : directory.relativize(path)) {
      made = made.resolve(part);
      // mkdir locks the parent even when the directory exists. So only the last part, which is
      // usually new, is created without looking first.
      boolean created = made.equals(path) && made.toFile().mkdir();
      if (!created && !Files.isDirectory(made, LinkOption.NOFOLLOW_LINKS)) {
        createInPlaceOfLink(made);
      }
    }
  }

  /** One thread at a time, or a second would delete what the first has put in the link's place. */
  private synchronized void createInPlaceOfLink(Path path) throws IOException {
    if (Files.isSymbolicLink(path)) {
      Files.delete(path);
    }
    Files.createDirectories(path);
  }
}
