package dev.proef.cli.command;

import dev.proef.core.analysis.Inputs;
import dev.proef.core.analysis.Snapshot;
import dev.proef.core.importing.write.ImportDestination;
import dev.proef.core.text.FreeName;
import dev.proef.core.text.JsonString;
import dev.proef.runner.project.AtomicFile;
import dev.proef.runner.project.Environment;
import dev.proef.runner.project.FileNames;
import dev.proef.runner.project.ProefException;
import dev.proef.runner.project.Project;
import dev.proef.runner.project.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The directory that an import adds to, with or without a project in it. Nothing else is written.
 */
final class ImportDirectory {
  private final Invocation invocation;
  private final Path root;

  ImportDirectory(Invocation invocation, Path root) {
    if (Files.exists(root) && !Files.isDirectory(root)) {
      throw ProefException.user(root + " is not a directory");
    }
    this.invocation = invocation;
    this.root = root;
  }

  String relative(Path file) {
    return FileNames.slashed(
        Objects.equals(root.getRoot(), file.getRoot()) ? root.relativize(file) : file);
  }

  boolean lacks(String path) {
    return !Files.exists(root.resolve(path), LinkOption.NOFOLLOW_LINKS);
  }

  /** The name for a copy of a document that has no file: a free one, or that of an earlier copy. */
  String placeFor(String document) {
    String ending =
        Pattern.compile("\uFEFF?\\s*\\{").matcher(document).lookingAt() ? ".json" : ".yaml";
    return FreeName.like(
            "openapi", it -> text(it + ending).filter(other -> !other.equals(document)).isPresent())
        + ending;
  }

  ImportDestination destination(Optional<String> contract) {
    Path file = root.resolve(Project.CONFIG_NAME);
    String config = text(Project.CONFIG_NAME).orElse("");
    Project written = open(file, config).checked();
    Path suite =
        config.isEmpty() ? root.resolve("suite") : written.suite().orElse(root.resolve("suite"));
    Path fragments = written.fragments().orElse(root.resolve("hurl"));
    for (Path directory : List.of(suite, fragments)) {
      requireInside(directory);
      if (Files.isRegularFile(directory)) {
        throw ProefException.user(
            "an import needs a directory at " + directory + ", which is a file");
      }
      try {
        Files.createDirectories(directory);
      } catch (IOException e) {
        throw ProefException.cannot("create", directory, e);
      }
    }
    // The project as it will be configured, without the contract, which takes long to read.
    String seen =
        "[run]\nsuite = "
            + JsonString.quoted("./" + relative(suite))
            + "\nfragments = "
            + JsonString.quoted("./" + relative(fragments))
            + "\n";
    Inputs inputs = open(file, seen).load().inputs("import");
    Snapshot project = Snapshot.of(inputs.withText(written.source().id(), config));
    return new ImportDestination(
        project, written.source(), named(suite), named(fragments), this::text, contract);
  }

  void write(Map<String, String> files) {
    files.keySet().forEach(it -> requireInside(root.resolve(it)));
    boolean fresh = lacks(Project.CONFIG_NAME);
    files.forEach((path, text) -> AtomicFile.write(root.resolve(path), text));
    if (fresh && !files.isEmpty()) {
      GitIgnore.complete(root);
    }
  }

  private String named(Path directory) {
    return directory.equals(root) ? "." : relative(directory);
  }

  private Project open(Path file, String text) {
    Map<String, String> variables = new HashMap<>(invocation.environment().asMap());
    variables.remove("PROEF_ENV");
    return Project.open(
        new Project.Request(
            root, file, null, new Environment(variables), Map.of(file, text), null));
  }

  private Optional<String> text(String path) {
    try {
      // A file to upload need not be text, and only has to be there.
      return lacks(path)
          ? Optional.empty()
          : Optional.of(
              path.matches("(.*/)?files/[^/]*") ? "" : TextFiles.read(root.resolve(path)));
    } catch (IOException e) {
      throw ProefException.cannot("read", root.resolve(path), e);
    }
  }

  /** A link on the way may lead elsewhere. */
  private void requireInside(Path path) {
    Path there = path.normalize();
    while (there != null && there.startsWith(root) && !Files.exists(there)) {
      there = there.getParent();
    }
    try {
      if (!path.normalize().startsWith(root)
          || (there != null
              && there.startsWith(root)
              && !there.toRealPath().startsWith(root.toRealPath()))) {
        throw ProefException.user(
            path + " lies outside " + root + ", and an import writes only there");
      }
    } catch (IOException e) {
      throw ProefException.cannot("read", path, e);
    }
  }
}
