package dev.proef.lsp.server.workspace;

import dev.proef.lsp.server.protocol.Uris;
import dev.proef.runner.project.Project;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where a project is.
 *
 * @param root as the editor would spell it
 * @param configName absent for a folder that has a {@code tests} suite and no configuration
 * @param hurl the real path of a .hurl file that no suite loads, and which is then all there is
 * @param suite the real path of a directory that is read in place of the configured suite
 */
public record ProjectSite(
    Path root,
    Path realRoot,
    @Nullable String configName,
    @Nullable Path hurl,
    @Nullable Path suite) {
  ProjectSite(Path root, Path realRoot, @Nullable String configName) {
    this(root, realRoot, configName, null, null);
  }

  /** This project, with another of its suites. */
  ProjectSite ofSuite(Path real) {
    return new ProjectSite(root, realRoot, configName, null, real);
  }

  /** {@link #suite} as one would type it in the project's directory. */
  @Nullable String typedSuite() {
    return suite == null ? null : realRoot.relativize(suite).toString();
  }

  /** This place, with nothing in it but one .hurl file. */
  ProjectSite ofHurl(Path real) {
    return new ProjectSite(root, realRoot, configName, real, null);
  }

  static ProjectSite of(Path config) {
    Path root = Objects.requireNonNull(config.getParent());
    return new ProjectSite(root, Uris.real(root), String.valueOf(config.getFileName()));
  }

  /** The project of the nearest {@code proef.toml} at or above a directory. */
  static Optional<ProjectSite> above(Path directory) {
    return configAbove(directory).map(ProjectSite::of);
  }

  /**
   * Behind a link, the project in which the directory really lies comes before that of the link.
   */
  public static Optional<Path> configAbove(Path directory) {
    Optional<Path> real = Project.findConfig(Uris.real(directory));
    Optional<Path> spelled = Project.findConfig(directory);
    boolean same = real.map(Path::getParent).equals(spelled.map(Path::getParent).map(Uris::real));
    return same || real.isEmpty() ? spelled : real;
  }

  /** The projects in a folder, and the one that it lies in. Any thread may look. */
  static List<ProjectSite> in(Path folder) {
    List<ProjectSite> found = new ArrayList<>();
    above(folder).ifPresent(found::add);
    boolean configured = !found.isEmpty();
    List<Path> packs = new ArrayList<>();
    Directories.walk(
        folder,
        directory -> {
          Path config = directory.resolve(Project.CONFIG_NAME);
          if (Files.isRegularFile(config)) {
            found.add(of(config));
          }
          if (directory.endsWith("packs") && directory.startsWith(folder.resolve("tests"))) {
            packs.add(directory);
          }
          return true;
        });
    // Features without any pack are more likely another tool's.
    if (!configured
        && packs.stream().anyMatch(dir -> found.stream().noneMatch(s -> dir.startsWith(s.root)))) {
      found.add(new ProjectSite(folder, Uris.real(folder), null));
    }
    return found;
  }

  @Nullable Path config() {
    return configName == null ? null : realRoot.resolve(configName);
  }

  /** Whether it is still a project. */
  boolean exists() {
    return configName == null
        ? Files.isDirectory(realRoot.resolve("tests")) && Project.findConfig(realRoot).isEmpty()
        : Files.isRegularFile(realRoot.resolve(configName));
  }

  /** A real path in the editor's spelling of the root. */
  Path spell(Path real) {
    return real.startsWith(realRoot) ? root.resolve(realRoot.relativize(real)) : real;
  }
}
