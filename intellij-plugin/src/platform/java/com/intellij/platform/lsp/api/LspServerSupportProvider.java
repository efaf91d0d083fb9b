package com.intellij.platform.lsp.api;

import com.intellij.openapi.project.Project;
import com.intellij.openapi.vfs.VirtualFile;

/** Compile-only. Its signatures are in intellij-community's platform/lsp/api-dump.txt. */
public interface LspServerSupportProvider {
  void fileOpened(Project project, VirtualFile file, LspServerStarter starter);

  interface LspServerStarter {
    void ensureServerStarted(LspServerDescriptor descriptor);
  }
}
