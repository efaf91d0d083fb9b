package dev.proef.runner.report;

import java.io.File;
import java.nio.file.Path;
import java.util.function.UnaryOperator;

/** GitHub finds a file from the root of the checkout, and a project may lie below that. */
public final class GitHubPaths {
  private GitHubPaths() {}

  /** Respells a project's paths from the workspace. One that lies outside it stays as it is. */
  public static UnaryOperator<String> from(Path workspace, Path project) {
    return path -> {
      Path file = project.resolve(path).normalize();
      return file.startsWith(workspace)
          ? workspace.relativize(file).toString().replace(File.separatorChar, '/')
          : path;
    };
  }
}
