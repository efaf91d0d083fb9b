package dev.proef.intellij;

import com.intellij.execution.configurations.GeneralCommandLine;
import com.intellij.openapi.project.Project;
import com.intellij.openapi.vfs.VirtualFile;
import com.intellij.platform.lsp.api.ProjectWideLspServerDescriptor;

/** One server for an IDE window, and the files that are its business. */
final class ProefServerDescriptor extends ProjectWideLspServerDescriptor {
  private static final String CONFIG = "proef.toml";

  ProefServerDescriptor(Project project) {
    super(project, "proef");
  }

  /** Whether it is of a kind that a suite has, with a {@code proef.toml} beside or above it. */
  @Override
  public boolean isSupportedFile(VirtualFile file) {
    VirtualFile folder = file.getParent();
    if (folder == null || !isSuiteFile(folder.getName(), file.getName())) {
      return false;
    }
    while (folder != null && folder.findChild(CONFIG) == null) {
      folder = folder.getParent();
    }
    return folder != null;
  }

  @Override
  public GeneralCommandLine createCommandLine() {
    return new GeneralCommandLine(ServerCommand.words());
  }

  private static boolean isSuiteFile(String folder, String name) {
    return name.equals(CONFIG)
        || name.endsWith(".feature")
        || name.endsWith(".hurl")
        || (folder.equals("packs") && (name.endsWith(".yaml") || name.endsWith(".yml")));
  }
}
