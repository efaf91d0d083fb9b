package dev.proef.runner.project;

import dev.proef.core.analysis.Phase;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.text.FileId;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A project's files as they were found and read at one moment.
 *
 * @param suitePath the main suite's file or directory, if there is one
 * @param directories those that were searched: a source file that appears or goes under one, or a
 *     change to the configuration, calls for loading again
 * @param problems of the configuration and of reading
 * @param warnings about directories that were passed over
 */
public record ProjectFiles(
    Project project,
    FileNames names,
    Optional<Path> suitePath,
    List<Path> directories,
    Map<FileId, String> texts,
    Map<Phase, Suite> suites,
    List<FileId> fragments,
    List<Diagnostic> problems,
    List<String> warnings) {
  /** The features and packs of one phase, in order of discovery. */
  public record Suite(List<FileId> features, List<FileId> packs) {}

  /** The file that a {@code file,…;} body names in the text of {@code source}. */
  public Path asset(FileId source, String name) {
    return names.path(source).resolveSibling(name);
  }
}
